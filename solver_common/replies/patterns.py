"""Regular expressions that can be written over several lines."""

from __future__ import annotations

import re
from functools import cache


@cache
def grammar(text: str, flags: int = 0) -> re.Pattern[str]:
    """A pattern in which a line break and its indent mean nothing, and a space is a space."""
    return re.compile(re.sub(r"\n\s*", "", text), flags)


def pattern(text: str) -> re.Pattern[str]:
    """As `grammar`, but it ignores case."""
    return grammar(text, re.IGNORECASE)

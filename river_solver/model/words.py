"""English for names, places and lists."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal


def digits(number: int) -> str:
    """All the decimal digits. ``str`` refuses past 4,300 of them, and Decimal does not."""
    return format(Decimal(number), "f")


def listing(items: Iterable[str], joiner: str = "and") -> str:
    """``a, b and c``."""
    *rest, last = [*items] or ["nobody"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def is_noun(name: str) -> bool:
    """Whether a name takes an article: ``wolf`` does, ``Giles``, ``a`` and ``H1`` do not."""
    return len(name) > 1 and name.islower() and name.replace(" ", "").isalpha()


def the(name: str) -> str:
    return f"the {name}" if is_noun(name) else name


def a(noun: str) -> str:
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


def landing(place: str) -> str:
    """``the left bank``, ``the island``."""
    banks = {"left", "right", "near", "far", "north", "south", "east", "west"}
    return f"the {place} bank" if place in banks else the(place)


def sentence(text: str) -> str:
    """Add a full stop, and a capital unless that would alter a name such as ``a_1``."""
    if re.match(r"(an?|the|this|no|only|nobody|anyone|in) (?!(is|and|or|must)\b)", text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else text + "."

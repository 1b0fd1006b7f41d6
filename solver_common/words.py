"""English for messages: counts, lists, and sentences that both puzzles need."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

IRREGULAR = {"child": "children", "goose": "geese", "mouse": "mice", "sheep": "sheep", "ox": "oxen"}
ENDINGS = [
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[li])fe?$|(?<=ie)f$", "ves"),
    (r"(?<!hu)man$", "men"),
    (r"(ss|x|ch|sh)$", r"\1es"),
    (r"s?$", "s"),
]


def plural(noun: str) -> str:
    if noun in IRREGULAR:
        return IRREGULAR[noun]
    pattern, ending = next(pair for pair in ENDINGS if re.search(pair[0], noun))
    return re.sub(pattern, ending, noun, count=1)


def readable(number: int) -> str:
    """A count for people: in full up to 18 digits, then rounded."""
    return f"{number:,}" if number < 10**18 else f"about {Decimal(number):.2e}".replace("e+", "e")


def counted(number: int, noun: str) -> str:
    return f"{readable(number)} {noun if number == 1 else plural(noun)}"


def listed(words: Sequence[str]) -> str:
    """``A``, ``A and B``, or ``A, B and C``."""
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def missing_extra(purpose: str, extra: str) -> str:
    """The message for an optional dependency that is not installed."""
    return (
        f'{purpose} needs the "{extra}" extra. In the project\'s folder, run with '
        f'uv run --extra {extra}, or pip install ".[{extra}]"'
    )

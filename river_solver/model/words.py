"""English for names, places and lists."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal

PRONOUNS = {"you", "yourself", "me", "myself", "he", "him", "she", "her"}
_VERBS_OF_YOU = {"is": "are", "has": "have", "starts": "start"}
_VERBS = {"you": _VERBS_OF_YOU, "You": _VERBS_OF_YOU, "I": _VERBS_OF_YOU | {"is": "am"}}
_POSSESSIVES = {"you": "your", "You": "your", "I": "my", "me": "my"}


def digits(number: int) -> str:
    """All the decimal digits. ``str`` refuses past 4,300 of them, and Decimal does not."""
    return format(Decimal(number), "f")


def listing(items: Iterable[str], joiner: str = "and") -> str:
    """``a, b and c``."""
    *rest, last = [*items] or ["nobody"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def is_noun(name: str) -> bool:
    """Whether a name takes an article: ``wolf`` does, ``Giles``, ``you`` and ``H1`` do not."""
    if name in PRONOUNS:
        return False
    return len(name) > 1 and name.islower() and name.replace(" ", "").isalpha()


def the(name: str) -> str:
    return f"the {name}" if is_noun(name) else name


def does(subject: str, verb: str) -> str:
    """``the wolf is``, ``you are``. The verb is given as it goes with ``it``."""
    return f"{subject} {_VERBS.get(subject, {}).get(verb, verb)}"


def possessive(owner: str) -> str:
    return _POSSESSIVES.get(owner, f"{owner}'s")


def a(noun: str) -> str:
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


def landing(place: str) -> str:
    """``the left bank``, ``the island``."""
    banks = {"left", "right", "near", "far", "north", "south", "east", "west"}
    return f"the {place} bank" if place in banks else the(place)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Add a full stop, and a capital unless that would alter a name such as ``a_1``."""
    if re.match(r"you\b|(an?|the|this|no|only|nobody|anyone|in) (?!(is|and|or|must)\b)", text):
        text = capitalised(text)
    return text if text.endswith((".", "?", "!")) else text + "."


def boat_called(boat: str | None) -> str:
    """``the boat``, ``the skiff``, ``Argo``."""
    return the(boat or "boat")

"""English for the names of travellers, places and boats."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from solver_common.words import counted, listed, plural

from .patterns import Group
from .puzzle import Puzzle
from .values import ANYONE

DETERMINER = re.compile(r"(the|an?|my|your|his|her|our|their) ", re.IGNORECASE)
PRONOUNS = {"you", "yourself", "me", "myself", "he", "him", "she", "her"}
_VERBS_OF_YOU = {"is": "are", "has": "have", "starts": "start", "weighs": "weigh", "needs": "need"}
_VERBS = {"you": _VERBS_OF_YOU, "You": _VERBS_OF_YOU, "I": _VERBS_OF_YOU | {"is": "am"}}
_POSSESSIVES = {"you": "your", "You": "your", "I": "my", "me": "my"}


def digits(number: int) -> str:
    """All the decimal digits. ``str`` refuses past 4,300 of them, and Decimal does not."""
    return format(Decimal(number), "f")


def the(name: str) -> str:
    """``the wolf``, but ``Giles``, ``you``, ``H1``, and ``the big bad wolf`` as it is."""
    is_noun = len(name) > 1 and name.islower() and name.replace(" ", "").isalpha()
    return f"the {name}" if is_noun and name not in PRONOUNS and bare(name) == name else name


def bare(name: str) -> str:
    """A name without its own article, to follow a word such as ``each``."""
    return name.partition(" ")[2] if DETERMINER.match(name) else name


def does(subject: str, verb: str) -> str:
    """``the wolf is``, ``you are``. The verb is given as it goes with ``it``."""
    return f"{subject} {_VERBS.get(subject, {}).get(verb, verb)}"


def possessive(owner: str) -> str:
    return _POSSESSIVES.get(owner, f"{owner}'s")


def a(noun: str) -> str:
    noun = bare(noun)
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


def landing(place: str) -> str:
    """``the left bank``, ``the island``."""
    banks = {"left", "right", "near", "far", "north", "south", "east", "west"}
    return f"the {place} bank" if place in banks else the(place)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Add a full stop, and a capital unless that would alter a name such as ``a_1``."""
    if re.match(r"you\b|(an?|the|this|each|no|only|nobody|anyone|in) (?!(is|and|or|must)\b)", text):
        text = capitalised(text)
    return text if text.endswith((".", "?", "!")) else text + "."


def boat_called(boat: str | None) -> str:
    """``the boat``, ``the skiff``, ``Argo``."""
    return the(boat or "boat")


class Craft(NamedTuple):
    """The words for a means of crossing."""

    called: str
    """What goes to and fro: ``the boat``, ``the skiff`` or ``the lamp``."""
    holder: str
    """What bears the load: the same, or ``the bridge``."""
    inside: str = "in the boat"
    aboard: str = "aboard"
    row: str = "row"


def craft(puzzle: Puzzle, boat: str | None = None) -> Craft:
    if light := puzzle.light:
        return Craft(the(light), "the bridge", "on the bridge", "crossing", f"carry the {light}")
    return Craft(boat_called(boat), boat_called(boat))


def roll(puzzle: Puzzle, group: Group) -> list[str]:
    """``["farmer", "2 hens"]``."""
    return [
        counted(group[name], name) if puzzle.by_name[name].count > 1 else name
        for name in puzzle.in_order(group)
    ]


def is_several(puzzle: Puzzle, word: str) -> bool:
    """Whether a word is a kind, and not the name of an individual."""
    return word in puzzle.kinds or puzzle.by_name[word].count > 1


def one(puzzle: Puzzle, word: str) -> str:
    """``the wolf``, ``a cannibal``, ``a wife``, ``H1``."""
    return a(word) if is_several(puzzle, word) else the(word)


def any_of(puzzle: Puzzle, who: Collection[str], anyone: str = ANYONE) -> str:
    return anyone if ANYONE in who else listed((one(puzzle, word) for word in who), "or")


def all_of(puzzle: Puzzle, who: Collection[str]) -> str:
    if ANYONE in who:
        return "the travellers"
    return listed(f"the {plural(bare(w))}" if is_several(puzzle, w) else the(w) for w in who)

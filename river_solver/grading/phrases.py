"""The two phrases that every notation has: who is aboard, and which way they go.

The patterns here match shapes, which `spelling` explains.
"""

from __future__ import annotations

import re
from dataclasses import replace

from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar
from solver_common.words import plural

from .spelling import BOAT, KIND, NAME, PLACE, Spelling
from .steps import Step, check_size

NUMBERS = "zero|one|two|three|four|five|six|seven|eight|nine|ten"
COUNT = rf"(?:[0-9]{{1,6}}+|(?:{NUMBERS})(?![a-z]))"
QUALIFIERS = rf"""(?:(?:the|an?|both|all|only|just|another|other|remaining|last|final|first|second
    |third|same|next|more|lone|single|pair
    |his|her|their|of|persons?|people|{KIND}(?= (?:of )?{NAME})) )
    {{0,5}}"""
RIDER = rf"""{QUALIFIERS}(?:{COUNT} ?(?:[x*] ?)?{QUALIFIERS})?
    (?:{NAME}(?: ?x ?[0-9](?![0-9]| ?{NAME})| {KIND}(?! {NAME})| person| people)?|{KIND})"""
AND = r"(?: ?[,+&/] ?(?:and )?| and | (?:together |along )?with | plus )"
LOAD = rf"(?:{RIDER})(?:(?:{AND}| ?)(?:{RIDER}))*+"
"""Riders with anything or nothing between them."""
NOBODY = r"(?:nobody|no one|nothing|none|null|empty(?:[- ]handed| boat)?|alone|no \w+|\u2205)"

FIRST = "near|starting|start|original|initial|home|first|origin|source|west|western"
LAST = "far|destination|goal|target|end|finish|final|second|east|eastern"
OTHER = "other|opposite"
BANK = rf"""(?:the )?(?:{PLACE}|(?:{FIRST}|{LAST}|{OTHER})(?![a-z]))
    (?:-hand)?(?: (?:river ?)?(?:bank|side|shore|point|end))?(?: of the (?:river|bridge))?"""
BANK = grammar(BANK).pattern
BANK_LABEL = grammar(rf"{BANK} ?:")
WAY = r"(?:back(?:wards?)?|forwards?|forth|across|over|out(?:bound)?|return)(?![a-z])"
VESSEL = rf"(?:(?:in|on|by|using|with|via) )?(?:the |an? |one |another |the other )?{BOAT}"

MARK = grammar(
    rf"[<>]|{PLACE}|{BOAT}|\b(?:to|at|onto|towards?|from|{FIRST}|{LAST}|{OTHER})\b(?<!\w end)"
)
BACK = re.compile(r"\b(?:back|backwards?|return(?:s|ed|ing)?)\b|<")
ONWARD = re.compile(r"\b(?:forwards?|forth|outbound)\b|>")
CROSSING = re.compile(r"\b(?:across|over|out|cross(?:es|ed)?)\b")
_RIDER = grammar(RIDER)


def read_load(spelling: Spelling, shape: str) -> tuple[str, ...]:
    """Everyone in a LOAD, with a counted kind named once a head."""
    load: list[str] = []
    for rider in _RIDER.findall(shape):
        if symbol := re.search(NAME, rider):
            name = spelling.name(symbol[0])
            load += [name] * _heads(spelling, rider, symbol[0])
        else:
            load += _members(spelling, rider, load)
        check_size(0, len(load))
    return tuple(load)


def _count(rider: str) -> int | None:
    counts = re.findall(rf"(?<![a-z]){COUNT}|(?<=x)[0-9]", rider)
    if len(counts) > 1:
        raise UnreadableError("a traveller has two counts")
    if counts:
        return int(counts[0]) if counts[0].isdigit() else NUMBERS.split("|").index(counts[0])
    return 2 if "both " in rider or "pair of " in rider else None


def _heads(spelling: Spelling, rider: str, symbol: str) -> int:
    name, count = spelling.name(symbol), _count(rider)
    total = spelling.puzzle.by_name[name].count
    if total == 1 and rider.startswith("both ") and not spelling.is_plural(symbol):
        return 1  # both the hen and the wolf
    if count is not None:
        if total == 1 and spelling.numeric:
            raise UnreadableError(f"unknown name '{count}'")
        return count
    if spelling.is_plural(symbol) or (total > 1 and re.search("all |remaining ", rider)):
        if total == 2 and spelling.is_plural(symbol):
            return 2
        if spelling.is_plural(symbol) or plural(name) == name:
            raise UnreadableError(f"say how many {plural(name)} cross")
    return 1


def _members(spelling: Spelling, rider: str, before: list[str]) -> list[str]:
    """Those meant by "his wife", or by "both wives" where there are only two."""
    puzzle, kind = spelling.puzzle, spelling.name(rider[-1])
    members = puzzle.kinds[kind]
    if rider.startswith(("his ", "her ")) and before:
        if len(partners := puzzle.partners[before[-1]] & set(members)) == 1:
            return list(partners)
    elif _count(rider) == len(members) == sum(puzzle.by_name[name].count for name in members):
        return members
    raise UnreadableError(f"say which {kind} is meant")


def read_heading(spelling: Spelling, shape: str) -> Step:
    """The origin, landing and boat in a phrase of places, arrows and words such as "back"."""
    marks = MARK.findall(shape)
    boats = {spelling.name(mark) for mark in marks if re.match(BOAT, mark)}
    if len(boats) > 1:
        raise UnreadableError("a trip has one boat")
    step = _ends(spelling, [mark for mark in marks if not re.match(BOAT, mark)])
    step = replace(step, boat=boats.pop() if boats else None)
    back, onward, crossing = BACK.search(shape), ONWARD.search(shape), CROSSING.search(shape)
    places = spelling.puzzle.places
    if step.origin or step.landing:
        homeward = step.landing == places[0] or (not step.landing and step.origin != places[0])
        return replace(step, back=homeward)
    if back and (onward or re.search(r"(?:across|over|out),", shape[: back.start()])):
        raise UnreadableError("the trip points both ways")
    if not (back or onward):
        return replace(step, back=False if crossing else None)
    step = replace(step, back=bool(back))
    if len(places) > 2:
        return step
    is_arrow = re.search("[<>]", shape)
    vague = re.search(r"back (?:across|over)", shape) or not (is_arrow or _starts_home(spelling))
    origin, landing = reversed(places) if back else places
    return replace(step, origin=origin, landing=landing, loose_heading=bool(vague))


def _starts_home(spelling: Spelling) -> bool:
    """Whether all start at the first place, so that "back" can only mean towards it."""
    puzzle = spelling.puzzle
    starts = {puzzle.start_of(traveller) for traveller in puzzle.travellers}
    return starts == {puzzle.places[0]}


def _ends(spelling: Spelling, marks: list[str]) -> Step:
    """The places among the marks, each as origin or landing by the arrow or word beside it."""
    found = [at for at, mark in enumerate(marks) if is_place(mark)]
    ends: dict[str, str] = {}
    vague = False
    for at in found:
        before, after = "".join(marks[at - 1 : at] if at else []), "".join(marks[at + 1 : at + 2])
        if before == "from" or (before == "<" and len(found) > 1):
            end = "origin"
        elif before and not is_place(before):
            end, vague = "landing", before == "<"
        elif after in (">", "to") or (at == found[0] and len(found) == 2 and after != "<"):
            end = "origin"
        else:
            end = "landing"
        place = place_of(spelling, marks[at])
        if ends.setdefault(end, place) != place:
            raise UnreadableError("a trip has one origin and one landing")
        vague = vague or not re.match(PLACE, marks[at])
    vague = vague and not (_starts_home(spelling) and "<" not in marks)
    return Step(origin=ends.get("origin"), landing=ends.get("landing"), loose_heading=vague)


def is_place(mark: str) -> bool:
    return bool(re.fullmatch(f"{PLACE}|{FIRST}|{LAST}", mark))


def place_of(spelling: Spelling, mark: str) -> str:
    """The place that a symbol stands for, or a word such as "far"."""
    if re.match(PLACE, mark):
        return spelling.name(mark)
    return spelling.puzzle.places[0 if re.fullmatch(FIRST, mark) else -1]

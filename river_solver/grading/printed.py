"""Exactly what ``solve`` prints for one plan: its table, or its trips on one line.

Names are matched letter for letter and nothing is taken for markup, so this works for any names.
"""

import re
from collections.abc import Iterable

from river_solver.model.puzzle import Puzzle
from solver_common.replies import UnreadableError
from solver_common.words import plurals

from .grammar import Step
from .vocabulary import Riders

NUMBER = r"[0-9][-+.,e0-9]*+"
HEADLINE = (
    rf": (?:(?:time|cost) {NUMBER} in )?{NUMBER} crossings?, proved (?:shortest|fastest|cheapest);"
    rf" (?:about )?{NUMBER} best plans?\.\s*"
)


def read_printed(puzzle: Puzzle, text: str) -> list[Step] | None:
    """The steps, or None if the text is of another kind. Raises UnreadableError for a bad row."""
    if "->" not in text and "<-" not in text and "|" not in text and "[]" not in text:
        return None
    # A crowded bank is counted by kind.
    nouns = [*puzzle.kinds, "traveller", *(t.name for t in puzzle.travellers if t.count > 1)]
    counted = {form: noun for noun in nouns for form in plurals(noun)} | {n: n for n in nouns}
    rider = rf"(?:{_any(puzzle.by_name)}|[0-9][0-9,]{{0,8}} {_any(counted)})"
    load = rf"(?:(?>{rider}, ))*+{rider}"
    first, *others = map(re.escape, puzzle.places)
    heading = r" +\| +".join([first, "(?:boat|bridge)", *others])
    heading += rf"(?: +\| +{puzzle.objective})?\s*$"
    lead = rf"(?:(?P<boat>{_any(puzzle.boats)})(?: from (?P<origin>{_any(puzzle.places)}))?: )?"
    if len(puzzle.places) > 2:
        trip = rf"{lead}(?P<load>{load}) -> (?P<landing>{_any(puzzle.places)})"
    else:
        trip = rf"{lead}(?P<back><- )?(?P<load>{load})(?(back)| ->)"
    opening = rf"[\s\ufeff]*+(?:{re.escape(puzzle.name)}{HEADLINE})?(?P<table>{heading})?"
    start = re.match(opening, text, re.MULTILINE)
    assert start  # all of it is optional
    if start["table"]:
        bank = rf" *+(?:{load})? *+"
        rest = rf"(?:\|(?>{bank}(?=[|\r\n]|\Z)| *+{NUMBER}))++(?=[\r\n]|\Z)"
        item = rf"\s*+(?:[0-9]+ {bank}\| *+{trip}|{bank}\|) *+{rest}"
    else:
        item = rf"(?:{trip}|\[\])(?:; |(?:  # {NUMBER})?\s*\Z)"
    steps, at, end, items = [], start.end(), len(text.rstrip()), re.compile(item)
    while at < end:
        if not (found := items.match(text, at, end)):
            if start["table"]:
                raise UnreadableError("a row as solve prints it", end - len(text[at:end].lstrip()))
            return None
        if found["load"]:
            steps.append(_step(puzzle, found, counted))
        at = found.end()
    return steps


def _any(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True))) or '(?!)'})"


def _step(puzzle: Puzzle, trip: re.Match[str], counted: dict[str, str]) -> Step:
    load = []
    for part in trip["load"].split(", "):
        count, _, noun = part.partition(" ")
        if part in puzzle.by_name:
            load.append(Riders(part))
        elif counted[noun] in puzzle.by_name:
            load.append(Riders(counted[noun], int(count.replace(",", ""))))
        else:
            raise UnreadableError("a name from the puzzle", trip.start("load"))
    landing = trip["landing"] if len(puzzle.places) > 2 else puzzle.places[not trip["back"]]
    return Step(load, trip["origin"], landing, trip["boat"], at=trip.start("load"))

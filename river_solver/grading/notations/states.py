"""A plan as the positions that it passes through, on a river with two banks and one boat.

    (3,3,L) -> (3,1,R)        H2 W2 || H1 W1        Left: wolf, corn; Right: farmer, hen

Each trip is the difference between two positions. Every position must account for everybody.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from river_solver.grading.phrases import BANK, LOAD, MARK, NOBODY, is_place, place_of, read_load
from river_solver.grading.spelling import NAME, PLACE, Spelling
from river_solver.grading.steps import Step, check_size
from river_solver.grading.trips.arrows import read_trip
from river_solver.model.positions import start
from solver_common.replies import Line, UnreadableError
from solver_common.replies.patterns import grammar

BOAT_MARK = r"(?:boat|torch|b|\*|\\_+/)"
SIDE = rf"""[ ,]*[(\[{{]? ?(?:[(\[]?{BOAT_MARK}[)\]]?[ ,]*)?(?:{LOAD}|{NOBODY}|[-\u2014_.0]+)?
    (?:[ ,+]*[(\[]?{BOAT_MARK}[)\]]?)? ?[)\]}}]?[ ,;.]*"""
RIVER = r"(?:\|[ ~]*\|?|~+|//?)"
WHERE = rf"(?:[ ,;|]*\(?(?:boat|torch)(?: is)?(?: on| at|:| =)? ?(?P<boat>{BANK})\)?)?[ .]*"
PICTURES = [
    grammar(rf"[(\[]?(?P<first>{SIDE}){RIVER}(?P<second>{SIDE})[)\]]?{WHERE}"),
    grammar(rf"\(?(?P<first>\{{[^{{}}]*\}}),? ?(?P<second>\{{[^{{}}]*\}})\)?{WHERE}"),
    grammar(
        rf"""(?P<one>{BANK}) ?[:=](?P<first>{SIDE})(?:{RIVER}|- )? ?
        (?P<other>{BANK}) ?[:=](?P<second>{SIDE}){WHERE}"""
    ),
]
CELL = rf"(?:[0-9]{{1,6}} ?{NAME}?|{NAME} ?[=:] ?[0-9]{{1,6}}|(?:(?:boat|b) ?[=:]? ?)?{PLACE})"
TUPLE = grammar(rf"[(\[] ?({CELL}(?:, ?{CELL})++) ?[)\]]")
LINK = grammar(r"[ ,;.]*(?:-*\[?(?P<load>[^-()\[\]<>;]+)\]? ?(?=>))?>?[ ,;.]*")
LONGEST_PICTURE = 2000


class State(NamedTuple):
    """Who is at the first place, and where the boat is if that is shown."""

    here: Counter[str]
    boat: str | None = None
    load: tuple[str, ...] | None = None
    """Who is said to have just crossed."""


def read_states(spelling: Spelling, text: str) -> list[State] | None:
    """The positions on a line, or None if it holds anything else."""
    if len(spelling.puzzle.places) > 2 or spelling.puzzle.boats:
        return None
    shape = spelling.shape(text, terse=True).strip("> ")
    if not re.search(r"[|~/:=(\[{]", shape):  # Every position has one of these.
        return None
    if tuples := _tuples(spelling, shape):
        return tuples
    states = []
    for part in shape.split(">"):
        if (state := _picture(spelling, part.strip())) is None:
            return None
        states.append(state)
    return states


def _picture(spelling: Spelling, shape: str) -> State | None:
    if len(shape) > LONGEST_PICTURE:
        return None
    match = next((found for picture in PICTURES if (found := picture.fullmatch(shape))), None)
    if match is None:
        return None
    sides = [match["first"], match["second"]]
    if "one" in match.groupdict():
        places = (_place(spelling, match["one"]), _place(spelling, match["other"]))
        if places == spelling.puzzle.places[::-1]:
            sides.reverse()
        elif places != spelling.puzzle.places:
            return None
    return _state(spelling, sides, _place(spelling, match["boat"] or ""))


def _place(spelling: Spelling, shape: str) -> str | None:
    marks = [mark for mark in MARK.findall(shape) if is_place(mark)]
    return place_of(spelling, marks[0]) if marks else None


def _state(spelling: Spelling, sides: list[str], boat: str | None) -> State | None:
    """The position with these two sides, or None unless they hold everybody once."""
    puzzle = spelling.puzzle
    if not all(re.fullmatch(grammar(SIDE), side) for side in sides):
        return None
    try:
        here, there = (Counter(read_load(spelling, side)) for side in sides)
    except UnreadableError:
        return None
    if here + there != _everybody(spelling):
        return None
    for place, side in zip(puzzle.places, sides, strict=True):
        if re.search(rf"(?<![a-z]){BOAT_MARK}(?![a-z])", side):
            boat = place
    return State(here, boat)


def _everybody(spelling: Spelling) -> Counter[str]:
    return Counter({t.name: t.count for t in spelling.puzzle.travellers})


def _tuples(spelling: Spelling, shape: str) -> list[State] | None:
    """Counts on the first bank and then the boat's side, with perhaps a load on each arrow."""
    links, cells = (parts := TUPLE.split(shape))[::2], parts[1::2]
    states = []
    for link, written in zip(links, [*cells, None], strict=True):
        if not (match := LINK.fullmatch(link) if len(link) < 200 else None):
            return None
        step = read_trip(spelling, match["load"].strip()) if match["load"] else Step()
        if written is None:
            break
        state = _tuple(spelling, written.replace(" ", "").split(","))
        if step is None or state is None:
            return None
        states.append(state._replace(load=step.load))
    return states


def _tuple(spelling: Spelling, cells: list[str]) -> State | None:
    puzzle = spelling.puzzle
    *counts, side = cells
    if len(counts) != len(puzzle.travellers) or puzzle.size == len(counts):
        return None
    here: Counter[str] = Counter()
    for name, cell in zip(spelling.order, counts, strict=True):
        if not (digits := re.search("[0-9]+", cell)):
            return None
        symbol = re.search(NAME, cell)
        here[spelling.name(symbol[0]) if symbol else name] += int(digits[0])
    boat = side if side in ("0", "1") else _place(spelling, side)
    return State(+here, boat) if boat and here <= _everybody(spelling) else None


def read_columns(
    spelling: Spelling, header: Line, rows: list[Line], roles: Sequence[str]
) -> list[Step]:
    """A table with a column for each bank, or one of positions. Any other has no trips."""
    places = [_place(spelling, spelling.shape(name)) for name in header.cells]
    states: list[State | None] = []
    for row in rows:
        cells = [*row.cells, *[""] * len(roles)]
        if all(places.count(place) == 1 for place in spelling.puzzle.places[:2]):
            sides = [cells[places.index(place)] for place in spelling.puzzle.places[:2]]
            found = read_states(spelling, " | ".join(sides))
        elif "bank" in roles:
            found = read_states(spelling, cells[roles.index("bank")])
        else:
            return []
        states += found or [None]
    known = [state for state in states if state is not None]
    if known and len(known) < len(states):
        line = rows[min(states.index(None), len(rows) - 1)].number
        raise UnreadableError("the banks do not hold everybody once", line=line)
    return differences(spelling, known) if len(known) > 1 else []


def read_data(spelling: Spelling, items: Sequence[Any]) -> list[Step] | None:
    """The trips between positions in JSON, or None unless every item is one."""
    states: list[State] = []
    for item in items:
        if isinstance(item, Mapping) and item.keys() <= {*spelling.puzzle.places, "boat", "step"}:
            sides = [item.get(place) for place in spelling.puzzle.places]
            text = " | ".join(", ".join(_words(side)) for side in sides)
            text += f" boat: {item['boat']}" if isinstance(item.get("boat"), str) else ""
        elif isinstance(item, list | tuple) and item and type(item[0]) is int:
            text = f"({', '.join(_words(item))})"
        else:
            return None
        if not (found := read_states(spelling, text)):
            return None
        states += found
    return (
        differences(spelling, states) if len(states) > 1 and begins(spelling, states[0]) else None
    )


def _words(values: object) -> list[str]:
    if not isinstance(values, list | tuple):
        return ["?"]
    return [
        v if isinstance(v, str) else str(v) if type(v) is int and 0 <= v < 10**9 else "?"
        for v in values
    ]


def begins(spelling: Spelling, state: State) -> bool:
    """Whether a position is the start, counted on either bank."""
    here = Counter(start(spelling.puzzle).banks[spelling.puzzle.places[0]])
    return state.here in (here, _everybody(spelling) - here)


def differences(spelling: Spelling, states: list[State]) -> list[Step]:
    """The trips that lead from the start through the positions."""
    puzzle = spelling.puzzle
    check_size(len(states) - 1)
    here, first = Counter(start(puzzle).banks[puzzle.places[0]]), states[0]
    if first.here != here and begins(spelling, first):
        if first.boat != puzzle.boat_start and first.boat not in ("0", "1"):
            raise UnreadableError("the first position is not the start")
        states = [state._replace(here=_everybody(spelling) - state.here) for state in states]
    elif first.here != here:
        if first.boat in ("0", "1") or not 0 < (here - first.here).total() < here.total() / 2 + 1:
            raise UnreadableError("the first position is not the start")
        states = [State(here), *states]
    away = next(place for place in puzzle.places if place != puzzle.boat_start)
    sides = dict.fromkeys("01", away) | {str(first.boat): puzzle.boat_start}
    steps = []
    for number, (before, after) in enumerate(pairwise(states), 1):
        boat = sides[after.boat] if after.boat in ("0", "1") else after.boat
        if (step := _difference(spelling, before, after._replace(boat=boat))) is None:
            raise UnreadableError("no one trip leads to this position", number)
        steps.append(step)
    return steps


def _difference(spelling: Spelling, before: State, after: State) -> Step | None:
    gone, come = before.here - after.here, after.here - before.here
    if bool(gone) == bool(come):
        return None
    origin, landing = spelling.puzzle.places[:: 1 if gone else -1]
    step = Step(tuple((gone or come).elements()), origin, landing, complete=True)
    told = after.load is None or Counter(Step(after.load).aboard(spelling.puzzle)) == (gone or come)
    return step if told and after.boat in (None, landing) else None

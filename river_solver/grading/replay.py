"""Written steps, completed and played through the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from river_solver.model.memory import rows_left
from river_solver.model.positions import Position, Trip, afloat, is_goal, start
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_deadline, check_start, cross, trip_cost
from river_solver.model.rules import IllegalTripError
from river_solver.model.words import landing, listing, the
from solver_common.replies import UnreadableError

from .steps import Step, check_size


@dataclass
class Replay:
    """How far a plan gets."""

    position: Position
    trips: list[Trip] = field(default_factory=list)
    """The plan as it was read, up to and including an illegal trip."""
    cost: int | Fraction = 0
    fault: str | None = None
    """Why the last of the trips is illegal."""
    solves: bool = False

    @property
    def is_unfinished(self) -> bool:
        return not (self.fault or self.solves)


def replay(puzzle: Puzzle, steps: Sequence[Step]) -> Replay:
    """Play steps up to the first illegal one. Raises UnreadableError if too much is unsaid."""
    check_size(len(steps), sum(len(step.load or ()) for step in steps))
    played = Replay(start(puzzle))
    if broken := check_start(puzzle):
        played.fault = str(broken)
        return played
    nameless = not any(step.boat for step in steps)
    for number, step in enumerate(steps, 1):
        try:
            trip = _trip(puzzle, played.position, step, nameless)
        except UnreadableError as error:
            raise UnreadableError(error.reason, number, step.line) from None
        played.trips.append(trip)
        try:
            played.position = _cross(puzzle, played.position, trip, step.rower)
            played.cost += trip_cost(puzzle, trip, number)
            check_deadline(puzzle, played.cost)
        except IllegalTripError as error:
            played.fault = str(error)
            return played
    played.solves = is_goal(puzzle, played.position)
    return played


def _trip(puzzle: Puzzle, position: Position, step: Step, nameless: bool) -> Trip:
    """Fill in what the writer left unsaid: the boat, where it lies, where it goes, and who rows."""
    load = step.aboard(puzzle)
    if step.landing is None and len(puzzle.places) > 2:
        example = f"{load[0] if load else 'A'} -> {puzzle.places[1]}"
        raise UnreadableError(f'the trip must name its landing, as in "{example}"')

    def sailing(boat: str | None, origin: str) -> Trip:
        goal = step.landing or next(place for place in puzzle.places if place != origin)
        return Trip(origin, goal, load, boat)

    boats = list(dict.fromkeys(afloat(puzzle, position.moorings)))
    boats = [(boat, at) for boat, at in boats if step.boat in (None, boat)]
    ready = [(boat, at) for boat, at in boats if step.origin in (None, at) and at != step.landing]
    if not ready:
        boat, at = boats[0]
        if step.loose_heading:
            raise UnreadableError(f"the boat is at {landing(at)}; say where this trip goes")
        return sailing(boat, step.origin or at)
    if len(ready) == 1:
        return sailing(*ready[0])
    trips = [sailing(boat, at) for boat, at in ready]
    manned = [trip for trip in trips if Counter(load) <= Counter(position.banks[trip.origin])]
    return _only_choice(puzzle, position, manned or trips, nameless)


def _only_choice(puzzle: Puzzle, position: Position, trips: list[Trip], nameless: bool) -> Trip:
    """One of the trips that a step could be, if it cannot matter which."""
    first, boat = trips[0], puzzle.fleet[trips[0].boat]
    twins = nameless and boat.weight_step is None
    if all(
        t == first or (twins and t[:2] == first[:2] and puzzle.fleet[t.boat] == boat) for t in trips
    ):
        return first
    if not any(_is_legal(puzzle, position, trip) for trip in trips):
        return first
    if len(names := dict.fromkeys(str(trip.boat) for trip in trips)) > 1:
        raise UnreadableError(f"the trip must name its boat: {listing(names, 'or')}")
    raise UnreadableError("the trip must say where it starts")


def _is_legal(puzzle: Puzzle, position: Position, trip: Trip) -> bool:
    try:
        cross(puzzle, position, trip)
    except IllegalTripError:
        return False
    return True


def _cross(puzzle: Puzzle, position: Position, trip: Trip, rower: str | None) -> Position:
    """As `cross`, but one who is said to row must be able to, and is charged for it."""
    after = cross(puzzle, position, trip)
    if rower is None:
        return after
    if rower not in puzzle.rowers_of(trip.boat):
        raise IllegalTripError(f"{the(rower)} cannot row")
    rows = rows_left(puzzle, position.memory.rows, frozenset([rower]))
    return after._replace(memory=after.memory._replace(rows=rows))

"""The plain rule book: positions, trips and plans of named travellers.

Nothing here is merged or packed. Every plan that the solver returns, and every plan that
``verify`` grades, goes through ``cross`` one trip at a time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, overload

from river_solver.errors import Number, exact, plain
from solver_common.words import counted

from .puzzle import ANYWHERE, Puzzle
from .rules import Group, Rule
from .words import landing, listing


class Trip(NamedTuple):
    """One crossing. ``load`` names everyone aboard; a counted kind is named once a head."""

    origin: str
    landing: str
    load: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"from": self.origin, "to": self.landing, "load": list(self.load)}


class Position(NamedTuple):
    """Where the boat is, and who is at each place."""

    boat: str
    banks: dict[str, Group]


class IllegalTripError(Exception):
    """A trip that cannot be made or, if ``rule`` is set, one that can and ends badly."""

    def __init__(self, reason: str, rule: Rule | None = None) -> None:
        super().__init__(reason)
        self.rule = rule


def start(puzzle: Puzzle) -> Position:
    banks: dict[str, Group] = {
        place: {t.name: t.count for t in puzzle.travellers if puzzle.start_of(t) == place}
        for place in puzzle.places
    }
    return Position(puzzle.boat_start, banks)


def check_start(puzzle: Puzzle) -> IllegalTripError | None:
    """The rule that is broken before anyone moves, if any is."""
    for place, group in start(puzzle).banks.items():
        for rule in puzzle.rules:
            if rule.ashore and (offence := rule.offence(puzzle, group)):
                where = f"{offence} on {landing(place)}"
                return IllegalTripError(f"the start already breaks a rule: {where}", rule)
    return None


def astray(puzzle: Puzzle, position: Position) -> Group:
    """Those who are not yet at their goal."""
    group: Counter[str] = Counter()
    for place, bank in position.banks.items():
        for name, number in bank.items():
            if puzzle.goal_of(puzzle.by_name[name]) not in (place, ANYWHERE):
                group[name] += number
    return group


def is_goal(puzzle: Puzzle, position: Position) -> bool:
    return puzzle.boat.goal in (position.boat, ANYWHERE) and not astray(puzzle, position)


def joined(group: Group, load: Group, sign: int = 1) -> Group:
    result = dict(group)
    for name, number in load.items():
        result[name] = result.get(name, 0) + sign * number
        if not result[name]:
            del result[name]
    return result


def moved(position: Position, trip: Trip) -> Position:
    """The position after a trip, with no rule consulted."""
    load, banks = Counter(trip.load), dict(position.banks)
    banks[trip.origin] = joined(banks[trip.origin], load, -1)
    banks[trip.landing] = joined(banks[trip.landing], load)
    return Position(trip.landing, banks)


def cross(puzzle: Puzzle, position: Position, trip: Trip) -> Position:
    """The position after a trip. Raises IllegalTripError if the trip is not allowed."""
    load = Counter(trip.load)
    if reason := _cannot_board(puzzle, position, trip, load) or _cannot_sail(puzzle, load):
        raise IllegalTripError(reason)
    after = moved(position, trip)

    def check(group: Group, where: str, *scopes: str) -> None:
        for rule in puzzle.rules:
            if any(s in rule.scope for s in scopes) and (offence := rule.offence(puzzle, group)):
                raise IllegalTripError(f"{offence} {where}", rule)

    check(load, "in the boat", "boat")
    for place, group in {**position.banks, trip.origin: after.banks[trip.origin]}.items():
        check(group, f"on {landing(place)}", "banks")
    for place in puzzle.passed[trip.origin, trip.landing]:
        group = joined(position.banks[place], load)
        check(group, f"as the boat passes {landing(place)}", "banks", "arrival")
    check(after.banks[trip.landing], f"on arrival at {landing(trip.landing)}", "arrival")
    return after


def _cannot_board(puzzle: Puzzle, position: Position, trip: Trip, load: Group) -> str | None:
    here = landing(position.boat)
    if trip.origin != position.boat:
        return f"the boat is at {here}, not {landing(trip.origin)}"
    if trip.landing == trip.origin:
        return f"the boat is already at {here}"
    if (trip.origin, trip.landing) not in puzzle.passed:
        return f"the boat cannot go straight from {here} to {landing(trip.landing)}"
    for name, wanted in load.items():
        present, several = position.banks[trip.origin].get(name, 0), puzzle.by_name[name].count > 1
        if wanted > 1 and not several:
            return f"{puzzle.one(name)} is named more than once"
        if wanted > present and several:
            return f"{here} has {counted(present, name)}, not {wanted}"
        if wanted > present:
            return f"{puzzle.one(name)} is not on {here}, where the boat is"
    return None


def _cannot_sail(puzzle: Puzzle, load: Group) -> str | None:
    boat, aboard = puzzle.boat, sum(load.values())
    if not aboard:
        return "the boat cannot cross empty"
    if boat.capacity is not None and aboard > boat.capacity:
        return f"the boat holds {boat.capacity}, not {aboard}"
    if aboard < boat.min_crew:
        return f"the boat needs at least {boat.min_crew} aboard"
    weight = puzzle.total(load, "weight")
    if boat.weight_limit is not None and weight > exact(boat.weight_limit):
        return f"the load weighs {plain(weight)}, and the boat bears {boat.weight_limit}"
    if puzzle.rowers.isdisjoint(load):
        return f"nobody aboard can row ({listing(puzzle.roll(load))})"
    return None


def trip_cost(puzzle: Puzzle, trip: Trip) -> int | Fraction:
    if puzzle.objective == "crossings":
        return 1
    return max(puzzle.by_name[name].number("time") for name in trip.load)


def check_deadline(puzzle: Puzzle, cost: int | Fraction) -> None:
    if puzzle.deadline is not None and cost > exact(puzzle.deadline):
        spent = cost_words(puzzle, plain(cost))
        raise IllegalTripError(f"the deadline of {puzzle.deadline} has passed, at {spent}")


def cost_words(puzzle: Puzzle, cost: Number) -> str:
    return f"time {cost}" if puzzle.objective == "time" else counted(int(cost), "crossing")


def trip_words(puzzle: Puzzle, trip: Trip) -> str:
    """``farmer, hen ->``, ``<- farmer``, or ``W1, W2 -> island``."""
    load = ", ".join(puzzle.roll(Counter(trip.load)))
    if len(puzzle.places) > 2:
        return f"{load} -> {trip.landing}"
    return f"{load} ->" if trip.origin == puzzle.places[0] else f"<- {load}"


@dataclass(frozen=True, repr=False)
class Plan(Sequence[Trip]):
    """A sequence of legal trips from the start. ``print(plan)`` draws it bank by bank."""

    puzzle: Puzzle = field(hash=False)
    trips: tuple[Trip, ...]
    cost: Number

    @property
    def crossings(self) -> int:
        return len(self.trips)

    def __len__(self) -> int:
        return len(self.trips)

    @overload
    def __getitem__(self, index: int) -> Trip: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Trip]: ...
    def __getitem__(self, index: int | slice) -> Trip | Sequence[Trip]:
        return self.trips[index]

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each trip."""
        yield (position := start(self.puzzle))
        for trip in self.trips:
            yield (position := moved(position, trip))

    def to_text(self) -> str:
        """One line that ``verify`` reads."""
        return "; ".join(trip_words(self.puzzle, trip) for trip in self.trips) or "[]"

    def to_list(self) -> list[dict[str, Any]]:
        return [trip.to_dict() for trip in self.trips]

    def __repr__(self) -> str:
        return f"<Plan {self.to_text() if len(self) <= 40 else counted(len(self), 'crossing')}>"

    def __str__(self) -> str:
        from river_solver.views.display import plan_text

        return plan_text(self)

    def _repr_html_(self) -> str:
        from river_solver.views.display import plan_html

        return plan_html(self)


def replayed(puzzle: Puzzle, trips: Iterable[Trip], *, finished: bool = True) -> Plan:
    """The solver's trips as a Plan, once the plain rules have agreed to every one."""
    trips, position = tuple(trips), start(puzzle)
    for trip in trips:
        position = cross(puzzle, position, trip)
    if finished and not is_goal(puzzle, position):
        raise AssertionError("the solver's plan does not reach the goal")
    return Plan(puzzle, trips, plain(sum(trip_cost(puzzle, trip) for trip in trips)))

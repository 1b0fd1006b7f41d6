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

from .memory import NOTHING, Memory, fresh_memory, remember
from .memory import IllegalTripError as IllegalTripError
from .puzzle import ANYWHERE, Puzzle
from .rules import ASHORE, Group
from .words import does, landing, listing, the


class _Journey(NamedTuple):
    origin: str
    landing: str
    load: tuple[str, ...]


class Trip(_Journey):
    """One crossing. ``load`` names everyone aboard; a counted kind is named once a head.

    A trip unpacks into origin, landing and load. ``boat`` stands beside those three.
    """

    boat: str | None = None
    """The boat's name, in a puzzle that has ``boats``."""

    def __new__(
        cls, origin: str, landing: str, load: tuple[str, ...], boat: str | None = None
    ) -> Trip:
        trip = super().__new__(cls, origin, landing, load)
        trip.boat = boat
        return trip

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.boat == getattr(other, "boat", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = _Journey.__hash__

    def _replace(self, **changes: Any) -> Trip:
        return Trip(**self._asdict() | vars(self) | changes)

    def __repr__(self) -> str:
        text = super().__repr__()
        return text if self.boat is None else f"{text[:-1]}, boat={self.boat!r})"

    def to_dict(self) -> dict[str, Any]:
        named = {} if self.boat is None else {"boat": self.boat}
        return named | {"from": self.origin, "to": self.landing, "load": list(self.load)}


Moorings = tuple[tuple[str, ...], ...]
"""For each entry of ``puzzle.fleet``, the places where its boats lie, sorted."""


class _Scene(NamedTuple):
    boat: str
    """Where the boat is or, of several, the one that moved last."""
    banks: dict[str, Group]


class Position(_Scene):
    """Where the boats are, who is at each place, and what is remembered of earlier trips.

    A position unpacks into boat and banks, and is compared by them. The rest stands beside those.
    """

    moorings: Moorings
    memory: Memory

    def __new__(
        cls, boat: str, banks: dict[str, Group], moorings: Moorings = (), memory: Memory = NOTHING
    ) -> Position:
        position = super().__new__(cls, boat, banks)
        position.moorings, position.memory = moorings or ((boat,),), memory
        return position

    def _replace(self, **changes: Any) -> Position:
        return Position(**self._asdict() | vars(self) | changes)


def start(puzzle: Puzzle) -> Position:
    banks: dict[str, Group] = {
        place: {t.name: t.count for t in puzzle.travellers if puzzle.start_of(t) == place}
        for place in puzzle.places
    }
    moorings = tuple((puzzle.berth_of(boat),) * boat.count for boat in puzzle.fleet.values())
    return Position(puzzle.boat_start, banks, moorings, fresh_memory(puzzle))


def afloat(puzzle: Puzzle, moorings: Moorings) -> list[tuple[str | None, str]]:
    """The name and the place of every boat. Boats of one kind are listed once each."""
    pairs = zip(puzzle.fleet, moorings, strict=True)
    return [(name, place) for name, places in pairs for place in places]


def check_start(puzzle: Puzzle) -> IllegalTripError | None:
    """The rule that is broken before anyone moves, if any is."""
    position = start(puzzle)
    for place, group in position.banks.items():
        # Where a boat lies, those who are about to board are still ashore, as after an arrival.
        has_boat = any(place in places for places in position.moorings)
        for rule in puzzle.rules:
            holds = rule.holds(["arrival"] if has_boat else ASHORE, place, None)
            if holds and (offence := rule.offence(puzzle, group)):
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


def stray_boats(puzzle: Puzzle, moorings: Moorings) -> list[str | None]:
    """The boats that are not yet at their goal."""
    boats = afloat(puzzle, moorings)
    return [name for name, place in boats if puzzle.fleet[name].goal not in (place, ANYWHERE)]


def is_goal(puzzle: Puzzle, position: Position) -> bool:
    return not stray_boats(puzzle, position.moorings) and not astray(puzzle, position)


def joined(group: Group, load: Group, sign: int = 1) -> Group:
    result = dict(group)
    for name, number in load.items():
        result[name] = result.get(name, 0) + sign * number
        if not result[name]:
            del result[name]
    return result


def sailed(puzzle: Puzzle, moorings: Moorings, boat: str | None, origin: str, to: str) -> Moorings:
    """The moorings after one boat has moved."""
    at = list(puzzle.fleet).index(boat)
    places = [*moorings[at], to]
    places.remove(origin)
    return (*moorings[:at], tuple(sorted(places)), *moorings[at + 1 :])


def moved(puzzle: Puzzle, position: Position, trip: Trip) -> Position:
    """The position after a trip that the boat can make, even if it breaks a rule."""
    load, banks = Counter(trip.load), dict(position.banks)
    banks[trip.origin] = joined(banks[trip.origin], load, -1)
    banks[trip.landing] = joined(banks[trip.landing], load)
    moorings = sailed(puzzle, position.moorings, trip.boat, trip.origin, trip.landing)
    memory = remember(puzzle, position.memory, trip.boat, load)
    return Position(trip.landing, banks, moorings, memory)


def cross(puzzle: Puzzle, position: Position, trip: Trip) -> Position:
    """The position after a trip. Raises IllegalTripError if the trip is not allowed."""
    load = Counter(trip.load)
    reason = (
        _no_such_boat(puzzle, position, trip)
        or _cannot_board(puzzle, position, trip, load)
        or _cannot_sail(puzzle, trip.boat, load)
    )
    if reason:
        raise IllegalTripError(reason)
    after = moved(puzzle, position, trip)

    def check(group: Group, place: str, where: str, *scopes: str) -> None:
        for rule in puzzle.rules:
            holds = rule.holds(scopes, place, position.memory.crossing)
            if holds and (offence := rule.offence(puzzle, group)):
                reason = f"{offence} {where.format(landing(place))}"
                raise IllegalTripError(reason, rule, scopes[0], place)

    check(load, trip.origin, "in the boat", "boat")
    for place, group in {**position.banks, trip.origin: after.banks[trip.origin]}.items():
        check(group, place, "on {}", "banks")
    for place in puzzle.passed[trip.origin, trip.landing]:
        check(joined(position.banks[place], load), place, "as the boat passes {}", *ASHORE)
    check(after.banks[trip.landing], trip.landing, "on arrival at {}", "arrival")
    return after


def boat_called(boat: str | None) -> str:
    """``the boat``, ``the skiff``, ``Argo``."""
    return the(boat or "boat")


def _no_such_boat(puzzle: Puzzle, position: Position, trip: Trip) -> str | None:
    if trip.boat not in puzzle.fleet:
        if not puzzle.boats:
            return "the puzzle has one boat, which has no name"
        return f"the trip must name its boat: {listing(puzzle.boats, 'or')}"
    places = [place for name, place in afloat(puzzle, position.moorings) if name == trip.boat]
    if trip.origin in places:
        return None
    if len(places) > 1:
        return f"no {trip.boat} is at {landing(trip.origin)}"
    return f"{boat_called(trip.boat)} is at {landing(places[0])}, not {landing(trip.origin)}"


def _cannot_board(puzzle: Puzzle, position: Position, trip: Trip, load: Group) -> str | None:
    here, boat = landing(trip.origin), boat_called(trip.boat)
    if trip.landing == trip.origin:
        return f"{boat} is already at {here}"
    if (trip.origin, trip.landing) not in puzzle.passed:
        return f"{boat} cannot go straight from {here} to {landing(trip.landing)}"
    for name, wanted in load.items():
        present, several = position.banks[trip.origin].get(name, 0), puzzle.by_name[name].count > 1
        if wanted > 1 and not several:
            return f"{does(puzzle.one(name), 'is')} named more than once"
        if wanted > present and several:
            return f"{here} has {counted(present, name)}, not {wanted}"
        if wanted > present:
            return f"{does(puzzle.one(name), 'is')} not on {here}, where {boat} is"
    return None


def _cannot_sail(puzzle: Puzzle, name: str | None, load: Group) -> str | None:
    boat, called, aboard = puzzle.fleet[name], boat_called(name), sum(load.values())
    if not aboard:
        return f"{called} cannot cross empty"
    if boat.capacity is not None and aboard > boat.capacity:
        return f"{called} holds {boat.capacity}, not {aboard}"
    if aboard < boat.min_crew:
        return f"{called} needs at least {boat.min_crew} aboard"
    if boat.weight_limit is not None:
        weight = puzzle.total(load, "weight")
        if weight > exact(boat.weight_limit):
            return f"the load weighs {plain(weight)}, and {called} bears {boat.weight_limit}"
    if puzzle.rowers_of(name).isdisjoint(load):
        return f"nobody aboard can row ({listing(puzzle.roll(load))})"
    return None


def trip_cost(puzzle: Puzzle, trip: Trip, crossing: int) -> int | Fraction:
    """What a trip costs as the crossing with this number, counted from 1."""
    return load_cost(puzzle, trip.origin, trip.landing, Counter(trip.load), crossing)


def load_cost(puzzle: Puzzle, origin: str, to: str, load: Group, crossing: int) -> int | Fraction:
    if puzzle.objective == "crossings":
        return 1
    cost = sum(line.charge(puzzle, origin, to, load, crossing) for line in puzzle.costs)
    if puzzle.objective == "time":
        cost += max(puzzle.by_name[name].number("time") for name in load)
    return cost


def trip_costs(puzzle: Puzzle, trips: Iterable[Trip]) -> list[int | Fraction]:
    """What each trip of a plan costs."""
    return [trip_cost(puzzle, trip, crossing) for crossing, trip in enumerate(trips, 1)]


def check_deadline(puzzle: Puzzle, cost: int | Fraction) -> None:
    if puzzle.deadline is not None and cost > exact(puzzle.deadline):
        spent = cost_words(puzzle, plain(cost))
        raise IllegalTripError(f"the deadline of {puzzle.deadline} has passed, at {spent}")


def cost_words(puzzle: Puzzle, cost: Number) -> str:
    """``7 crossings``, ``time 17`` or ``cost 4``."""
    if puzzle.objective == "crossings":
        return counted(int(cost), "crossing")
    return f"{puzzle.objective} {cost}"


def trip_words(puzzle: Puzzle, trip: Trip) -> str:
    """``farmer, hen ->``, ``<- farmer``, or ``W1, W2 -> island``.

    A named boat comes first: ``skiff: Ann ->``, or ``skiff from left: Ann -> island``.
    """
    load = ", ".join(puzzle.roll(Counter(trip.load)))
    if len(puzzle.places) > 2:
        boat = f"{trip.boat} from {trip.origin}: " if trip.boat else ""
        return f"{boat}{load} -> {trip.landing}"
    boat = f"{trip.boat}: " if trip.boat else ""
    return f"{boat}{load} ->" if trip.origin == puzzle.places[0] else f"{boat}<- {load}"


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
            yield (position := moved(self.puzzle, position, trip))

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
        from river_solver.views.solutions import notebook_output

        return notebook_output(self)


def replayed(puzzle: Puzzle, trips: Iterable[Trip], *, finished: bool = True) -> Plan:
    """The solver's trips as a Plan, once the plain rules have agreed to every one."""
    trips, position = tuple(trips), start(puzzle)
    for trip in trips:
        position = cross(puzzle, position, trip)
    if finished and not is_goal(puzzle, position):
        raise AssertionError("the solver's plan does not reach the goal")
    return Plan(puzzle, trips, plain(sum(trip_costs(puzzle, trips))))

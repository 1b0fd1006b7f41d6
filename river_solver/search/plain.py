"""The plain rule book as a state space. It is slow, and it takes any puzzle at all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from river_solver.model.patterns import Group
from river_solver.model.positions import Position, Trip, afloat, astray, is_goal, moved, start
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import cross, trip_cost
from river_solver.model.rules import IllegalTripError

from .limits import Meter
from .listed import Choice, ListedSpace
from .river import RiverSpace
from .space import Move, State

CROSSING_EFFORT = 60  # judging a trip by the rule book costs as much as this many merged trips


class PlainSpace(RiverSpace, ListedSpace[Position]):
    def __init__(self, puzzle: Puzzle, meter: Meter) -> None:
        RiverSpace.__init__(self, puzzle, meter)
        ListedSpace.__init__(self)
        self._refused: dict[tuple[State, State], Trip] = {}
        self.start = self.state_of(start(puzzle))

    def state_of(self, position: Position) -> State:
        banks = tuple(frozenset(bank.items()) for bank in position.banks.values())
        return self.number(position, (banks, position.moorings, position.memory))

    def is_goal(self, state: State) -> bool:
        return is_goal(self.puzzle, self.originals[state])

    def remaining(self, state: State) -> int:
        return sum(astray(self.puzzle, self.originals[state]).values())

    def successors(self, original: Position) -> Iterator[tuple[State, Choice]]:
        for trip in self._trips(original):
            with suppress(IllegalTripError):
                after = cross(self.puzzle, original, trip)
                yield self.state_of(after), Choice(trip, self._weigh(original, trip))

    def refusals(self, state: State) -> Iterator[State]:
        puzzle, position = self.puzzle, self.originals[state]
        for trip in self._trips(position):
            try:
                cross(puzzle, position, trip)
            except IllegalTripError as error:
                if error.rule is not None:
                    target = self.state_of(moved(puzzle, position, trip))
                    self._refused[state, target] = trip
                    yield target

    def danger(self, source: State, target: State) -> str | None:
        crossing = self.originals[source].memory.crossing
        return self._danger(
            self.originals[target].banks, self._trip(source, target).landing, crossing
        )

    def _trips(self, position: Position) -> Iterator[Trip]:
        """Every trip that has a route and seats enough."""
        puzzle = self.puzzle
        for boat, here in dict.fromkeys(afloat(puzzle, position.moorings)):
            landings = [landing for origin, landing in puzzle.passed if origin == here]
            loads = _loads(puzzle, position.banks[here], puzzle.fleet[boat].capacity)
            for number, load in enumerate(loads if landings else (), 1):
                self.meter.limits.check_loads(number)
                self.meter.charge(len(landings) * (CROSSING_EFFORT + len(load)))
                yield from (Trip(here, landing, load, boat) for landing in landings)

    def _weigh(self, position: Position, trip: Trip) -> int:
        return self.weight(trip_cost(self.puzzle, trip, position.memory.crossing))

    def _trip(self, source: State, target: State) -> Trip:
        choices = self.choices(source).get(target)
        return choices[0].action if choices else self._refused[source, target]

    def trip_to(self, position: Position, target: State) -> Trip:
        return self._trip(self.state_of(position), target)

    def between(self, source: State, target: State) -> list[Move]:
        trip = self._trip(source, target)
        words = ", ".join(self.puzzle.roll(Counter(trip.load)))
        weight = self._weigh(self.originals[source], trip)
        return [Move(words, weight, trip.origin, trip.landing, trip.boat)]

    def facts(self, state: State) -> dict[str, str]:
        position = self.originals[state]
        words = [", ".join(self.puzzle.roll(bank)) for bank in position.banks.values()]
        return self._facts(words, position.moorings, position.memory)


def _loads(puzzle: Puzzle, bank: Group, seats: int | None) -> Iterator[tuple[str, ...]]:
    """Every load from a bank that fits the seats. Each is made by adding to a smaller one."""
    names, seats = puzzle.in_order(bank), seats or puzzle.size
    stack: list[tuple[tuple[str, ...], int]] = [((), 0)]  # a load, and the first name to add
    while stack:
        load, first = stack.pop()
        for at in range(first, len(names) if len(load) < seats else 0):
            if load.count(names[at]) < bank[names[at]]:
                yield (larger := (*load, names[at]))
                stack.append((larger, at))

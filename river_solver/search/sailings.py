"""What can sail next in the merged space, worked out once for each context."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from operator import mul
from typing import NamedTuple

from river_solver.model.memory import Memory, fresh_memory, remember
from river_solver.model.positions import Moorings, afloat, sailed
from river_solver.model.rulebook import load_cost
from river_solver.model.rules import IllegalTripError

from .layout import Layout
from .limits import Meter
from .loads import Load, Parts, Route, Table, delta_of, fillings, riders
from .space import State

REMEMBERING_EFFORT = 10  # for each load, and each way to share out the rowing, in trips tried
CONTEXT_EFFORT = 40  # making a context of one boat


class Context(NamedTuple):
    """All of a state but who stands where."""

    moorings: Moorings
    memory: Memory


class Verdicts(dict[State, bool]):
    """A dict that works out what it lacks. A hit costs a third of a call to ``functools.cache``."""

    def __init__(self, judge: Callable[[State], bool]) -> None:
        self._judge = judge

    def __missing__(self, state: State) -> bool:
        self[state] = verdict = self._judge(state)
        return verdict


class Sailing(NamedTuple):
    """A route that a boat can take next, with the rules and costs of that crossing applied."""

    route: Route
    moorings: Moorings
    """Where the boats lie afterwards."""
    next_context: int
    """The context afterwards, shifted into place, in a puzzle where no load can affect it."""
    crossing: int
    landing_binding: int
    """The rules that have yet to judge the landing while the boat is under way."""
    table: Table
    """The loads that are safe in the boat."""
    lands_safely: Verdicts
    """Whether the banks that a load leads to are safe."""


class Sailings:
    """Numbers the contexts as they are met, and keeps the sailings of each."""

    def __init__(
        self, layout: Layout, meter: Meter, weight: Callable[[int | Fraction], int]
    ) -> None:
        """``weight`` gives what a trip of some cost weighs."""
        self.layout, self.meter, self.weight = layout, meter, weight
        self.puzzle, self.judge = layout.puzzle, layout.judge
        self.least_weight = cache(self._weigh_alone)
        self.state_effort = 10 + len(layout.slots) + 4 * len(self.judge.rules)
        """The work of unpacking and judging a new state, in trips tried."""
        self._fleet_effort = 2 * len(self.puzzle.fleet) + self.puzzle.boat_count // 16
        """The work of copying and hashing where the boats lie."""
        self._contexts: list[Context] = []
        self._context_numbers: dict[Context, int] = {}
        self._tables: dict[tuple[Route, int, tuple[bool, ...]], Table] = {}
        self._fillings = cache(partial(fillings, layout, meter=meter))
        self._safety = cache(lambda bindings: Verdicts(partial(self._is_safe, bindings)))
        self._listed = cache(self._list_sailings)
        self._remembered = lru_cache(1 << 16)(self._remember)

    def context(self, state: State) -> Context:
        return self._contexts[state >> self.layout.bits]

    def number(self, context: Context) -> int:
        self.meter.charge(CONTEXT_EFFORT + self._fleet_effort)
        if context not in self._context_numbers:
            self._context_numbers[context] = len(self._contexts)
            self._contexts.append(context)
        return self._context_numbers[context]

    def from_state(self, state: State) -> list[Sailing]:
        moorings, memory = self.context(state)
        return self._listed(moorings, memory.crossing)

    def _list_sailings(self, moorings: Moorings, crossing: int) -> list[Sailing]:
        puzzle, index, sailings = self.puzzle, self.puzzle.places.index, []
        for boat, here in dict.fromkeys(afloat(puzzle, moorings)):
            for (origin, landing), passed in puzzle.passed.items():
                if origin == here:
                    route = Route(boat, index(origin), tuple(map(index, passed)), index(landing))
                    after = sailed(puzzle, moorings, boat, origin, landing)
                    sailings.append(self._sailing(route, after, crossing))
        return sailings

    def _sailing(self, route: Route, moorings: Moorings, crossing: int) -> Sailing:
        self.meter.charge(self.state_effort + len(self.puzzle.costs))
        ashore = tuple(
            self.judge.binding(("arrival" if place == route.landing else "banks",), place, crossing)
            for place in self.layout.places
        )
        table = self.table(route, crossing, self.judge.binding(("boat",), route.origin, crossing))
        memory = fresh_memory(self.puzzle)._replace(crossing=self.puzzle.next_crossing(crossing))
        next_context = self.number(Context(moorings, memory)) << self.layout.bits
        landing = self.judge.binding(("banks",), route.landing, crossing)
        if self.puzzle.boat_count == 1 and not self.puzzle.timetables:
            landing = 0  # the same rules judged the same group there on the trip before
        return Sailing(
            route, moorings, next_context, crossing, landing, table, self._safety(ashore)
        )

    def table(self, route: Route, crossing: int, binding: int) -> Table:
        """The loads that keep the binding rules. Crossings that cost alike share one table."""
        due = tuple(crossing in line.timetable for line in self.puzzle.costs if line.timetable)
        if (route, binding, due) not in self._tables:
            self.meter.charge(len(self._fillings(route)) * (1 + 10 * len(self.puzzle.costs)))
            self._tables[route, binding, due] = Table(
                [
                    Load(delta_of(parts), self._weigh(route, crossing, parts), parts)
                    for parts in self._fillings(route)
                    if not binding or self.judge.safe(sum(p.tally * n for p, n in parts), binding)
                ]
            )
        return self._tables[route, binding, due]

    def _weigh(self, route: Route, crossing: int, parts: Parts) -> int:
        origin, landing = self.puzzle.places[route.origin], self.puzzle.places[route.landing]
        return self.weight(load_cost(self.puzzle, origin, landing, riders(parts), crossing))

    def _weigh_alone(self, name: str) -> int:
        """The least that a trip with this traveller weighs."""
        timed = self.puzzle.objective == "time"
        return self.weight(self.puzzle.by_name[name].number("time")) if timed else 1

    def _is_safe(self, bindings: tuple[int, ...], state: State) -> bool:
        """Whether each place keeps the rules that bind it."""
        if not any(bindings):
            return True
        self.meter.charge(self.state_effort)
        counts = self.layout.counts(state)
        for tallies, binding in zip(self.layout.tallies, bindings, strict=True):
            if not self.judge.safe(sum(map(mul, counts, tallies)), binding):
                return False
        return True

    def targets(
        self, state: State, sailing: Sailing, loads: list[Load]
    ) -> Iterator[tuple[State, Load]]:
        """The state after each of the loads that the memory allows."""
        banks, number = self.layout.banks(state), state >> self.layout.bits
        self.meter.charge(len(loads) * (REMEMBERING_EFFORT + self._fleet_effort // 4))
        for load in loads:
            context = self._remembered(number, sailing.route.boat, sailing.moorings, load.parts)
            if context is not None:
                yield (context << self.layout.bits) + banks + load.delta, load

    def _remember(self, number: int, boat: str | None, after: Moorings, parts: Parts) -> int | None:
        memory, aboard = self._contexts[number].memory, riders(parts)
        self.meter.charge(len(memory.rows) * REMEMBERING_EFFORT)
        try:
            memory = remember(self.puzzle, memory, boat, aboard)
        except IllegalTripError:
            return None
        return self.number(Context(after, memory))

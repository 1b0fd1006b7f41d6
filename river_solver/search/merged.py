"""The merged state space, in which interchangeable travellers are only counted.

Whether a trip is legal splits into questions that are each settled once and remembered. May the
load sail? That is in a table. Are the places safe once it has landed? That depends only on the
banks that it leads to. Does the memory allow it? That depends only on the context and the load.
What is left, the landing before the boat comes and the places that it passes, is judged each time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from math import prod
from operator import mul
from typing import Any, NamedTuple

from river_solver.model.memory import Memory, fresh_memory, remember
from river_solver.model.positions import (
    Moorings,
    Position,
    Trip,
    afloat,
    sailed,
    start,
    stray_boats,
)
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import load_cost
from river_solver.model.rules import ASHORE, IllegalTripError

from . import naming
from .bound import Bound
from .layout import Counts, Layout
from .lazy import Memo
from .limits import Meter
from .loads import Load, Parts, Route, Table, choices, delta_of, fillings, riders
from .river import RiverSpace
from .space import Move, State, Step, Weight

REMEMBERING_EFFORT = 10  # for each way to share out the rowing, in trips tried


class Context(NamedTuple):
    """All of a state but who stands where."""

    moorings: Moorings
    memory: Memory


class Sailing(NamedTuple):
    """A route that a boat can take next, with the rules and costs of that crossing applied."""

    route: Route
    moorings: Moorings
    """Where the boats lie afterwards."""
    next_context: int
    """The context afterwards, shifted into place, in a puzzle where no load can affect it."""
    crossing: int
    table: Table
    """The loads that are safe in the boat."""
    lands_safely: Memo[State, bool]
    """Whether the banks that a load leads to are safe."""


class MergedSpace(RiverSpace):
    is_merged = True

    def __init__(self, puzzle: Puzzle, meter: Meter, *, merge: bool = True) -> None:
        super().__init__(puzzle, meter)
        self.layout = layout = Layout(puzzle, merge=merge)
        self.judge = layout.judge
        self.judging_effort = 10 + len(layout.slots) + 4 * len(self.judge.rules)
        """The work of unpacking and judging a new state, in trips tried."""
        self._contexts: list[Context] = []
        self._context_numbers: dict[Context, int] = {}
        self._reads_loads = bool(
            puzzle.limited_riders
            or puzzle.limited_rowers
            or any(boat.weight_step is not None for boat in puzzle.fleet.values())
        )
        self._astray_heads = [len(names) for names in layout.astray]
        self._tables: dict[tuple[Route, int, tuple[bool, ...]], Table] = {}
        self._moves_in_words: dict[tuple[Route, int, int], list[Move]] = {}
        self._fillings = cache(partial(fillings, layout, meter=meter))
        self._safety = cache(lambda bindings: Memo(partial(self._is_safe, bindings)))
        self._sailings_from = cache(self._list_sailings)
        self._remembered = lru_cache(1 << 16)(self._remember)
        self._least_weight = Memo(self._weigh_alone)
        self._bound = Bound(layout, self._least_weight.__getitem__)
        self.start = self.state_of(start(puzzle))

    @property
    def is_wide(self) -> bool:
        """Whether the puzzle is a small grid of counted kinds with a great many loads."""
        puzzle, cohorts = self.puzzle, self.layout.cohorts
        is_plain = self.reversible and puzzle.objective == "crossings" and not self.is_doomed
        is_one_river = len(puzzle.places) == len(puzzle.passed) == 2
        if not is_plain or not is_one_river or len(self.layout.slots) > 2 * len(cohorts):
            return False
        grid = prod(2 * cohort.size + 1 for cohort in cohorts)
        if self.layout.has_choices or not 1000 <= grid <= 250_000:
            return False
        loads = len(self.sailings(self.start)[0].table.loads)
        return loads >= 32 and loads * grid >> len(cohorts) >= 250_000

    # States.

    def context(self, state: State) -> Context:
        return self._contexts[state >> self.layout.bits]

    def number(self, context: Context) -> int:
        if context not in self._context_numbers:
            self._context_numbers[context] = len(self._contexts)
            self._contexts.append(context)
        return self._context_numbers[context]

    def state_of(self, position: Position) -> State:
        counts, _ = naming.merged(self.layout, position)
        return self.layout.pack(counts, self.number(Context(position.moorings, position.memory)))

    def remaining(self, state: State) -> int:
        return sum(map(mul, self.layout.counts(state), self._astray_heads))

    def is_goal(self, state: State) -> bool:
        if state & self.layout.astray_mask:
            return False
        return not stray_boats(self.puzzle, self.context(state).moorings)

    def bound(self, state: State) -> Weight:
        counts = self.layout.counts(state)
        waiting = sum(map(mul, counts, self._astray_heads))
        return self._bound(counts, waiting, self.context(state).moorings)

    def _is_safe(self, bindings: tuple[int, ...], state: State) -> bool:
        """Whether each place keeps the rules that bind it."""
        if not any(bindings):
            return True
        self.meter.charge(self.judging_effort)
        counts = self.layout.counts(state)
        for tallies, binding in zip(self.layout.tallies, bindings, strict=True):
            if not self.judge.safe(sum(map(mul, counts, tallies)), binding):
                return False
        return True

    # Moves.

    def moves(self, state: State) -> dict[State, Weight]:
        counts, banks = self.layout.counts(state), self.layout.banks(state)
        moves: dict[State, Weight] = {}
        for sailing in self.sailings(state):
            if not self._is_safe_at(sailing, sailing.route.landing, counts, ("banks",)):
                continue
            loads, safe = sailing.table.available(counts), sailing.lands_safely
            scanned = len(sailing.table.loads) // 32
            self.meter.charge((1 + len(loads) + scanned) * (1 + len(counts) // 64))
            if sailing.route.passed:
                loads = [load for load in loads if self._passes(state, sailing, load)]
            if self._reads_loads:
                loads = [load for load in loads if safe[banks + load.delta]]
                moves |= {to: load.weight for to, load in self._targets(state, sailing, loads)}
            else:  # the usual case, and the search's inner loop
                base = banks + sailing.next_context
                moves |= {to: weight for delta, weight, _ in loads if safe[to := base + delta]}
        return moves

    def refusals(self, state: State) -> Iterator[State]:
        counts, allowed = self.layout.counts(state), self.moves(state)
        for sailing in self.sailings(state):
            loads = self._table(sailing.route, sailing.crossing, binding=0).available(counts)
            for target, _ in self._targets(state, sailing, loads):
                if target not in allowed:
                    yield target

    def danger(self, source: State, target: State) -> str | None:
        sailing = self._sailing_between(source, target)
        if sailing.lands_safely[target]:
            return None
        arrival = self.puzzle.places[sailing.route.landing]
        return self._danger(naming.banks_of(self.layout, target), arrival, sailing.crossing)

    def _is_safe_at(
        self, sailing: Sailing, place: int, counts: Counts, scopes: tuple[str, ...]
    ) -> bool:
        binding = self.judge.binding(scopes, place, sailing.crossing)
        return not binding or self.judge.safe(
            sum(map(mul, counts, self.layout.tallies[place])), binding
        )

    def _passes(self, state: State, sailing: Sailing, load: Load) -> bool:
        for stop, place in enumerate(sailing.route.passed):
            counts = self.layout.counts(state + delta_of(load.parts, stop))
            if not self._is_safe_at(sailing, place, counts, ASHORE):
                return False
        return True

    def _targets(
        self, state: State, sailing: Sailing, loads: list[Load]
    ) -> Iterator[tuple[State, Load]]:
        """The state after each of the loads that the memory allows."""
        banks, number = self.layout.banks(state), state >> self.layout.bits
        self.meter.charge(len(loads) * REMEMBERING_EFFORT)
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

    # What can sail.

    def sailings(self, state: State) -> list[Sailing]:
        moorings, memory = self.context(state)
        return self._sailings_from(moorings, memory.crossing)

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
        self.meter.charge(self.judging_effort + len(self.puzzle.costs))
        ashore = tuple(
            self.judge.binding(("arrival" if place == route.landing else "banks",), place, crossing)
            for place in self.layout.places
        )
        table = self._table(route, crossing, self.judge.binding(("boat",), route.origin, crossing))
        memory = fresh_memory(self.puzzle)._replace(crossing=self.puzzle.next_crossing(crossing))
        next_context = self.number(Context(moorings, memory)) << self.layout.bits
        return Sailing(route, moorings, next_context, crossing, table, self._safety(ashore))

    def _table(self, route: Route, crossing: int, binding: int) -> Table:
        """The loads that keep the binding rules. Crossings that cost alike share one table."""
        due = tuple(crossing in line.timetable for line in self.puzzle.costs if line.timetable)
        if (route, binding, due) not in self._tables:
            weigh = self._weigher(route, crossing)
            self.meter.charge(len(self._fillings(route)) * (1 + 10 * len(self.puzzle.costs)))
            self._tables[route, binding, due] = Table(
                [
                    Load(delta_of(parts), weigh(parts), parts)
                    for parts in self._fillings(route)
                    if not binding or self.judge.safe(sum(p.tally * n for p, n in parts), binding)
                ]
            )
        return self._tables[route, binding, due]

    def _weigher(self, route: Route, crossing: int) -> Callable[[Parts], int]:
        puzzle, least = self.puzzle, self._least_weight
        origin, landing = puzzle.places[route.origin], puzzle.places[route.landing]
        if puzzle.objective == "crossings":
            return lambda parts: 1
        if not puzzle.costs:
            return lambda parts: max(least[name] for part, _ in parts for name in part.names)
        return lambda parts: self.weight(
            load_cost(puzzle, origin, landing, riders(parts), crossing)
        )

    def _weigh_alone(self, name: str) -> int:
        """The least that a trip with this traveller weighs."""
        timed = self.puzzle.objective == "time"
        return self.weight(self.puzzle.by_name[name].number("time")) if timed else 1

    # Putting names to what the engine finds.

    def _sailing_between(self, source: State, target: State) -> Sailing:
        moorings = self.context(target).moorings
        for sailing in self.sailings(source):
            if sailing.moorings == moorings:
                return sailing
        raise AssertionError("no trip joins the two states")

    def _loads_between(self, source: State, target: State) -> tuple[Route, list[Load]]:
        """The legal loads from one state to the next or, if there are none, the forbidden ones."""
        layout, sailing = self.layout, self._sailing_between(source, target)
        counts, delta = layout.counts(source), layout.banks(target) - layout.banks(source)
        loads = [
            load
            for load in sailing.table.by_delta.get(delta, ())
            if choices(layout, load, counts) and self._passes(source, sailing, load)
        ]
        if not loads:
            forbidden = self._table(sailing.route, sailing.crossing, binding=0).by_delta[delta]
            loads = [load for load in forbidden if choices(layout, load, counts)]
        return sailing.route, loads

    def ways(self, source: State, target: State) -> int:
        if not self.layout.has_choices:
            return 1
        _, loads = self._loads_between(source, target)
        counts = self.layout.counts(source)
        return sum(choices(self.layout, load, counts) for load in loads)

    def lineups(self, state: State) -> Iterator[naming.Lineup]:
        return naming.lineups(self.layout, state)

    def steps(self, source: State, target: State, lineup: naming.Lineup) -> Iterator[Step]:
        route, loads = self._loads_between(source, target)
        for load in sorted(loads, key=naming.rank):
            for names, earlier in naming.named_loads(self.layout, lineup, naming.undone(load)):
                yield Step(self._trip(route, names), load.weight, earlier)

    def rank(self, source: State, target: State) -> Any:
        route, loads = self._loads_between(source, target)
        return route.origin, min(map(naming.rank, loads))

    def trip_to(self, position: Position, target: State) -> Trip:
        route, loads = self._loads_between(self.state_of(position), target)
        _, lineup = naming.merged(self.layout, position)
        names, _ = next(naming.named_loads(self.layout, lineup, loads[0].parts))
        return self._trip(route, names)

    def _trip(self, route: Route, names: tuple[str, ...]) -> Trip:
        places = self.puzzle.places
        return Trip(places[route.origin], places[route.landing], names, route.boat)

    def between(self, source: State, target: State) -> list[Move]:
        sailing = self._sailing_between(source, target)
        key = sailing.route, sailing.crossing, self.layout.banks(target) - self.layout.banks(source)
        if key not in self._moves_in_words:
            route, (load, *_) = self._loads_between(source, target)  # all have the same words
            origin, landing = self.puzzle.places[route.origin], self.puzzle.places[route.landing]
            words = naming.load_words(self.layout, load.parts)
            self._moves_in_words[key] = [Move(words, load.weight, origin, landing, route.boat)]
        return self._moves_in_words[key]

    def facts(self, state: State) -> dict[str, str]:
        return self._facts(naming.bank_words(self.layout, state), *self.context(state))

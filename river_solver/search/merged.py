"""The merged state space, in which interchangeable travellers are only counted.

Whether a trip is legal splits into questions that are each settled once and remembered. May the
load sail? That is in a table. Are the places safe once it has landed? That depends only on the
banks that it leads to. Does the memory allow it? That depends only on the context and the load.
What is left, the landing before the boat comes and the places that it passes, is judged each time.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from operator import mul
from typing import Any

from river_solver.model.positions import (
    Position,
    Trip,
    start,
    stray_boats,
)
from river_solver.model.puzzle import Puzzle
from river_solver.model.rules import ASHORE

from . import naming
from .bound import bound_for
from .layout import Counts, Layout
from .limits import Meter
from .loads import Load, Route, choices, delta_of
from .river import RiverSpace
from .sailings import Context, Sailing, Sailings
from .space import Move, State, Step, Weight


class MergedSpace(RiverSpace):
    is_merged = True

    def __init__(self, puzzle: Puzzle, meter: Meter, *, merge: bool = True) -> None:
        super().__init__(puzzle, meter)
        self.layout = layout = Layout(puzzle, merge=merge)
        self.judge = layout.judge
        self.sailings = Sailings(layout, meter, self.weight)
        self._reads_loads = bool(
            puzzle.limited_riders
            or puzzle.limited_rowers
            or any(boat.weight_step is not None for boat in puzzle.fleet.values())
        )
        self._astray_heads = [len(names) for names in layout.astray]
        self._moves_in_words: dict[tuple[Route, int, int], list[Move]] = {}
        self._bound = bound_for(layout, self.sailings.least_weight.__getitem__)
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
        loads = len(self.sailings.from_state(self.start)[0].table.loads)
        return loads >= 32 and loads * grid >> len(cohorts) >= 250_000

    # States.

    def state_of(self, position: Position) -> State:
        counts, _ = naming.merged(self.layout, position)
        context = self.sailings.number(Context(position.moorings, position.memory))
        return self.layout.pack(counts, context)

    def remaining(self, state: State) -> int:
        return sum(map(mul, self.layout.counts(state), self._astray_heads))

    def is_goal(self, state: State) -> bool:
        if state & self.layout.astray_mask:
            return False
        return not stray_boats(self.puzzle, self.sailings.context(state).moorings)

    def bound(self, state: State) -> Weight:
        counts = self.layout.counts(state)
        waiting = sum(map(mul, counts, self._astray_heads))
        return self._bound(counts, waiting, self.sailings.context(state).moorings)

    # Moves.

    def moves(self, state: State) -> dict[State, Weight]:
        counts, banks = self.layout.counts(state), self.layout.banks(state)
        moves: dict[State, Weight] = {}
        for sailing in self.sailings.from_state(state):
            if not self._is_safe_at(sailing.route.landing, counts, sailing.landing_binding):
                continue
            loads, safe = sailing.table.available(counts), sailing.lands_safely
            scanned = len(sailing.table.loads) // 32
            self.meter.charge((1 + len(loads) + scanned) * (1 + len(counts) // 64))
            if sailing.route.passed:
                loads = [load for load in loads if self._passes(state, sailing, load)]
            if self._reads_loads:
                loads = [load for load in loads if safe[banks + load.delta]]
                targets = self.sailings.targets(state, sailing, loads)
                moves |= {to: load.weight for to, load in targets}
            else:  # the usual case, and the search's inner loop
                base = banks + sailing.next_context
                moves |= {to: weight for delta, weight, _ in loads if safe[to := base + delta]}
        return moves

    def refusals(self, state: State) -> Iterator[State]:
        counts, allowed = self.layout.counts(state), self.moves(state)
        for sailing in self.sailings.from_state(state):
            table = self.sailings.table(sailing.route, sailing.crossing, binding=0)
            for target, _ in self.sailings.targets(state, sailing, table.available(counts)):
                if target not in allowed:
                    yield target

    def danger(self, source: State, target: State) -> str | None:
        sailing = self._sailing_between(source, target)
        if sailing.lands_safely[target]:
            return None
        arrival = self.puzzle.places[sailing.route.landing]
        return self._danger(naming.banks_of(self.layout, target), arrival, sailing.crossing)

    def _is_safe_at(self, place: int, counts: Counts, binding: int) -> bool:
        if not binding:
            return True
        return self.judge.safe(sum(map(mul, counts, self.layout.tallies[place])), binding)

    def _passes(self, state: State, sailing: Sailing, load: Load) -> bool:
        for stop, place in enumerate(sailing.route.passed):
            counts = self.layout.counts(state + delta_of(load.parts, stop))
            binding = self.judge.binding(ASHORE, place, sailing.crossing)
            if not self._is_safe_at(place, counts, binding):
                return False
        return True

    # Putting names to what the engine finds.

    def _sailing_between(self, source: State, target: State) -> Sailing:
        moorings = self.sailings.context(target).moorings
        for sailing in self.sailings.from_state(source):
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
            table = self.sailings.table(sailing.route, sailing.crossing, binding=0)
            loads = [load for load in table.by_delta[delta] if choices(layout, load, counts)]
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
        way = self.puzzle.places[route.origin], self.puzzle.places[route.landing]
        return list(self.puzzle.passed).index(way), min(map(naming.rank, loads))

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
        return self._facts(naming.bank_words(self.layout, state), *self.sailings.context(state))

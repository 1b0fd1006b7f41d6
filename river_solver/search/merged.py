"""The merged state space, in which interchangeable travellers are only counted.

Whether a trip is legal splits into questions that are each settled once and remembered. May the
load sail? That is in a table. Are the places safe once it has landed? That depends only on the
banks that it leads to. Does the memory allow it? That depends only on the context and the load.
What is left, the landing before the boat comes and the places that it passes, is judged each time.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, lcm, prod
from operator import mul
from typing import Any

from river_solver.model.plans import Plan, replayed
from river_solver.model.positions import Position, Trip, afloat, start, stray_boats
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_start
from river_solver.model.rules import ASHORE
from river_solver.model.values import exact

from . import naming
from .bound import bound_for
from .engine import Search
from .layout import Counts, Layout
from .limits import Meter
from .loads import Load, Route, choices, delta_of
from .sailings import Context, Sailing, Sailings
from .space import Move, Space, State, Step, Weight

MORE_THAN_ANY_PLAN = 1 << 40  # crossings


def explore(space: Space, slack: Weight = 0) -> Search:
    """Search from the start, a layer at a time where that is quicker."""
    if not slack and isinstance(space, MergedSpace) and space.is_wide:
        from .wide import LayeredSearch  # numpy takes longer to import than most searches

        return LayeredSearch(space, space.start)
    return Search(space, space.start, slack)


class MergedSpace(Space):
    is_merged = True

    def __init__(self, puzzle: Puzzle, meter: Meter, *, merge: bool = True) -> None:
        self.puzzle, self.meter, self.deadline = puzzle, meter, puzzle.deadline
        self.is_doomed = check_start(puzzle) is not None
        # With one boat and no memory, a trip is legal if its load, the places that it passes and
        # the states at its two ends are safe. Only these keys make that depend on its direction.
        self.reversible = not (
            puzzle.has_memory
            or puzzle.one_way
            or puzzle.boat_count > 1
            or any(rule.at and "boat" in rule.scope for rule in puzzle.rules)
            or any(line.from_ or line.to for line in puzzle.costs)
        )
        time_scale = puzzle.scale if puzzle.objective == "time" else 1
        self._parts = lcm(time_scale, *(exact(line.cost).denominator for line in puzzle.costs))
        # With the objective "cost", a weight holds the cost above and counts crossings below, so
        # the lightest plan is the cheapest and then the shortest, and no trip weighs nothing.
        self._tick = MORE_THAN_ANY_PLAN if puzzle.objective == "cost" else 1
        self.layout = layout = Layout(puzzle, meter, merge=merge)
        self.judge = layout.judge
        self.sailings = Sailings(layout, meter, self.weight)
        self._reads_loads = bool(
            puzzle.limited_riders
            or puzzle.limited_rowers
            or any(boat.weight_step is not None for boat in puzzle.fleet.values())
        )
        self._astray_heads = [len(names) for names in layout.astray]
        self._moves_in_words: dict[tuple[Route, int, int], list[Move]] = {}
        self._bound = bound_for(layout, self.sailings.least_weight)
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

    # Weights, which are whole numbers.

    def weight(self, cost: int | Fraction) -> int:
        """What a trip of this cost weighs."""
        weight = int(cost * self._parts) * self._tick
        return weight + 1 if self.puzzle.objective == "cost" else weight

    def cost(self, weight: Weight) -> int | Fraction:
        parts = weight // self._tick
        return parts if self._parts == 1 else Fraction(parts, self._parts)

    def heaviest(self, cost: int | Fraction) -> int:
        return (floor(cost * self._parts) + 1) * self._tick - 1

    # States.

    def state_of(self, position: Position) -> State:
        counts, _ = naming.merged(self.layout, position)
        context = self.sailings.number(Context(position.moorings, position.memory))
        return self.layout.pack(counts, context)

    def position_of(self, state: State) -> dict[str, Any]:
        self.meter.charge(sum(cohort.size for cohort in self.layout.cohorts))
        banks = zip(self.puzzle.places, map(dict, naming.groups(self.layout, state)), strict=True)
        boats = afloat(self.puzzle, self.sailings.context(state).moorings)
        return {"banks": dict(banks), "boats": boats}

    def remaining(self, state: State) -> int:
        """How many travellers are not at their goal."""
        return sum(map(mul, self.layout.counts(state), self._astray_heads))

    def is_goal(self, state: State) -> bool:
        if state & self.layout.astray_mask:
            return False
        self.meter.charge(self.puzzle.boat_count)
        return not stray_boats(self.puzzle, self.sailings.context(state).moorings)

    def bound(self, state: State) -> Weight:
        self.meter.charge(2 * len(counts := self.layout.counts(state)))
        return self._bound(counts, self.remaining(state), self.sailings.context(state).moorings)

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
        """Where the trips would lead that the boat could make and that a rule forbids."""
        counts, allowed = self.layout.counts(state), self.moves(state)
        for sailing in self.sailings.from_state(state):
            table = self.sailings.table(sailing.route, sailing.crossing, binding=0)
            for target, _ in self.sailings.targets(state, sailing, table.available(counts)):
                if target not in allowed:
                    yield target

    def danger(self, source: State, target: State) -> str | None:
        """What is wrong with the state that a trip leads to, if anything."""
        sailing = self._sailing_between(source, target)
        if sailing.lands_safely[target]:
            return None
        return naming.danger_words(self.layout, target, sailing.route.landing, sailing.crossing)

    def _is_safe_at(self, place: int, counts: Counts, binding: int) -> bool:
        if not binding:
            return True
        self.meter.charge(self.sailings.state_effort)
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
        """A trip from a position to a state next to it: a legal one, if there is any."""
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

    def node(self, state: State) -> tuple[str, dict[str, str]]:
        self.meter.charge(self.sailings.state_effort)
        words = naming.state_words(self.layout, state, *self.sailings.context(state))
        return words["label"], words

    def plan(self, actions: Sequence[Trip]) -> Plan:
        return replayed(self.puzzle, actions)

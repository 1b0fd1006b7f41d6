"""The merged state space: states as integers, and loads as numbers to add to them.

A *slot* is one way for a unit of a cohort to stand, such as "husband left, wife right". A state
counts the units in each slot, in bit fields above the boat's place:

    | ... | slot 2 | slot 1 | slot 0 | boat (3 bits) |

A trip takes units from some slots to others, so it adds the same integer whatever the state.

Whether a trip is legal splits into three questions. Is the load allowed? That is settled once,
in a table. Is the new state safe? That depends on the state alone. Are the places passed safe?
None of the three depends on direction, so every trip can be undone and the graph is undirected.
Rules with a memory would take further fields of the state, and would end that.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, compress, product
from math import comb, floor
from operator import mul
from typing import NamedTuple

from river_solver.errors import Number, TooLargeError, exact, plain
from river_solver.model.puzzle import ANYWHERE, Puzzle

from .judge import Judge
from .limits import Limits
from .symmetry import cohorts, regrouped

State = int
Counts = Sequence[int]
"""A state unpacked: the units in each slot."""

BOAT_BITS = 3
BOAT = (1 << BOAT_BITS) - 1
MOST_SLOTS = 4096  # of one cohort


class Slot(NamedTuple):
    cohort: int
    places: tuple[int, ...]
    """Where each member of the unit stands."""


class Boarding(NamedTuple):
    """Some members of one unit get into the boat, which takes the unit to another slot."""

    slot: int
    members: tuple[int, ...]
    target: int
    weight: int
    cost: int
    rows: bool
    tally: int
    deltas: tuple[int, ...]
    """The change to the state at each place passed, and last at the landing."""


Parts = tuple[tuple[Boarding, int], ...]
"""Ways of boarding, each with the number of units that do so."""


class Load(NamedTuple):
    delta: int
    cost: int
    parts: Parts
    passing: tuple[tuple[int, int], ...]
    """For each place passed: the place, and what would be added to land there."""


class Table:
    """Loads that can leave one place, with a quick way to pick those whose riders are there."""

    def __init__(self, loads: list[Load]) -> None:
        self.loads = loads
        self.needs: dict[int, dict[int, int]] = {}
        for index, load in enumerate(loads):
            for boarding, units in load.parts:
                needs = self.needs.setdefault(boarding.slot, {})
                needs[index] = needs.get(index, 0) + units
        self.most = [(slot, max(needs.values())) for slot, needs in self.needs.items()]
        self.met_by = lru_cache(1024)(self._met_by)

    def _met_by(self, slot: int, units: int) -> int:
        """A byte a load: 1 if so many units in this slot are enough for it."""
        flags = bytearray(b"\1") * len(self.loads)
        for index, need in self.needs[slot].items():
            if need > units:
                flags[index] = 0
        return int.from_bytes(flags)

    def available(self, counts: Counts) -> list[Load]:
        flags = -1
        for slot, most in self.most:
            if counts[slot] < most:
                flags &= self.met_by(slot, counts[slot])
        if flags < 0:
            return self.loads
        return list(compress(self.loads, flags.to_bytes(len(self.loads))))


class Space:
    def __init__(self, puzzle: Puzzle, limits: Limits, *, merge: bool = True) -> None:
        self.puzzle, self.limits = puzzle, limits
        rules = regrouped(puzzle)
        self.judge = Judge(puzzle, rules)
        self.cohorts = cohorts(puzzle, rules, merge=merge)
        self.places = range(len(puzzle.places))
        self.slots: list[Slot] = []
        self.fields: list[tuple[int, int]] = []  # the shift and the mask of each slot
        self._lay_out()
        self.slot_index = {slot: index for index, slot in enumerate(self.slots)}
        self.tallies = [[self._tally(slot, place) for slot in self.slots] for place in self.places]
        self.astray = [self._astray(slot) for slot in self.slots]
        self.timed = puzzle.objective == "time"
        self.unit = puzzle.scale if self.timed else 1
        """Costs are whole numbers, in this many parts of the puzzle's own unit."""
        self._astray_heads = [len(names) for names in self.astray]
        self.judging_effort = 10 + len(self.slots) + 4 * len(rules)
        """The work of unpacking and judging a new state, in trips tried."""
        self._tables: dict[tuple[int, bool], Table] = {}
        self.start = self._start()

    def _lay_out(self) -> None:
        shift = BOAT_BITS
        for index, cohort in enumerate(self.cohorts):
            unit, width = cohort.units[0], cohort.size.bit_length()
            if len(self.places) ** len(unit) > MOST_SLOTS:
                raise TooLargeError(
                    f"{len(unit)} travellers are tied to {unit[0]} as partners, and can stand in "
                    f"more than {MOST_SLOTS:,} ways; name them in rules instead"
                )
            for places in product(self.places, repeat=len(unit)):
                self.slots.append(Slot(index, places))
                self.fields.append((shift, (1 << width) - 1))
                shift += width

    def members(self, slot: Slot) -> tuple[str, ...]:
        """The unit that stands for all of a slot's cohort."""
        return self.cohorts[slot.cohort].units[0]

    def _tally(self, slot: Slot, place: int) -> int:
        here = compress(self.members(slot), [at == place for at in slot.places])
        return self.judge.tally(frozenset(here))

    def _astray(self, slot: Slot) -> list[str]:
        puzzle = self.puzzle
        return [
            name
            for name, at in zip(self.members(slot), slot.places, strict=True)
            if puzzle.goal_of(puzzle.by_name[name]) not in (puzzle.places[at], ANYWHERE)
        ]

    def time(self, name: str) -> int:
        """The least that a trip with this traveller costs."""
        return int(self.puzzle.by_name[name].number("time") * self.unit) if self.timed else 1

    def _start(self) -> State:
        puzzle, counts = self.puzzle, [0] * len(self.slots)
        for index, cohort in enumerate(self.cohorts):
            starts = (puzzle.start_of(puzzle.by_name[name]) for name in cohort.units[0])
            slot = Slot(index, tuple(map(puzzle.places.index, starts)))
            counts[self.slot_index[slot]] = cohort.size
        return self.pack(counts, puzzle.places.index(puzzle.boat_start))

    def whole(self, cost: Number) -> int:
        """A cost in the search's units, rounded down."""
        return floor(exact(cost) * self.unit)

    def real(self, cost: int) -> Number:
        return plain(Fraction(cost, self.unit))

    # States.

    def pack(self, counts: Counts, boat: int) -> State:
        return boat + sum(n << shift for n, (shift, _) in zip(counts, self.fields, strict=True))

    def counts(self, state: State) -> Counts:
        return [state >> shift & mask for shift, mask in self.fields]

    def is_safe(self, state: State, counts: Counts) -> bool:
        if self.judge.rules:
            for place, tallies in enumerate(self.tallies):
                scope = "arrival" if place == state & BOAT else "banks"
                if not self.judge.safe(sum(map(mul, counts, tallies)), scope):
                    return False
        return True

    def remaining(self, counts: Counts) -> int:
        """How many travellers are not at their goal."""
        return sum(map(mul, counts, self._astray_heads))

    def is_goal(self, state: State, counts: Counts) -> bool:
        moored = self.puzzle.boat.goal in (self.puzzle.places[state & BOAT], ANYWHERE)
        return moored and not self.remaining(counts)

    # Loads.

    def loads(self, state: State, counts: Counts) -> list[Load]:
        """The loads that can sail from a state. Their new states may yet be unsafe."""
        loads = self.table(state & BOAT).available(counts)
        if len(self.places) == 2:
            return loads
        return [load for load in loads if not load.passing or self._passes(state, load)]

    def _passes(self, state: State, load: Load) -> bool:
        for place, delta in load.passing:
            packed = sum(map(mul, self.counts(state + delta), self.tallies[place]))
            if not self.judge.safe(packed, "passing"):
                return False
        return True

    def effort(self, state: State, loads: list[Load]) -> int:
        """The work of expanding a state, in trips tried. Wide states and tables cost more."""
        scanned = len(self.table(state & BOAT).loads) // 32
        return (1 + len(loads) + scanned) * (1 + len(self.slots) // 64)

    def ways(self, load: Load, counts: Counts) -> int:
        """The number of loads of named travellers that a merged load stands for."""
        ways, taken = 1, dict[int, int]()
        for boarding, units in load.parts:
            slot = boarding.slot
            if self.cohorts[self.slots[slot].cohort].has_choices:
                ways *= comb(counts[slot] - taken.get(slot, 0), units)
                taken[slot] = taken.get(slot, 0) + units
        return ways

    def table(self, origin: int, *, safe_only: bool = True) -> Table:
        if (origin, safe_only) not in self._tables:
            names = self.puzzle.places
            loads = [
                load
                for (source, landing), passed in self.puzzle.passed.items()
                if source == names[origin]
                for load in self._fill(origin, [*map(names.index, (*passed, landing))], safe_only)
            ]
            self._tables[origin, safe_only] = Table(loads)
        return self._tables[origin, safe_only]

    def _boardings(self, origin: int, stops: list[int]) -> Iterator[Boarding]:
        puzzle = self.puzzle
        for index, slot in enumerate(self.slots):
            here = [member for member, at in enumerate(slot.places) if at == origin]
            for size in range(1, min(len(here), puzzle.boat.capacity or len(here)) + 1):
                for members in combinations(here, size):
                    names = [self.members(slot)[member] for member in members]
                    targets = [self._moved(slot, members, stop) for stop in stops]
                    leave = 1 << self.fields[index][0]
                    yield Boarding(
                        index,
                        members,
                        targets[-1],
                        weight=int(puzzle.total(dict.fromkeys(names, 1), "weight") * puzzle.scale),
                        cost=max(map(self.time, names)),
                        rows=not puzzle.rowers.isdisjoint(names),
                        tally=self.judge.tally(frozenset(names)),
                        deltas=tuple((1 << self.fields[slot][0]) - leave for slot in targets),
                    )

    def _moved(self, slot: Slot, members: tuple[int, ...], place: int) -> int:
        places = tuple(place if m in members else at for m, at in enumerate(slot.places))
        return self.slot_index[Slot(slot.cohort, places)]

    def _fill(self, origin: int, stops: list[int], safe_only: bool) -> Iterator[Load]:
        """Every way to fill the boat for one route, each built up from a smaller one."""
        boat = self.puzzle.boat
        options: list[Boarding] = []
        for option in self._boardings(origin, stops):
            options.append(option)
            self.limits.check_loads(len(options))
        seats, bears = boat.capacity or self.puzzle.size, float("inf")
        if boat.weight_limit is not None:
            bears = floor(exact(boat.weight_limit) * self.puzzle.scale)
            options.sort(key=lambda option: option.weight)
        homes = [self.slots[option.slot].cohort for option in options]
        # A load so far: the next option to try, its parts, its heads and its weight.
        stack: list[tuple[int, Parts, int, int]] = [(0, (), 0, 0)]
        made = []
        while stack:
            first, parts, heads, weight = stack.pop()
            made.append((parts, heads))
            self.limits.check_loads(len(made) + len(stack) - 1)
            for at in range(first, len(options) if heads < seats else 0):
                option = options[at]
                if weight + option.weight > bears:
                    break
                used = sum(n for part, n in parts if self.slots[part.slot].cohort == homes[at])
                for n in range(1, self.cohorts[homes[at]].size - used + 1):
                    aboard, laden = heads + n * len(option.members), weight + n * option.weight
                    if aboard > seats or laden > bears:
                        break
                    stack.append((at + 1, (*parts, (option, n)), aboard, laden))
        for parts, heads in made:
            if heads < boat.min_crew or not any(part.rows for part, _ in parts):
                continue
            if safe_only and not self.judge.safe(sum(part.tally * n for part, n in parts), "boat"):
                continue
            *passing, (_, delta) = [
                (stop, stop - origin + sum(part.deltas[at] * n for part, n in parts))
                for at, stop in enumerate(stops)
            ]
            yield Load(delta, max(part.cost for part, _ in parts), parts, tuple(passing))

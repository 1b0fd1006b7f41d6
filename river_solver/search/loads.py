"""The merged ways to fill a boat, worked out once for each route."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations, compress
from math import comb, floor, inf
from typing import NamedTuple

from river_solver.model.values import exact

from .layout import Counts, Layout, Slot
from .limits import Meter

FILLING_EFFORT = 30  # making and tabling a load costs as much as trying this many trips


class Route(NamedTuple):
    """One boat's way from one place to another. Places are given by their index."""

    boat: str | None
    origin: int
    passed: tuple[int, ...]
    landing: int


class Boarding(NamedTuple):
    """Some members of one unit get into the boat, which takes the unit to another slot."""

    slot: int
    members: tuple[int, ...]
    target: int
    names: tuple[str, ...]
    """Those members of the cohort's first unit, who stand for the rest."""
    burden: int
    """What they weigh, times ``puzzle.scale``, if the boat cares."""
    rows: bool
    tally: int
    deltas: tuple[int, ...]
    """The change to the state at each place passed, and last at the landing."""


Parts = tuple[tuple[Boarding, int], ...]
"""Ways of boarding, each with the number of units that do so."""


class Load(NamedTuple):
    delta: int
    """What the trip adds to the banks of a state."""
    weight: int
    """The trip's weight in the graph."""
    parts: Parts


def delta_of(parts: Parts, stop: int = -1) -> int:
    """What would be added to a state to land at one of a route's stops, by default the last."""
    return sum(part.deltas[stop] * units for part, units in parts)


def riders(parts: Parts) -> Counter[str]:
    """A load as a group, in which each cohort's first unit stands for the rest."""
    group: Counter[str] = Counter()
    for part, units in parts:
        for name in part.names:
            group[name] += units
    return group


def choices(layout: Layout, load: Load, counts: Counts) -> int:
    """The number of loads of named travellers that a merged load stands for in some state."""
    ways, left = 1, list(counts)
    for part, units in load.parts:
        if layout.cohorts[layout.slots[part.slot].cohort].has_choices:
            ways *= comb(left[part.slot], units)
        left[part.slot] -= units
        if left[part.slot] < 0:
            return 0
    return ways


class Table:
    """Loads for one route, with a quick way to pick those whose riders are there."""

    def __init__(self, loads: list[Load]) -> None:
        self.loads = loads
        self._needs: dict[int, dict[int, int]] = {}  # by slot, the units that each load takes
        for index, load in enumerate(loads):
            for part, units in load.parts:
                needs = self._needs.setdefault(part.slot, {})
                needs[index] = needs.get(index, 0) + units
        self._most = [(slot, max(needs.values())) for slot, needs in self._needs.items()]
        self._met_by = lru_cache(1024)(self._flags)

    def _flags(self, slot: int, units: int) -> int:
        """A byte a load: 1 if so many units in this slot are enough for it."""
        flags = bytearray(b"\1") * len(self.loads)
        for index, need in self._needs[slot].items():
            if need > units:
                flags[index] = 0
        return int.from_bytes(flags)

    def available(self, counts: Counts) -> list[Load]:
        flags = -1
        for slot, most in self._most:
            if counts[slot] < most:
                flags &= self._met_by(slot, counts[slot])
        if flags < 0:
            return self.loads
        return list(compress(self.loads, flags.to_bytes(len(self.loads))))

    @cached_property
    def by_delta(self) -> dict[int, list[Load]]:
        """Several loads can have one effect: a couple, or a husband and another's wife."""
        loads: dict[int, list[Load]] = {}
        for load in self.loads:
            loads.setdefault(load.delta, []).append(load)
        return loads


def fillings(layout: Layout, route: Route, meter: Meter) -> list[Parts]:
    """Every load that the boat can take and that can row it. No rule is consulted."""
    puzzle, boat = layout.puzzle, layout.puzzle.fleet[route.boat]
    options: list[Boarding] = []
    for option in _boardings(layout, route):
        options.append(option)
        meter.limits.check_loads(len(options))
    options.sort(key=lambda option: option.burden)
    seats = boat.capacity or puzzle.size
    bears = inf if boat.weight_limit is None else floor(exact(boat.weight_limit) * puzzle.scale)
    homes = [layout.slots[option.slot].cohort for option in options]
    # Each load is built up from a smaller one: the next option to try, its parts, heads and burden.
    stack: list[tuple[int, Parts, int, int]] = [(0, (), 0, 0)]
    loads, made = [], 0
    while stack:
        first, parts, heads, burden = stack.pop()
        meter.limits.check_loads(made + len(stack))
        made += 1
        if heads >= boat.min_crew and any(part.rows for part, _ in parts):
            loads.append(parts)
        for at in range(first, len(options) if heads < seats else 0):
            option = options[at]
            if burden + option.burden > bears:
                break
            used = sum(n for part, n in parts if layout.slots[part.slot].cohort == homes[at])
            for n in range(1, layout.cohorts[homes[at]].size - used + 1):
                aboard, laden = heads + n * len(option.members), burden + n * option.burden
                if aboard > seats or laden > bears:
                    break
                stack.append((at + 1, (*parts, (option, n)), aboard, laden))
    meter.charge((len(options) + made) * FILLING_EFFORT)
    return loads


def _boardings(layout: Layout, route: Route) -> Iterator[Boarding]:
    puzzle, boat = layout.puzzle, layout.puzzle.fleet[route.boat]
    stops = (*route.passed, route.landing)
    for index, slot in enumerate(layout.slots):
        here = [member for member, at in enumerate(slot.places) if at == route.origin]
        for size in range(1, min(len(here), boat.capacity or len(here)) + 1):
            for members in combinations(here, size):
                names = tuple(layout.members(slot)[member] for member in members)
                targets = [layout.slot_index[_moved(slot, members, stop)] for stop in stops]
                leave = 1 << layout.fields[index][0]
                burden = 0
                if boat.weight_limit is not None:
                    burden = int(puzzle.total(dict.fromkeys(names, 1), "weight") * puzzle.scale)
                yield Boarding(
                    index,
                    members,
                    targets[-1],
                    names,
                    burden,
                    rows=not puzzle.rowers_of(route.boat).isdisjoint(names),
                    tally=layout.judge.tally[frozenset(names)],
                    deltas=tuple((1 << layout.fields[slot][0]) - leave for slot in targets),
                )


def _moved(slot: Slot, members: tuple[int, ...], place: int) -> Slot:
    places = tuple(place if member in members else at for member, at in enumerate(slot.places))
    return Slot(slot.cohort, places)

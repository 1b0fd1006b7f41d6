"""From merged states and loads back to named travellers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from river_solver.model.positions import Position

from .layout import Counts, Layout, Slot
from .listing import sequences
from .loads import Boarding, Load, Parts
from .space import State

Lineup = tuple[frozenset[int], ...]
"""Which units stand in each slot. A counted kind has none to tell apart, and leaves it empty."""


def lineups(layout: Layout, state: State) -> Iterator[Lineup]:
    """Every arrangement of named units that a merged state stands for."""
    counts = layout.counts(state)
    filled = [at for at, n in enumerate(counts) if n and _is_named(layout, at)]

    def choices(chosen: list[frozenset[int]]) -> Iterator[frozenset[int]]:
        cohort = layout.slots[filled[len(chosen)]].cohort
        free = set(range(len(layout.cohorts[cohort].units)))
        for slot, units in zip(filled, chosen, strict=False):
            if layout.slots[slot].cohort == cohort:
                free -= units
        return map(frozenset, combinations(sorted(free), counts[filled[len(chosen)]]))

    for chosen in sequences(choices, lambda chosen: len(chosen) == len(filled)):
        by_slot = dict(zip(filled, chosen, strict=True))
        yield tuple(by_slot.get(slot, frozenset()) for slot in range(len(counts)))


@lru_cache(1024)
def undone(load: Load) -> Parts:
    """A load's parts as they would go back. Plans are named from their end, so they need these."""
    parts = [(part._replace(slot=part.target, target=part.slot), n) for part, n in load.parts]
    return tuple(sorted(parts, key=lambda pair: _part_rank(pair[0])))


def rank(load: Load) -> list[list[int]]:
    """A sort key that puts first the loads with the heaviest, and then the last-named, aboard.

    It settles which of several best plans is shown, and so which one ``generate`` stores.
    """
    return [[-number for number in (*_part_rank(part), n)] for part, n in undone(load)]


def _part_rank(part: Boarding) -> tuple[int, ...]:
    return part.burden, part.slot, len(part.members), *part.members


def named_loads(
    layout: Layout, lineup: Lineup, parts: Parts
) -> Iterator[tuple[tuple[str, ...], Lineup]]:
    """Every set of names that a merged load stands for, with the lineup that it leaves."""

    def choices(chosen: list[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
        boarding, number = parts[len(chosen)]
        if not _is_named(layout, boarding.slot):
            return iter([(0,) * number])
        free = lineup[boarding.slot]
        for (earlier, _), units in zip(parts, chosen, strict=False):
            if earlier.slot == boarding.slot:
                free = free.difference(units)
        # Plans are built from their end, so taking the last first makes H1 cross before H2.
        return combinations(sorted(free, reverse=True), number)

    for chosen in sequences(choices, lambda chosen: len(chosen) == len(parts)):
        after, names = list(lineup), list[str]()
        for (boarding, _), units in zip(parts, chosen, strict=True):
            cohort = layout.cohorts[layout.slots[boarding.slot].cohort]
            names += [cohort.units[unit][member] for unit in units for member in boarding.members]
            if _is_named(layout, boarding.slot):
                after[boarding.slot] = after[boarding.slot].difference(units)
                after[boarding.target] = after[boarding.target].union(units)
        yield tuple(layout.puzzle.in_order(names)), tuple(after)


def _is_named(layout: Layout, slot: int) -> bool:
    cohort = layout.cohorts[layout.slots[slot].cohort]
    return cohort.size == len(cohort.units)


def merged(layout: Layout, position: Position) -> tuple[Counts, Lineup]:
    """A position as the search sees it."""
    places = layout.puzzle.places
    where = {name: at for at, place in enumerate(places) for name in position.banks[place]}
    counts, lineup = [0] * len(layout.slots), [set[int]() for _ in layout.slots]
    for index, cohort in enumerate(layout.cohorts):
        if cohort.size > len(cohort.units):
            for at, place in enumerate(places):
                number = position.banks[place].get(cohort.units[0][0], 0)
                counts[layout.slot_index[Slot(index, (at,))]] = number
            continue
        for number, unit in enumerate(cohort.units):
            slot = layout.slot_index[Slot(index, tuple(where[name] for name in unit))]
            counts[slot] += 1
            lineup[slot].add(number)
    return counts, tuple(map(frozenset, lineup))

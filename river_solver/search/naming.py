"""From merged states and loads back to named travellers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import TypeVar

from river_solver.model.plans import Position, Trip
from solver_common.words import counted

from .space import BOAT, Load, Slot, Space, State

T = TypeVar("T")
BOAT_MARK = "(boat)"

Lineup = tuple[frozenset[int], ...]
"""Which units stand in each slot. A counted kind has none to tell apart, and leaves it empty."""


def lineups(space: Space, state: State) -> Iterator[Lineup]:
    """Every arrangement of named units that a merged state stands for."""
    counts = space.counts(state)
    filled = [at for at, n in enumerate(counts) if n and _is_named(space, at)]

    def choices(chosen: list[frozenset[int]]) -> Iterator[frozenset[int]]:
        cohort = space.slots[filled[len(chosen)]].cohort
        free = set(range(len(space.cohorts[cohort].units)))
        for slot, units in zip(filled, chosen, strict=False):
            if space.slots[slot].cohort == cohort:
                free -= units
        return map(frozenset, combinations(sorted(free), counts[filled[len(chosen)]]))

    for chosen in _sequences(len(filled), choices):
        by_slot = dict(zip(filled, chosen, strict=True))
        yield tuple(by_slot.get(slot, frozenset()) for slot in range(len(counts)))


def named_loads(
    space: Space, lineup: Lineup, load: Load
) -> Iterator[tuple[tuple[str, ...], Lineup]]:
    """Every set of names that a merged load stands for, with the lineup that it leaves."""

    def choices(chosen: list[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
        boarding, number = load.parts[len(chosen)]
        if not _is_named(space, boarding.slot):
            return iter([(0,) * number])
        free = lineup[boarding.slot]
        for (earlier, _), units in zip(load.parts, chosen, strict=False):
            if earlier.slot == boarding.slot:
                free = free.difference(units)
        # Plans are built from their end, so taking the last first makes H1 cross before H2.
        return combinations(sorted(free, reverse=True), number)

    for chosen in _sequences(len(load.parts), choices):
        after, names = list(lineup), list[str]()
        for (boarding, _), units in zip(load.parts, chosen, strict=True):
            cohort = space.cohorts[space.slots[boarding.slot].cohort]
            names += [cohort.units[unit][member] for unit in units for member in boarding.members]
            if _is_named(space, boarding.slot):
                after[boarding.slot] = after[boarding.slot].difference(units)
                after[boarding.target] = after[boarding.target].union(units)
        yield tuple(space.puzzle.in_order(names)), tuple(after)


def _is_named(space: Space, slot: int) -> bool:
    cohort = space.cohorts[space.slots[slot].cohort]
    return cohort.size == len(cohort.units)


def _sequences(length: int, choices: Callable[[list[T]], Iterator[T]]) -> Iterator[list[T]]:
    """A lazy product in which each choice may depend on those before it."""
    chosen: list[T] = []
    if not length:
        yield chosen
        return
    stack = [choices(chosen)]
    while stack:
        del chosen[len(stack) - 1 :]
        for choice in stack[-1]:
            chosen.append(choice)
            if len(chosen) == length:
                yield chosen
            else:
                stack.append(choices(chosen))
            break
        else:
            stack.pop()


def merged(space: Space, position: Position) -> tuple[State, Lineup]:
    """A position as the search sees it."""
    places = space.puzzle.places
    where = {name: at for at, place in enumerate(places) for name in position.banks[place]}
    counts, lineup = [0] * len(space.slots), [set[int]() for _ in space.slots]
    for index, cohort in enumerate(space.cohorts):
        if cohort.size > len(cohort.units):
            for at, place in enumerate(places):
                number = position.banks[place].get(cohort.units[0][0], 0)
                counts[space.slot_index[Slot(index, (at,))]] = number
            continue
        for number, unit in enumerate(cohort.units):
            slot = space.slot_index[Slot(index, tuple(where[name] for name in unit))]
            counts[slot] += 1
            lineup[slot].add(number)
    return space.pack(counts, places.index(position.boat)), tuple(map(frozenset, lineup))


def named_trip(space: Space, position: Position, load: Load) -> Trip:
    """One trip from a position that a merged load stands for."""
    state, lineup = merged(space, position)
    names, _ = next(named_loads(space, lineup, load))
    return Trip(position.boat, space.puzzle.places[state + load.delta & BOAT], names)


def state_words(space: Space, state: State) -> str:
    """One of the positions that a merged state stands for: ``wolf, corn | farmer, hen (boat)``."""
    runs: list[dict[tuple[int, int], list[range]]] = [{} for _ in space.places]
    dealt: Counter[int] = Counter()
    for slot, number in zip(space.slots, space.counts(state), strict=True):
        first = dealt[slot.cohort]
        dealt[slot.cohort] += number
        for member, place in enumerate(slot.places if number else ()):
            spans = runs[place].setdefault((slot.cohort, member), [])
            joins = spans and spans[-1].stop == first
            spans.append(range(spans.pop().start if joins else first, first + number))
    banks = [
        ", ".join(_span_words(space, *role, span) for role in sorted(bank) for span in bank[role])
        for bank in runs
    ]
    banks[state & BOAT] = f"{banks[state & BOAT]} {BOAT_MARK}".lstrip()
    return " | ".join(bank or "-" for bank in banks)


def _span_words(space: Space, cohort: int, member: int, span: range) -> str:
    units, size = space.cohorts[cohort]
    if size > len(units):
        return counted(len(span), units[0][member])
    if len(span) > 3:
        return f"{units[span[0]][member]}..{units[span[-1]][member]}"
    return ", ".join(units[unit][member] for unit in span)


def load_words(space: Space, load: Load) -> str:
    """``farmer, hen``, or ``2 wives`` when it does not matter which."""
    riders: Counter[tuple[int, int]] = Counter()
    for boarding, number in load.parts:
        for member in boarding.members:
            riders[space.slots[boarding.slot].cohort, member] += number
    words = []
    for (cohort, member), number in sorted(riders.items()):
        units = space.cohorts[cohort].units
        kind = space.puzzle.by_name[units[0][member]].kind
        if len(units) == 1:
            words.append(_span_words(space, cohort, member, range(number)))
        elif kind and len(space.puzzle.kinds[kind]) == len(units):
            words.append(counted(number, kind))
        else:
            everyone = _span_words(space, cohort, member, range(len(units)))
            words.append(f"{number} of {everyone.replace(', ', '/')}")
    return ", ".join(words)

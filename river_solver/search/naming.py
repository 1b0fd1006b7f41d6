"""From merged states and loads back to named travellers, and to words."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, cycle, islice

from river_solver.model.clauses import offence
from river_solver.model.memory import Memory, memory_words
from river_solver.model.positions import Moorings, Position, afloat
from river_solver.model.words import landing
from solver_common.words import counted

from .layout import Counts, Layout, Slot
from .listing import sequences
from .loads import Boarding, Load, Parts
from .space import State

Lineup = tuple[tuple[int, ...], ...]
"""The units in each slot, in order. A counted kind has none to tell apart, and leaves it empty."""


def lineups(layout: Layout, state: State) -> Iterator[Lineup]:
    """Every arrangement of named units that a merged state stands for."""
    counts = layout.counts(state)
    filled = [at for at, n in enumerate(counts) if n and _is_named(layout, at)]

    def choices(chosen: list[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
        cohort = layout.slots[filled[len(chosen)]].cohort
        free = set(range(len(layout.cohorts[cohort].units)))
        for slot, units in zip(filled, chosen, strict=False):
            if layout.slots[slot].cohort == cohort:
                free -= set(units)
        return combinations(sorted(free), counts[filled[len(chosen)]])

    for chosen in sequences(choices, lambda chosen: len(chosen) == len(filled)):
        by_slot = dict(zip(filled, chosen, strict=True))
        yield tuple(by_slot.get(slot, ()) for slot in range(len(counts)))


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
        free = set(lineup[boarding.slot])
        for (earlier, _), units in zip(parts, chosen, strict=False):
            if earlier.slot == boarding.slot:
                free -= set(units)
        # Plans are built from their end, so taking the last first makes H1 cross before H2.
        return combinations(sorted(free, reverse=True), number)

    for chosen in sequences(choices, lambda chosen: len(chosen) == len(parts)):
        after, names = list(lineup), list[str]()
        for (boarding, _), units in zip(parts, chosen, strict=True):
            cohort = layout.cohorts[layout.slots[boarding.slot].cohort]
            names += [cohort.units[unit][member] for unit in units for member in boarding.members]
            if _is_named(layout, boarding.slot):
                after[boarding.slot] = tuple(u for u in after[boarding.slot] if u not in units)
                after[boarding.target] = tuple(sorted(after[boarding.target] + units))
        yield tuple(layout.puzzle.in_order(names)), tuple(after)


def _is_named(layout: Layout, slot: int) -> bool:
    cohort = layout.cohorts[layout.slots[slot].cohort]
    return cohort.size == len(cohort.units)


def merged(layout: Layout, position: Position) -> tuple[Counts, Lineup]:
    """A position as the search sees it."""
    places = layout.puzzle.places
    where = {name: at for at, place in enumerate(places) for name in position.banks[place]}
    counts, lineup = [0] * len(layout.slots), [list[int]() for _ in layout.slots]
    for index, cohort in enumerate(layout.cohorts):
        if cohort.size > len(cohort.units):
            for at, place in enumerate(places):
                number = position.banks[place].get(cohort.units[0][0], 0)
                counts[layout.slot_index[Slot(index, (at,))]] = number
            continue
        for number, unit in enumerate(cohort.units):
            slot = layout.slot_index[Slot(index, tuple(where[name] for name in unit))]
            counts[slot] += 1
            lineup[slot].append(number)
    return counts, tuple(map(tuple, lineup))


def state_words(layout: Layout, state: State, moorings: Moorings, memory: Memory) -> dict[str, str]:
    """The label reads ``wolf, corn | farmer, hen (boat)``, with any memory in brackets."""
    lying: dict[str, list[str]] = {place: [] for place in layout.puzzle.places}
    for (name, place), number in Counter(afloat(layout.puzzle, moorings)).items():
        lying[place].append(counted(number, name) if name and number > 1 else name or "boat")
    banks, boats = _bank_words(layout, state), [", ".join(names) for names in lying.values()]
    label = " | ".join(
        f"{bank} ({names})".lstrip() if names else bank or "-"
        for bank, names in zip(banks, boats, strict=True)
    )
    remembered = "; ".join(memory_words(layout.puzzle, memory))
    return {
        "label": f"{label} [{remembered}]" if remembered else label,
        "banks": " | ".join(bank or "-" for bank in banks),
        "boats": " | ".join(names or "-" for names in boats),
        "memory": remembered,
        "boat": moorings[0][0],
    }


def groups(layout: Layout, state: State) -> list[Counter[str]]:
    """Who is at each place, in the lineup that the label describes."""
    banks = [Counter[str]() for _ in layout.places]
    waiting = [cycle(cohort.units) for cohort in layout.cohorts]  # a counted kind has one unit
    for slot, number in zip(layout.slots, layout.counts(state), strict=True):
        for unit in islice(waiting[slot.cohort], number):
            for name, at in zip(unit, slot.places, strict=True):
                banks[at][name] += 1
    return banks


def danger_words(layout: Layout, state: State, arrival: int, crossing: int) -> str | None:
    """How that lineup breaks a rule, after a trip to ``arrival``."""
    puzzle, banks = layout.puzzle, groups(layout, state)
    for at, place in enumerate(puzzle.places):
        for rule in puzzle.rules:
            holds = rule.holds(["arrival" if at == arrival else "banks"], place, crossing)
            if holds and (wrong := offence(puzzle, rule, banks[at])):
                return f"{wrong} on {landing(place)}"
    return None


def _bank_words(layout: Layout, state: State) -> list[str]:
    """Who is at each place, in one of the lineups that a merged state stands for."""
    runs: list[dict[tuple[int, int], list[range]]] = [{} for _ in layout.places]
    dealt: Counter[int] = Counter()
    for slot, number in zip(layout.slots, layout.counts(state), strict=True):
        first = dealt[slot.cohort]
        dealt[slot.cohort] += number
        for member, place in enumerate(slot.places if number else ()):
            spans = runs[place].setdefault((slot.cohort, member), [])
            joins = spans and spans[-1].stop == first
            spans.append(range(spans.pop().start if joins else first, first + number))
    return [
        ", ".join(_span_words(layout, *role, span) for role in sorted(bank) for span in bank[role])
        for bank in runs
    ]


def _span_words(layout: Layout, cohort: int, member: int, span: range) -> str:
    units, size = layout.cohorts[cohort]
    if size > len(units):
        return counted(len(span), units[0][member])
    if len(span) > 3:
        return f"{units[span[0]][member]}..{units[span[-1]][member]}"
    return ", ".join(units[unit][member] for unit in span)


def load_words(layout: Layout, parts: Parts) -> str:
    """``farmer, hen``, or ``2 wives`` when it does not matter which."""
    riders: Counter[tuple[int, int]] = Counter()
    for boarding, number in parts:
        for member in boarding.members:
            riders[layout.slots[boarding.slot].cohort, member] += number
    words = []
    for (cohort, member), number in sorted(riders.items()):
        units = layout.cohorts[cohort].units
        kind = layout.puzzle.by_name[units[0][member]].kind
        if len(units) == 1:
            words.append(_span_words(layout, cohort, member, range(number)))
        elif kind and len(layout.puzzle.kinds[kind]) == len(units):
            words.append(counted(number, kind))
        else:
            everyone = _span_words(layout, cohort, member, range(len(units)))
            words.append(f"{number} of {everyone.replace(', ', '/')}")
    return ", ".join(words)

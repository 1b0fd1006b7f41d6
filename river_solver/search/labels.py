"""Merged states and loads in words."""

from __future__ import annotations

from collections import Counter
from itertools import cycle, islice

from river_solver.model.clauses import offence
from river_solver.model.memory import Memory, memory_words
from river_solver.model.positions import Moorings, afloat
from river_solver.model.words import landing
from solver_common.words import counted

from .layout import Layout
from .loads import Parts
from .space import State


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


def danger_words(layout: Layout, state: State, arrival: int, crossing: int) -> str | None:
    """How the lineup that the label describes breaks a rule, after a trip to ``arrival``."""
    puzzle, banks = layout.puzzle, [Counter[str]() for _ in layout.places]
    waiting = [cycle(cohort.units) for cohort in layout.cohorts]  # a counted kind has one unit
    for slot, number in zip(layout.slots, layout.counts(state), strict=True):
        for unit in islice(waiting[slot.cohort], number):
            for name, at in zip(unit, slot.places, strict=True):
                banks[at][name] += 1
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

"""How the merged space packs a state into an integer.

A *slot* is one way for a unit of a cohort to stand, such as "husband left, wife right". A state
counts the units in each slot, in bit fields. Above those it has the number of its *context*, which
is where the boats lie and what is remembered:

    | context | ... | slot 2 | slot 1 | slot 0 |

A load takes units from some slots to others, so it adds the same integer whatever the state.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, product
from typing import NamedTuple

from river_solver.model.puzzle import Puzzle
from river_solver.model.values import ANYWHERE

from .judge import Judge
from .limits import Meter
from .space import State
from .symmetry import cohorts, regrouped, untied

Counts = Sequence[int]
"""A state unpacked: the units in each slot."""

MOST_SLOTS = 4096  # of one cohort
TALLY_EFFORT = 20  # tallying one slot for one rule costs as much as trying this many trips


class Slot(NamedTuple):
    cohort: int
    places: tuple[int, ...]
    """Where each member of the unit stands."""


class Layout:
    def __init__(self, puzzle: Puzzle, meter: Meter, *, merge: bool) -> None:
        self.puzzle = puzzle
        rules = regrouped(puzzle)
        self.cohorts = cohorts(puzzle, rules, merge=merge)
        if any(len(puzzle.places) ** len(c.units[0]) > MOST_SLOTS for c in self.cohorts):
            rules = [part for rule in rules for part in untied(puzzle, rule)]
            self.cohorts = cohorts(puzzle, rules, merge=merge)
        self.places = range(len(puzzle.places))
        self.slots: list[Slot] = []
        self.fields: list[tuple[int, int]] = []
        """The shift and the mask of each slot."""
        self.bits = 0
        """The width of all the slots together."""
        for index, cohort in enumerate(self.cohorts):
            for places in product(self.places, repeat=len(cohort.units[0])):
                meter.charge(TALLY_EFFORT * (len(self.places) + len(rules)))
                self.slots.append(Slot(index, places))
                self.fields.append((self.bits, (1 << cohort.size.bit_length()) - 1))
                self.bits += cohort.size.bit_length()
        self.slot_index = {slot: index for index, slot in enumerate(self.slots)}
        self.judge = Judge(puzzle, rules, self.cohorts)
        self.tallies = [[self._tally(slot, place) for slot in self.slots] for place in self.places]
        """By place, what a unit in each slot adds to the group there."""
        self.astray = [self._astray(slot) for slot in self.slots]
        """By slot, the members who are not at their goal."""
        self.astray_mask = sum(mask << shift for shift, mask in compress(self.fields, self.astray))
        """The bits of a state that are all 0 when everyone is at their goal."""
        self.has_choices = any(cohort.has_choices for cohort in self.cohorts)
        self.counts = lru_cache(256)(self._unpack)
        """A state unpacked. A new state is asked for several times in a row."""

    def members(self, slot: Slot) -> tuple[str, ...]:
        """The unit that stands for all of a slot's cohort."""
        return self.cohorts[slot.cohort].units[0]

    def _tally(self, slot: Slot, place: int) -> int:
        here = compress(self.members(slot), [at == place for at in slot.places])
        return self.judge.tally[frozenset(here)]

    def _astray(self, slot: Slot) -> list[str]:
        puzzle = self.puzzle
        return [
            name
            for name, at in zip(self.members(slot), slot.places, strict=True)
            if puzzle.goal_of(puzzle.by_name[name]) not in (puzzle.places[at], ANYWHERE)
        ]

    def pack(self, counts: Counts, context: int) -> State:
        banks = sum(n << shift for n, (shift, _) in zip(counts, self.fields, strict=True))
        return context << self.bits | banks

    def _unpack(self, state: State) -> Counts:
        return [state >> shift & mask for shift, mask in self.fields]

    def banks(self, state: State) -> int:
        """A state without its context."""
        return state & (1 << self.bits) - 1

"""How the merged space packs a state into an integer.

A *slot* is one way for a unit of a cohort to stand, such as "husband left, wife right". A state
counts the units in each slot, in bit fields. Above those it has the number of its *context*, which
is where the boats lie and what is remembered:

    | context | ... | slot 2 | slot 1 | slot 0 |

A load takes units from some slots to others, so it adds the same integer whatever the state.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, compress, product
from typing import NamedTuple

from river_solver.model.puzzle import Puzzle
from river_solver.model.rules import Rule
from river_solver.model.values import ANYWHERE

from .limits import Meter
from .space import State
from .symmetry import Cohort, cohorts, regrouped, untied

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


class Judge:
    """Decides whether a group is safe from its rules' tallies.

    A party's tallies are packed into one integer, as the digits of a number in base 2**width, so
    that one addition adds them all. Digits may be negative, and the width is worked out from the
    tallies themselves, so no sum over any group can spill into its neighbour.
    """

    def __init__(self, puzzle: Puzzle, rules: list[Rule], cohorts: list[Cohort]) -> None:
        self.puzzle, self.rules = puzzle, rules
        digits: dict[frozenset[str], list[int]] = {}
        largest_sum = 0
        for cohort in cohorts:
            unit = cohort.units[0]
            parties = [frozenset(p) for n in range(len(unit) + 1) for p in combinations(unit, n)]
            for party in parties:
                digits[party] = [n for rule in rules for n in rule.tally(puzzle, party)]
            largest = max((abs(n) for party in parties for n in digits[party]), default=0)
            largest_sum += cohort.size * largest
        self._width = largest_sum.bit_length() + 1
        self.tally = {party: self._pack(numbers) for party, numbers in digits.items()}
        """What each part of a cohort's first unit adds to a group."""
        self._lengths = [len(rule.tally(puzzle, frozenset())) for rule in rules]
        self._shifts = [self._width * at for at in accumulate(self._lengths, initial=0)]
        self._half = 1 << self._width - 1
        self._bias = self._pack([self._half] * sum(self._lengths))  # makes every digit positive
        self.binding = cache(self._binding)
        self.safe = lru_cache(min(1 << 16, (1 << 28) // (1 + self._shifts[-1])))(self._safe)
        self._broken = lru_cache(1 << 16)(self._breaks)

    def _pack(self, digits: Sequence[int]) -> int:
        return sum(digit << at * self._width for at, digit in enumerate(digits) if digit)

    def _binding(self, scopes: tuple[str, ...], place: int, crossing: int) -> int:
        """The rules that hold in any of these scopes, here and now, as a bit for each."""
        name = self.puzzle.places[place]
        rules = enumerate(self.rules)
        return sum(1 << index for index, rule in rules if rule.holds(scopes, name, crossing))

    def _safe(self, tally: int, binding: int) -> bool:
        biased = tally + self._bias
        for index, length in enumerate(self._lengths):
            if binding >> index & 1:
                own = biased >> self._shifts[index] & (1 << length * self._width) - 1
                if self._broken(index, own):
                    return False
        return True

    def _breaks(self, index: int, own: int) -> bool:
        mask = (1 << self._width) - 1
        sums = [(own >> at * self._width & mask) - self._half for at in range(self._lengths[index])]
        return self.rules[index].broken(sums)

"""The rules as the merged space applies them: to sums, with no names in sight."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations

from river_solver.model.puzzle import Puzzle
from river_solver.model.rules import Rule

from .symmetry import Cohort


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

"""The rules as the search applies them: to sums, with no names in sight."""

from __future__ import annotations

from functools import cache, lru_cache

from river_solver.model.puzzle import Puzzle
from river_solver.model.rules import Rule


class Judge:
    """Decides whether a group is safe from its rules' tallies, packed into one integer."""

    def __init__(self, puzzle: Puzzle, rules: list[Rule]) -> None:
        self.puzzle, self.rules = puzzle, rules
        everyone = {t.name: t.count for t in puzzle.travellers}
        sums = [puzzle.total(everyone, key) * puzzle.scale for r in rules for key in r.numbers]
        self.width = int(max([puzzle.size**2, *sums])).bit_length()
        self.lengths = [len(rule.tally(puzzle, frozenset())) for rule in rules]
        self.tally = cache(self._tally)
        bits = 1 + self.width * sum(self.lengths)
        self.safe = lru_cache(min(1 << 16, (1 << 28) // bits))(self._safe)
        self._broken = lru_cache(1 << 16)(self._breaks)

    def _tally(self, party: frozenset[str]) -> int:
        numbers = [n for rule in self.rules for n in rule.tally(self.puzzle, party)]
        return sum(n << at * self.width for at, n in enumerate(numbers) if n)

    def _breaks(self, index: int, packed: int) -> bool:
        mask = (1 << self.width) - 1
        sums = [packed >> at * self.width & mask for at in range(self.lengths[index])]
        return self.rules[index].broken(self.puzzle, sums)

    def _safe(self, packed: int, scope: str) -> bool:
        for index, (rule, length) in enumerate(zip(self.rules, self.lengths, strict=True)):
            bits = length * self.width
            binds = rule.ashore if scope == "passing" else scope in rule.scope
            if binds and self._broken(index, packed & (1 << bits) - 1):
                return False
            packed >>= bits
        return True

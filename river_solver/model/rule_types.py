"""The five types of rule. ``rules.py`` explains the methods that each must have."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Annotated

from . import values
from .patterns import Amounts, Group, heads
from .rules import Rule
from .values import LARGEST_NUMBER, PARTNER, Name, Names

if TYPE_CHECKING:
    from .puzzle import Puzzle

COUPLES = ("any", "within", "across")


@dataclass(frozen=True)
class Apart(Rule):
    """None of ``who`` may be with any of ``others``, unless one of ``unless`` is there.

    ``unless="partner"`` means the partner of the one from ``who``. ``couples="within"`` keeps
    only partners apart, and ``"across"`` only those who are not partners.
    """

    who: Names
    others: Names
    unless: Annotated[str | Sequence[str], values.check_names] = ()
    couples: Annotated[str, partial(values.check_keyword, choices=COUPLES)] = "any"
    harm: Name | None = None
    """A verb for what happens otherwise, such as ``"ate"``."""

    TYPE = "apart"
    SELECTORS = ("who", "others", "unless")

    @property
    def uses_partners(self) -> bool:
        return self.couples != "any" or PARTNER in self.unless

    def _exposed(self, puzzle: Puzzle, group: Collection[str]) -> list[str]:
        present = puzzle.select(self.who).intersection(group)
        if PARTNER not in self.unless:
            return [*present]
        names, partners = {*group}, puzzle.partners
        return [name for name in present if names.isdisjoint(partners[name])]

    def _applies(self, puzzle: Puzzle, one: str, other: str) -> bool:
        paired = other in puzzle.partners[one]
        return self.couples == "any" or paired == (self.couples == "within")

    def clash(self, puzzle: Puzzle, group: Group) -> tuple[str, str] | None:
        """The first two in the group who must not be together."""
        _, others, guardians = self.selections(puzzle)
        if guardians.isdisjoint(group) and (present := group.keys() & others):
            for one in puzzle.in_order(self._exposed(puzzle, group)):
                for other in puzzle.in_order(present):
                    if (one != other or group[one] > 1) and self._applies(puzzle, one, other):
                        return one, other
        return None

    def forbids(self, puzzle: Puzzle, group: Group) -> bool:
        return self.clash(puzzle, group) is not None

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        _, others, guardians = self.selections(puzzle)
        exposed, present = self._exposed(puzzle, party), party & others
        pairs = [(one, other) for one in exposed for other in present]
        unsafe = sum(one != other and self._applies(puzzle, one, other) for one, other in pairs)
        return len(exposed), len(present), len(pairs), unsafe, len(party & guardians)

    def broken(self, sums: Sequence[int]) -> bool:
        exposed, others, pairs_within, unsafe_within, guardians = sums
        unsafe_across = self.couples != "within" and exposed * others > pairs_within
        return not guardians and (unsafe_within > 0 or unsafe_across)


@dataclass(frozen=True)
class NotOutnumbered(Rule):
    """A group that holds both sides needs ``who - by >= margin``."""

    who: Names
    by: Names
    margin: Annotated[int, values.whole(-LARGEST_NUMBER)] = 0

    TYPE = "not_outnumbered"
    SELECTORS = ("who", "by")

    def forbids(self, puzzle: Puzzle, group: Group) -> bool:
        few, many = (heads(group, side) for side in self.selections(puzzle))
        return few > 0 and many > 0 and few - many < self.margin

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        return tuple(len(party & side) for side in self.selections(puzzle))

    def broken(self, sums: Sequence[int]) -> bool:
        victims, threats = sums
        return victims > 0 and threats > 0 and victims - threats < self.margin


@dataclass(frozen=True)
class NeverAlone(Rule):
    """None of ``who`` may be the only one in a group."""

    who: Names

    TYPE = "never_alone"
    SELECTORS = ("who",)

    def forbids(self, puzzle: Puzzle, group: Group) -> bool:
        return sum(group.values()) == heads(group, puzzle.select(self.who)) == 1

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        return len(party & puzzle.select(self.who)), len(party)

    def broken(self, sums: Sequence[int]) -> bool:
        return sums[0] == sums[1] == 1


@dataclass(frozen=True)
class WithinShare(Rule):
    """Where one of ``who`` is, the group's sum of ``total`` must not pass its sum of ``limit``.

    With ``lone=True`` the rule binds only when exactly one of ``who`` is there.
    """

    who: Names
    total: Name = "value"
    limit: Name = "share"
    lone: Annotated[bool, values.check_flag] = False

    TYPE = "within_share"
    SELECTORS = ("who",)

    def forbids(self, puzzle: Puzzle, group: Group) -> bool:
        holders = heads(group, puzzle.select(self.who))
        binds = holders == 1 if self.lone else holders > 0
        return binds and puzzle.total(group, self.total) > puzzle.total(group, self.limit)

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        group = dict.fromkeys(party, 1)
        sums = (int(puzzle.total(group, key) * puzzle.scale) for key in self.numbers)
        return len(party & puzzle.select(self.who)), *sums

    def broken(self, sums: Sequence[int]) -> bool:
        holders, total, limit = sums
        return (holders == 1 if self.lone else holders > 0) and total > limit


@dataclass(frozen=True)
class Forbid(Rule):
    """A group that matches a pattern is unsafe. An empty place is always safe.

    ``group`` says how many there are of each name or kind: ``{"wolf": "2..", "farmer": 0}``.
    Those not named may be there or not. With ``total``, that number is added up, and not heads.
    """

    group: Amounts = field(hash=False)
    total: Name | None = None

    TYPE = "forbid"

    def forbids(self, puzzle: Puzzle, group: Group) -> bool:
        return bool(group) and self.pattern.fits(self.pattern.sums(puzzle, group))

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        unit = 1 if self.total is None else puzzle.scale
        sums = self.pattern.sums(puzzle, dict.fromkeys(party, 1))
        # Heads are tallied twice, once scaled like the sums, which tells ``broken`` their unit.
        return len(party), len(party) * unit, *(int(found * unit) for found in sums)

    def broken(self, sums: Sequence[int]) -> bool:
        present, scaled, *found = sums
        return present > 0 and self.pattern.fits(Fraction(n, scaled // present) for n in found)


RULE_TYPES = {kind.TYPE: kind for kind in Rule.__subclasses__()}

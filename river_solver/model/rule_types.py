"""The five types of rule. ``rules.py`` explains the methods that each must have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from river_solver.errors import (
    LARGEST_NUMBER,
    PuzzleError,
    brief,
    check_keyword,
    check_name,
    check_whole,
    plain,
    set_checked,
)

from .patterns import ANYONE, PARTNER, AmountLike, Group, Pattern
from .rules import Rule, Who, heads
from .words import does, listing, possessive, the

if TYPE_CHECKING:
    from .puzzle import Puzzle


@dataclass(frozen=True)
class Apart(Rule):
    """None of ``who`` may be with any of ``others``, unless one of ``unless`` is there.

    ``unless="partner"`` means the partner of the one from ``who``. ``couples="within"`` keeps
    only partners apart, and ``"across"`` only those who are not partners.
    """

    who: Who
    others: Who
    unless: Who = ()
    couples: str = "any"
    harm: str | None = None
    """A verb for what happens otherwise, such as ``"ate"``."""

    TYPE = "apart"
    SELECTORS = ("who", "others", "unless")

    def __post_init__(self) -> None:
        super().__post_init__()
        set_checked(
            self, couples=check_keyword("couples", self.couples, ("any", "within", "across"))
        )
        if self.harm is not None:
            check_name("harm", self.harm)

    @property
    def uses_partners(self) -> bool:
        return self.couples != "any" or PARTNER in self.unless

    def _exposed(self, puzzle: Puzzle, group: Group | frozenset[str]) -> list[str]:
        present = puzzle.select(self.who).intersection(group)
        if PARTNER not in self.unless:
            return [*present]
        names, partners = {*group}, puzzle.partners
        return [name for name in present if names.isdisjoint(partners[name])]

    def _applies(self, puzzle: Puzzle, one: str, other: str) -> bool:
        paired = other in puzzle.partners[one]
        return self.couples == "any" or paired == (self.couples == "within")

    def offence(self, puzzle: Puzzle, group: Group) -> str | None:
        _, others, guardians = self.selections(puzzle)
        if not guardians.isdisjoint(group) or not (present := group.keys() & others):
            return None
        for one in puzzle.in_order(self._exposed(puzzle, group)):
            for other in puzzle.in_order(present):
                if (one != other or group[one] > 1) and self._applies(puzzle, one, other):
                    if self.harm:
                        return f"{puzzle.one(one)} {self.harm} {puzzle.one(other)}"
                    missing = guardians | (
                        puzzle.partners[one] if PARTNER in self.unless else set()
                    )
                    absent = listing(map(puzzle.one, puzzle.in_order(missing)), "or")
                    without = f" without {absent}" if missing else ""
                    return f"{does(puzzle.one(one), 'is')} with {puzzle.one(other)}{without}"
        return None

    def why_idle(self, puzzle: Puzzle) -> str | None:
        # If any group breaks the rule, then so do the two whom it keeps apart, by themselves.
        who, others, guardians = self.selections(puzzle)
        others -= guardians
        for one in who - guardians:
            for other in others & puzzle.partners[one] if self.couples == "within" else others:
                pair = {one: 1, other: 1} if one != other else {one: puzzle.by_name[one].count}
                if self.offence(puzzle, pair):
                    return None
        if guardians and (who <= guardians or not others):
            return (
                "those whom it keeps apart count for unless themselves; to forbid two alone "
                'together, use type = "forbid" with anyone = 2 in its group'
            )
        return 'no two travellers fit it; type = "forbid" can describe any group'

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

    def words(self, puzzle: Puzzle) -> str:
        whose = {
            "any": "",
            "within": " who is their partner",
            "across": " who is not their partner",
        }
        text = (
            f"{puzzle.any_of(self.who)} must not be with "
            f"{puzzle.any_of(self.others, 'anyone else')}{whose[self.couples]}"
        )
        guardians = [puzzle.any_of([name]) for name in self.unless if name != PARTNER]
        if PARTNER in self.unless:
            owner = the(self.who[0]) if len(self.who) == 1 else "the former"
            guardians.append(f"{possessive(owner)} own partner")
        if not guardians:
            return text
        return f"{text} unless {does(listing(guardians, 'or'), 'is')} there"


@dataclass(frozen=True)
class NotOutnumbered(Rule):
    """A group that holds both sides needs ``who - by >= margin``."""

    who: Who
    by: Who
    margin: int = 0

    TYPE = "not_outnumbered"
    SELECTORS = ("who", "by")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "margin", check_whole("margin", self.margin, -LARGEST_NUMBER))

    def offence(self, puzzle: Puzzle, group: Group) -> str | None:
        victims, threats = self.selections(puzzle)
        few, many = heads(group, victims), heads(group, threats)
        if not few or not many or few - many >= self.margin:
            return None
        sides = [
            listing(puzzle.roll({name: group[name] for name in group.keys() & side}))
            for side in (victims, threats)
        ]
        they_are = does(sides[0], "is" if few == 1 else "are")
        if few < many:
            return f"{they_are} outnumbered by {sides[1]}"
        return f"{they_are} not {self.margin} ahead of {sides[1]}"

    def why_idle(self, puzzle: Puzzle) -> str | None:
        victims, threats = self.selections(puzzle)
        if threats <= victims and self.margin <= 0:
            return 'all of by count for who as well; type = "forbid" can describe any group'
        return None

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        return tuple(len(party & side) for side in self.selections(puzzle))

    def broken(self, sums: Sequence[int]) -> bool:
        victims, threats = sums
        return victims > 0 and threats > 0 and victims - threats < self.margin

    def words(self, puzzle: Puzzle) -> str:
        who, by = puzzle.all_of(self.who), puzzle.all_of(self.by)
        if self.margin > 0:
            return f"in a group with both, {who} must outnumber {by} by at least {self.margin}"
        excess = f" by more than {-self.margin}" if self.margin else ""
        return f"in a group with both, {by} must not outnumber {who}{excess}"


@dataclass(frozen=True)
class NeverAlone(Rule):
    """None of ``who`` may be the only one in a group."""

    who: Who

    TYPE = "never_alone"
    SELECTORS = ("who",)

    def offence(self, puzzle: Puzzle, group: Group) -> str | None:
        if sum(group.values()) == 1 and heads(group, puzzle.select(self.who)):
            return f"{does(puzzle.one(next(iter(group))), 'is')} alone"
        return None

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        return len(party & puzzle.select(self.who)), len(party)

    def broken(self, sums: Sequence[int]) -> bool:
        return sums[0] == sums[1] == 1

    def words(self, puzzle: Puzzle) -> str:
        if ANYONE in self.who:
            return "nobody may be alone"
        return f"{puzzle.any_of(self.who)} must never be alone"


@dataclass(frozen=True)
class WithinShare(Rule):
    """Where one of ``who`` is, the group's sum of ``total`` must not pass its sum of ``limit``.

    With ``lone=True`` the rule binds only when exactly one of ``who`` is there.
    """

    who: Who
    total: str = "value"
    limit: str = "share"
    lone: bool = False

    TYPE = "within_share"
    SELECTORS = ("who",)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_name("total", self.total)
        check_name("limit", self.limit)
        if not isinstance(self.lone, bool):
            raise PuzzleError(f"lone must be true or false, not {brief(self.lone)}")

    @property
    def numbers(self) -> tuple[str, ...]:
        return self.total, self.limit

    def offence(self, puzzle: Puzzle, group: Group) -> str | None:
        holders = {name: group[name] for name in group.keys() & puzzle.select(self.who)}
        if not holders or (self.lone and sum(holders.values()) > 1):
            return None
        total, limit = (puzzle.total(group, key) for key in self.numbers)
        if total <= limit:
            return None
        return (
            f"a {self.total} of {plain(total)} is with {listing(puzzle.roll(holders))}, "
            f"against a {self.limit} of {plain(limit)}"
        )

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        group = dict.fromkeys(party, 1)
        sums = (int(puzzle.total(group, key) * puzzle.scale) for key in self.numbers)
        return len(party & puzzle.select(self.who)), *sums

    def broken(self, sums: Sequence[int]) -> bool:
        holders, total, limit = sums
        return (holders == 1 if self.lone else holders > 0) and total > limit

    def words(self, puzzle: Puzzle) -> str:
        holders = "exactly one" if self.lone else "any"
        return (
            f"in a group with {holders} of {puzzle.all_of(self.who)}, "
            f"the total {self.total} must not exceed the total {self.limit}"
        )


@dataclass(frozen=True)
class Forbid(Rule):
    """A group that matches a pattern is unsafe. An empty place is always safe.

    ``group`` says how many there are of each name or kind: ``{"wolf": "2..", "farmer": 0}``.
    Those not named may be there or not. With ``total``, that number is added up, and not heads.
    """

    group: Mapping[str, AmountLike] = field(hash=False)
    total: str | None = None

    TYPE = "forbid"
    SELECTORS = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        set_checked(self, group=dict(self.pattern.entries), total=self.pattern.total)

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern.of(self.group, self.total)

    @property
    def numbers(self) -> tuple[str, ...]:
        return () if self.total is None else (self.total,)

    @property
    def mentions(self) -> dict[str, Who]:
        return {"group": tuple(self.group)}

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        return self.pattern.selections(puzzle)

    def offence(self, puzzle: Puzzle, group: Group) -> str | None:
        if group and self.pattern.matches(puzzle, group):
            return f"there is a group {self.pattern.words(puzzle)}"
        return None

    def why_idle(self, puzzle: Puzzle) -> str | None:
        everyone = {t.name: t.count for t in puzzle.travellers}
        sums = self.pattern.sums(puzzle, everyone)
        for (word, amount), most in zip(self.pattern.entries, sums, strict=True):
            if all(low and low > plain(most) for low, _ in amount.spans):
                return f"its group asks for more of {word} than the {plain(most)} in the puzzle"
        return super().why_idle(puzzle)

    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        unit = 1 if self.total is None else puzzle.scale
        sums = self.pattern.sums(puzzle, dict.fromkeys(party, 1))
        # Heads are tallied twice, once scaled like the sums, which tells ``broken`` their unit.
        return len(party), len(party) * unit, *(int(found * unit) for found in sums)

    def broken(self, sums: Sequence[int]) -> bool:
        present, scaled, *found = sums
        return present > 0 and self.pattern.fits(Fraction(n, scaled // present) for n in found)

    def words(self, puzzle: Puzzle) -> str:
        return f"a group {self.pattern.words(puzzle)} is forbidden"


RULE_TYPES: dict[str, type[Rule]] = {
    Apart.TYPE: Apart,
    NotOutnumbered.TYPE: NotOutnumbered,
    NeverAlone.TYPE: NeverAlone,
    WithinShare.TYPE: WithinShare,
    Forbid.TYPE: Forbid,
}

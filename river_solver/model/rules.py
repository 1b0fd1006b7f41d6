"""The four kinds of rule. Each judges a *group*: those who share a bank or the boat.

A rule says the same thing twice. ``offence`` is the plain statement, on named travellers, which
replays every plan. ``tally`` and ``broken`` are for the search: a few numbers that add up over
the couples and singles in a group, and a test on their sums. That is what lets the search judge a
bank of 1,000 couples as fast as a bank of two.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from river_solver.errors import (
    LARGEST_NUMBER,
    PuzzleError,
    brief,
    check_choice,
    check_name,
    check_names,
    check_whole,
    plain,
)

from .words import listing, the

if TYPE_CHECKING:
    from .puzzle import Puzzle

Group = Mapping[str, int]
"""How many of each name are present. A name that is absent has no entry."""
Who = str | Sequence[str]
"""Names of travellers or of kinds, or ``"anyone"``."""

SCOPES = ("banks", "boat", "arrival")
ANYONE, PARTNER = "anyone", "partner"


def check_scope(value: object) -> tuple[str, ...]:
    scopes = check_names("scope", value)
    if not scopes:
        raise PuzzleError(f"scope needs one or more of {', '.join(SCOPES)}")
    for scope in scopes:
        check_choice("scope", scope, SCOPES)
    return tuple(scope for scope in SCOPES if scope in scopes)


def check_who(key: str, value: object) -> tuple[str, ...]:
    names = check_names(key, value)
    if not names:
        raise PuzzleError(f"{key} names nobody")
    if PARTNER in names:
        raise PuzzleError(f'{key} cannot be "partner", which fits only in unless')
    return names


def heads(group: Group, names: frozenset[str]) -> int:
    return sum(group[name] for name in group.keys() & names)


@dataclass(frozen=True)
class Rule(ABC):
    scope: Who = field(default=SCOPES, kw_only=True)
    """Where the rule holds. ``banks``: every place while the boat is under way. ``boat``: the
    load. ``arrival``: the load together with those at the landing."""

    TYPE: ClassVar[str]
    """The rule's name in a file."""
    SELECTORS: ClassVar[tuple[str, ...]]
    """The fields that pick out travellers."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "scope", check_scope(self.scope))
        for key in self.SELECTORS:
            check = check_names if key == "unless" else check_who
            object.__setattr__(self, key, check(key, getattr(self, key)))

    @property
    def ashore(self) -> bool:
        """Whether the rule binds those who stand on land together, as at the start."""
        return "banks" in self.scope or "arrival" in self.scope

    @property
    def uses_partners(self) -> bool:
        return False

    @property
    def numbers(self) -> tuple[str, ...]:
        """The travellers' numbers that the rule reads."""
        return ()

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        return [puzzle.select(getattr(self, key)) for key in self.SELECTORS]

    @abstractmethod
    def offence(self, puzzle: Puzzle, group: Group) -> str | None:
        """What is wrong with the group, or None if it is safe."""

    @abstractmethod
    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        """What a single, or those present of one couple, add to a group's sums."""

    @abstractmethod
    def broken(self, sums: Sequence[int]) -> bool:
        """Whether a group with these sums is unsafe."""

    @abstractmethod
    def words(self, puzzle: Puzzle) -> str:
        """The rule as a sentence, without its scope."""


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
        check_choice("couples", self.couples, ("any", "within", "across"))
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
                    return f"{puzzle.one(one)} is with {puzzle.one(other)}{without}"
        return None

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
            guardians.append(f"{owner}'s own partner")
        return text + (f" unless {listing(guardians, 'or')} is there" if guardians else "")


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
        verb = "is" if few == 1 else "are"
        if few < many:
            return f"{sides[0]} {verb} outnumbered by {sides[1]}"
        return f"{sides[0]} {verb} not {self.margin} ahead of {sides[1]}"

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
            return f"{puzzle.one(next(iter(group)))} is alone"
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


RULE_TYPES: dict[str, type[Rule]] = {
    Apart.TYPE: Apart,
    NotOutnumbered.TYPE: NotOutnumbered,
    NeverAlone.TYPE: NeverAlone,
    WithinShare.TYPE: WithinShare,
}

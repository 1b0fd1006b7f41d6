"""What all rules have in common. A rule judges a *group*: those who share a bank or the boat.

A rule says the same thing twice. ``offence`` is the plain statement, on named travellers, which
replays every plan. ``tally`` and ``broken`` are for the search: a few numbers that add up over
the couples and singles in a group, and a test on their sums. That is what lets the search judge a
bank of 1,000 couples as fast as a bank of two.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING, ClassVar

from river_solver.errors import (
    PuzzleError,
    check_keyword,
    check_names,
    set_checked,
)

from .patterns import PARTNER, AmountLike, Group, Timetable

if TYPE_CHECKING:
    from .puzzle import Puzzle

Who = str | Sequence[str]
"""Names of travellers or of kinds, or ``"anyone"``."""

SCOPES = ("banks", "boat", "arrival")
ASHORE = ("banks", "arrival")
_USUAL = tuple(scope for scope in SCOPES)  # known by its identity, as a scope that was left out
MOST_GROUPS_TRIED = 4096  # for warnings, by all the rules together


def check_scope(value: object) -> tuple[str, ...]:
    scopes = check_names("scope", value)
    if not scopes:
        raise PuzzleError(f"scope needs one or more of {', '.join(SCOPES)}")
    chosen = {check_keyword("scope", scope, SCOPES) for scope in scopes}
    return tuple(scope for scope in SCOPES if scope in chosen)


def check_who(key: str, value: object) -> tuple[str, ...]:
    names = check_names(key, value)
    if not names:
        raise PuzzleError(f"{key} names nobody")
    if PARTNER in names:
        raise PuzzleError(f'{key} cannot be "partner", which fits only in unless')
    return names


def check_places(key: str, value: object) -> tuple[str, ...] | None:
    """None stands for every place."""
    if value is None:
        return None
    if not (places := check_names(key, value)):
        raise PuzzleError(f"{key} names no place")
    return places


def heads(group: Group, names: frozenset[str]) -> int:
    return sum(group[name] for name in group.keys() & names)


@dataclass(frozen=True)
class Rule(ABC):
    scope: Who = field(default=_USUAL, kw_only=True)
    """Where the rule holds. ``banks``: every place while the boat is under way. ``boat``: the
    load. ``arrival``: the load together with those at the landing. By default all three or, with
    ``at``, the two ashore."""
    at: str | Sequence[str] | None = field(default=None, kw_only=True)
    """The only places where the rule holds. A load is at the place that it leaves."""
    on: AmountLike | None = field(default=None, kw_only=True)
    """The only crossings, counted from 1, on which the rule holds."""
    every: int | None = field(default=None, kw_only=True)
    """The count for ``on`` starts again after so many crossings."""

    TYPE: ClassVar[str]
    """The rule's name in a file."""
    SELECTORS: ClassVar[tuple[str, ...]]
    """The fields that pick out travellers."""

    def __post_init__(self) -> None:
        set_checked(
            self,
            scope=self.usual_scope if self.scope is _USUAL else check_scope(self.scope),
            at=check_places("at", self.at),
            on=self.timetable and self.timetable.on,
        )
        for key in self.SELECTORS:
            check = check_names if key == "unless" else check_who
            object.__setattr__(self, key, check(key, getattr(self, key)))

    @property
    def usual_scope(self) -> tuple[str, ...]:
        return SCOPES if self.at is None else ASHORE

    @cached_property
    def timetable(self) -> Timetable | None:
        return Timetable.of(self.on, self.every)

    def holds(self, scopes: Sequence[str], place: str, crossing: int | None) -> bool:
        """Whether the rule judges a group in any of these scopes. The start has no crossing."""
        if self.at is not None and place not in self.at:
            return False
        if self.timetable and (crossing is None or crossing not in self.timetable):
            return False
        return any(scope in self.scope for scope in scopes)

    @property
    def ashore(self) -> bool:
        """Whether the rule binds those who stand on land together."""
        return "banks" in self.scope or "arrival" in self.scope

    @property
    def uses_partners(self) -> bool:
        return False

    @property
    def numbers(self) -> tuple[str, ...]:
        """The travellers' numbers that the rule reads."""
        return ()

    @property
    def mentions(self) -> dict[str, Who]:
        """The names and kinds that the rule speaks of, by key."""
        return {key: getattr(self, key) for key in self.SELECTORS}

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        return [puzzle.select(getattr(self, key)) for key in self.SELECTORS]

    def why_idle(self, puzzle: Puzzle) -> str | None:
        """Why no group at all can break the rule, if that is so. It is likely a mistake.

        Where the travellers are few, every group of them is tried.
        """
        numbers = [range(t.count + 1) for t in puzzle.travellers]
        if prod(map(len, numbers)) * len(puzzle.rules) > MOST_GROUPS_TRIED:
            return None
        for counts in product(*numbers):
            group = {name: n for name, n in zip(puzzle.by_name, counts, strict=True) if n}
            if self.offence(puzzle, group):
                return None
        return "no group of these travellers fits it"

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


class IllegalTripError(Exception):
    """A trip that cannot be made or, if ``rule`` is set, one that can and ends badly."""

    def __init__(
        self, reason: str, rule: Rule | None = None, scope: str = "", place: str | None = None
    ) -> None:
        super().__init__(reason)
        self.rule = rule
        self.scope, self.place = scope, place
        """Where a trip breaks the rule. A place that is passed counts as ``banks``."""

"""What all rules have in common, and costs. A rule judges a *group*: those on a bank or aboard.

A rule says the same thing twice. ``forbids`` is the plain statement, on named travellers, which
replays every plan. ``tally`` and ``broken`` are for the search: a few numbers that add up over
the couples and singles in a group, and a test on their sums. That is what lets the search judge a
bank of 1,000 couples as fast as a bank of two.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

from river_solver.errors import PuzzleError

from .patterns import AmountLike, Amounts, Group, Pattern, Timetable, heads
from .values import (
    LARGEST_NUMBER,
    Checked,
    Name,
    Names,
    Quantity,
    check_keyword,
    check_some,
    exact,
    whole,
)

if TYPE_CHECKING:
    from .puzzle import Puzzle

SCOPES = ("banks", "boat", "arrival")
ASHORE = ("banks", "arrival")


def check_scope(key: str, value: object) -> tuple[str, ...]:
    chosen = {check_keyword(key, scope, SCOPES) for scope in check_some(key, value)}
    return tuple(scope for scope in SCOPES if scope in chosen)


class Line(Checked):
    """A rule or a cost. A key means the same in every line that has it."""

    SELECTORS: ClassVar[tuple[str, ...]] = ()
    """The fields that pick out travellers: by name, by kind, or as ``"anyone"``."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.timetable:
            for end in self.timetable.on.ends:
                whole(1, self.timetable.every or LARGEST_NUMBER)("on", end)
        elif vars(self)["every"]:
            raise PuzzleError("every needs on, to say which crossings of each round are meant")
        if vars(self).get("group") == {}:
            raise PuzzleError("group needs an entry, as in { hen = 1 }")
        if self.pattern.total is None:
            for word, amount in self.pattern.amounts.items():
                for end in amount.ends:
                    whole(0)(f"group: {word}", end)

    @cached_property
    def timetable(self) -> Timetable | None:
        """None stands for every crossing."""
        keys = vars(self)
        return None if keys["on"] is None else Timetable(keys["on"], keys["every"])

    @cached_property
    def pattern(self) -> Pattern:
        """A line with no ``group`` has an empty pattern, which everything fits."""
        return Pattern(vars(self).get("group") or {}, vars(self).get("total"))

    @property
    def numbers(self) -> tuple[str, ...]:
        """The travellers' numbers that the line reads."""
        return tuple(filter(None, map(vars(self).get, ("total", "limit"))))

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        """The names that each selector picks out, and then each entry of a pattern."""
        entries = [[word] for word in self.pattern.amounts]
        selectors = [getattr(self, key) or () for key in self.SELECTORS]
        return [puzzle.select(words) for words in selectors + entries]


@dataclass(frozen=True, kw_only=True)
class Rule(Line, ABC):
    scope: Annotated[str | Sequence[str], check_scope] = ()
    """Where the rule holds. ``banks``: every place while the boat is under way. ``boat``: the
    load. ``arrival``: the load together with those at the landing. By default all three or, with
    ``at``, the two ashore."""
    at: Names | None = None
    """The only places where the rule holds. A load is at the place that it leaves."""
    on: AmountLike | None = None
    """The only crossings, counted from 1, on which the rule holds."""
    every: Annotated[int, whole(1)] | None = None
    """The count for ``on`` starts again after so many crossings."""

    TYPE: ClassVar[str]
    """The rule's name in a file."""

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["scope"] = self.scope or self.usual_scope

    @property
    def usual_scope(self) -> tuple[str, ...]:
        return SCOPES if self.at is None else ASHORE

    @property
    def uses_partners(self) -> bool:
        return False

    def holds(self, scopes: Sequence[str], place: str, crossing: int | None) -> bool:
        """Whether the rule judges a group in any of these scopes. The start has no crossing."""
        if self.at is not None and place not in self.at:
            return False
        if self.timetable and (crossing is None or crossing not in self.timetable):
            return False
        return any(scope in self.scope for scope in scopes)

    @abstractmethod
    def forbids(self, puzzle: Puzzle, group: Group) -> bool:
        """Whether the group is unsafe."""

    @abstractmethod
    def tally(self, puzzle: Puzzle, party: frozenset[str]) -> tuple[int, ...]:
        """What a single, or those present of one couple, add to a group's sums."""

    @abstractmethod
    def broken(self, sums: Sequence[int]) -> bool:
        """Whether a group with these sums is unsafe."""


@dataclass(frozen=True)
class Cost(Line):
    """One line of a tariff. A trip costs the sum of all the lines that fit it."""

    cost: Quantity
    _: KW_ONLY
    each: Names | None = None
    """Charge once for each of these aboard, and not once for the trip."""
    group: Amounts | None = field(default=None, hash=False)
    """A pattern that the load must match, as in ``Forbid``."""
    total: Name | None = None
    from_: Names | None = None
    """The places that the trip may leave. In a file the key is ``from``."""
    to: Names | None = None
    on: AmountLike | None = None
    every: Annotated[int, whole(1)] | None = None

    SELECTORS = ("each",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.total and not self.group:
            raise PuzzleError("total needs a group")

    def charge(
        self, puzzle: Puzzle, origin: str, to: str, load: Group, crossing: int
    ) -> int | Fraction:
        fits = (
            (self.from_ is None or origin in self.from_)
            and (self.to is None or to in self.to)
            and (self.timetable is None or crossing in self.timetable)
            and self.pattern.fits(self.pattern.sums(puzzle, load))
        )
        if not fits:
            return 0
        times = 1 if self.each is None else heads(load, puzzle.select(self.each))
        return exact(self.cost) * times


@dataclass(eq=False)
class IllegalTripError(Exception):
    """A trip that cannot be made or, if it has a ``scope``, one that can and ends badly."""

    reason: str
    rule: Rule | None = None
    scope: str = ""
    """A place that is passed counts as ``banks``, and a missed deadline as ``arrival``."""
    place: str | None = None
    """None for the boat."""
    group: Group = field(default_factory=dict)

    def __str__(self) -> str:
        return self.reason

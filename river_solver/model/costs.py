"""What a trip costs, line by line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from river_solver.errors import Number, PuzzleError, check_number, exact, set_checked

from .patterns import ANYONE, AmountLike, Group, Pattern, Timetable
from .rules import Who, check_places, check_who, heads
from .words import landing, listing

if TYPE_CHECKING:
    from .puzzle import Puzzle


@dataclass(frozen=True)
class Cost:
    """One line of a tariff. A trip costs the sum of all the lines that fit it."""

    cost: Number
    _: KW_ONLY
    each: Who | None = None
    """Charge once for each of these aboard, and not once for the trip."""
    group: Mapping[str, AmountLike] | None = field(default=None, hash=False)
    """A pattern that the load must match, as in ``Forbid``."""
    total: str | None = None
    from_: str | Sequence[str] | None = None
    """The places that the trip may leave. In a file the key is ``from``."""
    to: str | Sequence[str] | None = None
    on: AmountLike | None = None
    every: int | None = None

    def __post_init__(self) -> None:
        if self.group is None and self.total is not None:
            raise PuzzleError("total needs a group")
        set_checked(
            self,
            cost=check_number("cost", self.cost),
            each=None if self.each is None else check_who("each", self.each),
            group=self.pattern and dict(self.pattern.entries),
            total=self.pattern and self.pattern.total,
            from_=check_places("from", self.from_),
            to=check_places("to", self.to),
            on=self.timetable and self.timetable.on,
        )

    @cached_property
    def pattern(self) -> Pattern | None:
        return None if self.group is None else Pattern.of(self.group, self.total)

    @cached_property
    def timetable(self) -> Timetable | None:
        return Timetable.of(self.on, self.every)

    @property
    def numbers(self) -> tuple[str, ...]:
        """The travellers' numbers that the line reads."""
        return () if self.total is None else (self.total,)

    @property
    def mentions(self) -> dict[str, Who]:
        """The names and kinds that the line speaks of, by key."""
        return {"each": self.each or (), "group": tuple(self.group or ())}

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        in_pattern = self.pattern.selections(puzzle) if self.pattern else []
        return [puzzle.select(self.each or ()), *in_pattern]

    def charge(
        self, puzzle: Puzzle, origin: str, to: str, load: Group, crossing: int
    ) -> int | Fraction:
        fits = (
            (self.from_ is None or origin in self.from_)
            and (self.to is None or to in self.to)
            and (self.timetable is None or crossing in self.timetable)
            and (self.pattern is None or self.pattern.matches(puzzle, load))
        )
        if not fits:
            return 0
        times = 1 if self.each is None else heads(load, puzzle.select(self.each))
        return exact(self.cost) * times

    def words(self, puzzle: Puzzle) -> str:
        parts = ["a trip"]
        for word, places in (("from", self.from_), ("to", self.to)):
            if places:
                parts.append(f"{word} {listing(map(landing, places), 'or')}")
        if self.pattern:
            parts.append(self.pattern.words(puzzle))
        if self.timetable:
            parts.append(self.timetable.words())
        timed = puzzle.objective == "time"
        parts.append(f"takes a further {self.cost}" if timed else f"costs {self.cost}")
        if self.each:
            whom = "traveller" if ANYONE in self.each else f"of {puzzle.all_of(self.each)}"
            parts.append(f"for each {whom} aboard")
        return " ".join(parts)

"""Amounts, and the two things that are made of them: patterns of travellers, and timetables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

from river_solver.errors import PuzzleError
from solver_common.words import brief

from .values import Number, check_list, check_number, check_table, exact

if TYPE_CHECKING:
    from .puzzle import Puzzle

Group = Mapping[str, int]
"""How many of each name are present. A name that is absent has no entry."""
Span = tuple[Number | None, Number | None]
"""A range with both ends included. None leaves an end open."""

MOST_SPANS = 1000
DECIMAL = r"\d{1,15}(?:\.\d{1,15})?(?:e-\d{1,3})?"
RANGE = re.compile(rf"(?P<low>{DECIMAL})?(?P<dots>\.\.)?(?P<high>(?<=\.\.){DECIMAL})?")


@dataclass(frozen=True)
class Amount:
    """A number, a range such as ``"2..4"``, ``"2.."`` or ``"..1"``, or a list of these."""

    spans: tuple[Span, ...]

    def __contains__(self, number: int | Fraction) -> bool:
        return any(
            (low is None or exact(low) <= number) and (high is None or number <= exact(high))
            for low, high in self.spans
        )

    @property
    def ends(self) -> list[Number]:
        """The numbers that were written."""
        return [end for span in self.spans for end in span if end is not None]


def check_amount(key: str, value: object) -> Amount:
    if isinstance(value, Amount):
        return value
    is_list = isinstance(value, Iterable) and not isinstance(value, str | dict)
    items = check_list(key, value) if is_list else (value,)
    if not 1 <= len(items) <= MOST_SPANS:
        raise PuzzleError(f"{key} must list 1 to {MOST_SPANS:,} numbers or ranges")
    return Amount(tuple(_span(key, item) for item in items))


def _span(key: str, item: object) -> Span:
    if not isinstance(item, str):
        number = check_number(key, item)
        return number, number
    match = RANGE.fullmatch(re.sub(r" ?\.\. ?", "..", item.strip()))
    if not match or not (match["low"] or match["high"]):
        raise PuzzleError(
            f'{key} must be a number or a range such as "2..4", "2.." or "..1", not {brief(item)}'
        )
    low, high = (
        check_number(key, float(end)) if end else None for end in match.group("low", "high")
    )
    if low is not None and high is not None and low > high:
        raise PuzzleError(f"{key} must run upwards, not {brief(item)}")
    return low, high if match["dots"] else low


AmountLike = Annotated[Amount | Number | str | Sequence[Number | str], check_amount]
Amounts = Annotated[Mapping[str, AmountLike], partial(check_table, check=check_amount)]


class Pattern(NamedTuple):
    """A test of a group: for each name or kind, how many of them there must be."""

    amounts: Mapping[str, Amount]
    total: str | None
    """The travellers' number that is added up, or None to count heads."""

    def sums(self, puzzle: Puzzle, group: Group) -> list[int | Fraction]:
        """What the group has of each name or kind."""
        parts = [among(group, puzzle.select([word])) for word in self.amounts]
        if self.total is None:
            return [sum(part.values()) for part in parts]
        return [puzzle.total(part, self.total) for part in parts]

    def fits(self, sums: Iterable[int | Fraction]) -> bool:
        return all(n in amount for n, amount in zip(sums, self.amounts.values(), strict=True))


@dataclass(frozen=True)
class Timetable:
    """The crossings, counted from 1, on which a rule or a cost holds."""

    on: Amount
    every: int | None
    """The count starts again after so many crossings."""

    def __contains__(self, crossing: int) -> bool:
        return (crossing if self.every is None else (crossing - 1) % self.every + 1) in self.on

    @property
    def settles_after(self) -> int:
        """The crossings after which the timetable only repeats itself."""
        if self.every is not None:
            return 0
        return int(max((low or 1) - 1 if high is None else high for low, high in self.on.spans))


def among(group: Group, names: frozenset[str]) -> Group:
    return {name: group[name] for name in group.keys() & names}


def heads(group: Group, names: frozenset[str]) -> int:
    return sum(group[name] for name in group.keys() & names)

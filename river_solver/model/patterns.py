"""Amounts, and the two things that are made of them: patterns of travellers, and timetables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from river_solver.errors import (
    Number,
    PuzzleError,
    brief,
    check_list,
    check_name,
    check_number,
    check_whole,
    exact,
    located,
)
from solver_common.words import plural

from .words import listing, the

if TYPE_CHECKING:
    from .puzzle import Puzzle

Group = Mapping[str, int]
"""How many of each name are present. A name that is absent has no entry."""
Span = tuple[Number | None, Number | None]
"""A range with both ends included. None leaves an end open."""

ANYONE, PARTNER = "anyone", "partner"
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

    def to_data(self) -> Any:
        items = [
            low if low == high else f"{'' if low is None else low}..{'' if high is None else high}"
            for low, high in self.spans
        ]
        return items[0] if len(items) == 1 else items

    def words(self) -> str:
        """``exactly 1``, ``2 to 4``, ``0 or at least 3``."""
        text = listing(map(_span_words, self.spans), "or")
        return f"exactly {text}" if all(low == high for low, high in self.spans) else text


AmountLike = Amount | Number | str | Sequence[Number | str]


def _span_words(span: Span) -> str:
    low, high = span
    if low is None:
        return f"at most {high}"
    if high is None:
        return f"at least {low}"
    return str(low) if low == high else f"{low} to {high}"


def check_amount(key: str, value: object, *, whole: bool) -> Amount:
    if not isinstance(value, Amount):
        is_list = isinstance(value, Iterable) and not isinstance(value, str | dict)
        items = check_list(key, value) if is_list else (value,)
        if not 1 <= len(items) <= MOST_SPANS:
            raise PuzzleError(f"{key} must list 1 to {MOST_SPANS:,} numbers or ranges")
        value = Amount(tuple(_span(key, item) for item in items))
    for end in value.ends if whole else ():
        check_whole(key, end, 0)
    return value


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


@dataclass(frozen=True)
class Pattern:
    """A test of a group: for each name or kind, how many of them there must be."""

    entries: tuple[tuple[str, Amount], ...]
    total: str | None
    """The travellers' number that is added up, or None to count heads."""

    @classmethod
    def of(cls, group: object, total: object) -> Pattern:
        if not isinstance(group, Mapping) or not group:
            raise PuzzleError(f"group must be a table such as {{ hen = 1 }}, not {brief(group)}")
        total = None if total is None else check_name("total", total)
        entries = {}
        with located("group"):
            for word, amount in group.items():
                name = check_name("name", word)
                if name == PARTNER:
                    raise PuzzleError('"partner" fits only in unless')
                if name in entries:
                    raise PuzzleError(f"{name!r} is named twice")
                entries[name] = check_amount(name, amount, whole=total is None)
        return cls(tuple(entries.items()), total)

    def selections(self, puzzle: Puzzle) -> list[frozenset[str]]:
        return [puzzle.select([word]) for word, _ in self.entries]

    def sums(self, puzzle: Puzzle, group: Group) -> list[int | Fraction]:
        """What the group has of each entry."""
        parts = [{n: group[n] for n in group.keys() & names} for names in self.selections(puzzle)]
        if self.total is None:
            return [sum(part.values()) for part in parts]
        return [puzzle.total(part, self.total) for part in parts]

    def fits(self, sums: Iterable[int | Fraction]) -> bool:
        return all(found in amount for found, (_, amount) in zip(sums, self.entries, strict=True))

    def matches(self, puzzle: Puzzle, group: Group) -> bool:
        return self.fits(self.sums(puzzle, group))

    def words(self, puzzle: Puzzle) -> str:
        """``with at least 2 wolves and exactly 1 ox, without the farmer``."""
        present, absent = [], []
        for word, amount in self.entries:
            if self.total is not None:
                whose = "" if word == ANYONE else f" for {puzzle.all_of([word])}"
                present.append(f"a total {self.total} of {amount.words()}{whose}")
            elif word != ANYONE and amount.spans == ((0, 0),):
                absent.append(puzzle.one(word))
            else:
                present.append(_heads_words(puzzle, word, amount))
        parts = [f"with {listing(present)}"] if present else []
        if absent:
            parts.append(f"without {listing(absent, 'or')}")
        return " and ".join(parts)


def _heads_words(puzzle: Puzzle, word: str, amount: Amount) -> str:
    if word == ANYONE:
        return f"{amount.words()} in all"
    if puzzle.is_several(word):
        return f"{amount.words()} {word if amount.ends[-1] == 1 else plural(word)}"
    return the(word) if 1 in amount and 0 not in amount else f"{amount.words()} of {the(word)}"


@dataclass(frozen=True)
class Timetable:
    """The crossings, counted from 1, on which a rule or a cost holds."""

    on: Amount
    every: int | None
    """The count starts again after so many crossings."""

    @classmethod
    def of(cls, on: object, every: object) -> Timetable | None:
        """None stands for every crossing."""
        if on is None:
            if every is not None:
                raise PuzzleError("every needs on, to say which crossings of each round are meant")
            return None
        amount = check_amount("on", on, whole=True)
        period = None if every is None else check_whole("every", every, 1)
        if min(amount.ends) < 1:
            raise PuzzleError("on counts crossings from 1, not from 0")
        if period is not None and max(amount.ends) > period:
            raise PuzzleError(f"on must be from 1 to every, {period}, not {max(amount.ends)}")
        return cls(amount, period)

    def __contains__(self, crossing: int) -> bool:
        return (crossing if self.every is None else (crossing - 1) % self.every + 1) in self.on

    @property
    def settles_after(self) -> int:
        """The crossings after which the timetable only repeats itself."""
        if self.every is not None:
            return 0
        return int(max((low or 1) - 1 if high is None else high for low, high in self.on.spans))

    def words(self) -> str:
        """``on crossings 1 and 2 of every 4``."""
        spans = [
            f"{low} onwards" if high is None else _span_words((low or 1, high))
            for low, high in self.on.spans
        ]
        noun = "crossing" if len(spans) == 1 and spans[0].isdigit() else "crossings"
        return f"on {noun} {listing(spans)}" + (f" of every {self.every}" if self.every else "")

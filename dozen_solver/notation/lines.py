"""One line of text: its words, its delimited fields, and its cells as a person types them."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from dozen_solver.board import ROWS

from .text import quoted

_NUMBER = re.compile(r"[-+]?\d{1,30}(?:\.\d{0,30})?(?:[eE][-+]?\d{1,3})?")
_WORD = re.compile(
    r"""( \#?n/a\b | \#div/0!                           # a spreadsheet's errors
        | \b(?:col|column|cell)\ (?:\d+|[a-e])\b        # "Column A"
        | [^\s,;|/\\&:=()\[\]{}"'`]+ )""",
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(
    r"""[\s|,;"]*+
        ( (?:[^\s:=,;|]++\ *+){1,4}[:=](?!.*:)          # "Board 7:", "x ="
        | \d{1,9}[.)](?=\s+\d+[^.\d])                   # "7." or "7)"
        | row\ [1-5](?=(?:\ +[\d.]+){4})                # "Row 3"
        | [^\W\d]{2}[^\d,;|\t(\[]*+\d++(?=[" ]*[,;|\t]) )  # "Puzzle 7,"
    """,
    re.VERBOSE | re.IGNORECASE,
)


@lru_cache(maxsize=256)
def whole_number(text: str) -> int | None:
    """The value of ``12``, ``12.0`` or ``1.2e1``."""
    if _NUMBER.fullmatch(text) and (value := Decimal(text)) == int(value):
        return int(value)
    return None


def is_number(text: str) -> bool:
    return text.isdecimal() or bool(_NUMBER.fullmatch(text))


class Row(NamedTuple):
    """The cells of a board, or of one row of a grid, and the other fields on either side."""

    line: int
    cells: Sequence[str]
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    fault: str = ""
    may_lack_cell: bool = False
    """Whether a cell could be empty unseen, so that a row number would make up the count."""
    is_column: bool = False
    """Whether the table is transposed."""


class Line:
    def __init__(self, number: int, text: str) -> None:
        self.number, self.text = number, text
        self.words: list[str] = _WORD.findall(text)
        self.numbers = list(filter(is_number, self.words))

    @property
    def is_title(self) -> bool:
        """Whether it is words, and not cells with a mistake among them."""
        numbers, others = len(self.numbers), len(self.words) - len(self.numbers)
        return others > 0 and (numbers < 4 or numbers <= min(others, 20))

    def starts_left_of(self, column: int) -> bool:
        """Whether its first word ends by this column, as a row number does under a header."""
        return self.text.find(self.words[0]) + len(self.words[0]) <= column

    @cached_property
    def delimiter(self) -> str:
        """The commonest one, or nothing if spaces divide the line."""
        commonest = max("\t;,|&", key=self.text.count)
        is_typed = self.text.count(commonest) < 4 and not self.is_title
        return commonest if commonest in self.text and not is_typed else ""

    def fields(self, delimiter: str) -> list[str]:
        """Empty ones keep their places."""
        [fields] = csv.reader([self.text], delimiter=delimiter, skipinitialspace=True)
        return [field.strip() for field in fields]

    def typed_row(self) -> Row:
        """The line as cells after at most one label, with any marks between them."""
        if len(self.words) == 30 and "".join(self.words[::6]).upper() == ROWS:
            return Row(self.number, [word for at, word in enumerate(self.words) if at % 6])
        prefix = _LABEL.match(self.text)
        label = [prefix[1]] if prefix else []
        _, *parts = _WORD.split(self.text[prefix.end() if prefix else 0 :])
        words, marks = parts[::2], [mark.strip(" \"'`") for mark in parts[1::2]]
        if not label and (length := _label_length(words)):
            label, words, marks = [" ".join(words[:length])], words[length:], marks[length:]
        ends_empty = bool(marks) and marks[-1].startswith(tuple(",;\t|&"))
        fault = _unevenness(words, marks[:-1]) if len(words) in (5, 25, 26) else ""
        return Row(self.number, words, label, fault=fault, may_lack_cell=ends_empty and not label)


def _label_length(words: list[str]) -> int:
    """How many of the first words are a label: a name, a row's letter, or a sixth number."""
    names = next((at for at, word in enumerate(words) if is_number(word)), 0)
    if names and len(words) - names in (5, 25):
        return names
    return 1 if len(words) == 6 or (names and words[0] in tuple(ROWS)) else 0


def _unevenness(cells: list[str], marks: list[str]) -> str:
    """The fault, if the marks group the cells otherwise than in fives."""
    for at, mark in enumerate(marks):
        if mark != marks[4 if at % 5 == 4 else 0]:
            return (
                f"the separators are uneven near {quoted(cells[at])}, number {at + 1} on the line: "
                "a row may be too short or long, or a cell empty or a fraction"
            )
    return ""

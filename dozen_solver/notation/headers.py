"""A table's header, and which fields it makes the cells."""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from dozen_solver.board import ROWS
from dozen_solver.errors import InputError

from .labels import column_order, largest_series, spell
from .rows import SPACES, Entry, Row, board_entry, is_number, whole_number
from .typed import MOST_IN_GRID_ROW, is_title, words_of

# What the names of columns mean, in lower case.
ROW_NAMES = {"row", "rows", "r", "y", "i", "line"}
COLUMN_NAMES = {"col", "column", "columns", "c", "x", "j", "variable"}
CELL_NAMES = {"cell", "position", "pos"}
VALUE_NAMES = {"value", "values", "val"}
BOARD_NAMES = {"board", "board_id", "puzzle", "puzzle_id", "game", "id", "name", "seed"}
RESULT_NAMES = {"length", "moves", "par", "score", "sum", "total"}
NO_CELL_NAMES = BOARD_NAMES | {"", "#", "row", "index", "idx", "no", "nr"} | RESULT_NAMES
_KNOWN_NAMES = ROW_NAMES | COLUMN_NAMES | CELL_NAMES | VALUE_NAMES | NO_CELL_NAMES

_SHEET_LETTERS = [first + last for first in ["", *ascii_uppercase] for last in ascii_uppercase]


@dataclass(frozen=True)
class Header:
    row: Row
    columns: list[int]
    """The fields that hold a board's 25 cells or its 5 columns, in the board's order."""
    fault: str = ""
    """Why no row under this header can be read."""

    @cached_property
    def names(self) -> list[str]:
        return [field.lower() for field in self.row.fields]

    @cached_property
    def labels(self) -> list[str]:
        return [self.row.fields[at] for at in self.columns]

    @property
    def is_wide(self) -> bool:
        """Whether each row under it is a whole board."""
        return len(self.columns) > MOST_IN_GRID_ROW

    @property
    def is_long(self) -> bool:
        """Whether each row under it is one cell."""
        return not self.columns and not self.fault

    @cached_property
    def is_crossed(self) -> bool:
        """Whether the table's columns are the board's rows."""
        return spell(self.labels, ROWS)

    @cached_property
    def ends_with_cells(self) -> bool:
        return not any(self.row.fields[max(self.columns, default=-1) + 1 :])

    @cached_property
    def _least_width(self) -> int:
        """A row may omit an empty margin, but not a column whose value could slide into a cell."""
        if self.columns and self.ends_with_cells:
            return max(self.columns) + 1
        return len(self.row.fields)

    def fits(self, row: Row) -> bool:
        """Whether each field of the row has one sure place under the header."""
        return len(row.fields) >= self._least_width and not any(row.fields[len(self.row.fields) :])

    def is_about(self, row: Row) -> bool:
        """Whether the row looks like one of this table, with or without an index."""
        spare = len(row.fields) - len(self.row.fields)
        return row.delimiter == self.row.delimiter and (spare == 1 or self.fits(row))

    def above(self, row: Row) -> Header:
        """The header with an empty corner, if its first row starts with an unnamed index."""
        head = self.row
        one_more = len(row.fields) == len(head.fields) + 1 and bool(row.fields[-1])
        labelled = one_more and (head.indent > 0 or not is_number(row.fields[0]))
        left_of_header = row.text[: head.indent + 1].lstrip().startswith(f"{row.fields[0]} ")
        if labelled or (self.is_wide and left_of_header):
            cornered = head._replace(fields=["", *head.fields])
            return Header(cornered, [at + 1 for at in self.columns], self.fault)
        return self

    def refusal(self, row: Row) -> Entry:
        width = len(self.row.fields)
        cause = self.fault or f"it has {width} fields, and this row has {len(row.fields)}"
        if self.row.line == row.line:
            return Entry(row.line, None, cause)
        return Entry(row.line, None, f"see the header at line {self.row.line}: {cause}")

    def entry(self, row: Row) -> Entry:
        """The board in a row of a wide table."""
        if self.fault or not self.fits(row):
            return self.refusal(row)
        return board_entry([row.fields[at] for at in self.columns], [row.line] * 25)


def read_header(row: Row) -> Header | None:
    """The header that a row would be, or None if it would only be a title."""
    row = row._replace(fields=[re.sub(r"^Unnamed: \d+$", "", field) for field in row.fields])
    if row.text and len(row.filled) < 3 <= len(words_of(row)):  # as in "  | A B C D E"
        return _by_series(row._replace(fields=words_of(row), delimiter=SPACES))
    names = {field.lower() for field in row.filled}
    by_series = _by_series(row)
    if by_series and (not by_series.fault or by_series.is_wide):
        return by_series
    if names & (VALUE_NAMES | CELL_NAMES) or (names & ROW_NAMES and names & COLUMN_NAMES):
        in_prose = row.delimiter == SPACES and len(names - _KNOWN_NAMES) > 1
        if not in_prose and is_title(row) and (not by_series or len(by_series.columns) < 4):
            return Header(row, [])
    return by_series or (None if "board" in names else _by_position(row))


def _by_series(row: Row) -> Header | None:
    series = largest_series(row.fields)
    labels = [row.fields[at] for at in series]
    if len(set(labels)) < 3 or (len(series) < 5 and 2 * len(series) < len(row.filled)):
        return None
    try:
        return Header(row, [series[at] for at in column_order(labels)])
    except InputError as error:
        return Header(row, series, str(error))


def _by_position(row: Row) -> Header | None:
    """Names that tell no order leave the cells in the order in which they stand."""
    has_names = len(set(row.filled)) >= 4 and not any(map(is_number, row.filled))
    if not row.is_header and (row.delimiter == SPACES or not has_names):
        return None
    columns = [at for at, name in enumerate(row.fields) if name.lower() not in NO_CELL_NAMES]
    if len(columns) in (5, 25):
        return Header(row, columns)
    return Header(row, columns, "its names do not say which 5 or 25 columns hold the cells")


def numbering(row: Row) -> list[int]:
    """The row's numbers, if they are all those from 0 or 1 up to some number, in any order."""
    numbers = [number for number in map(whole_number, words_of(row)) if number is not None]
    first = min(numbers, default=0)
    if first in (0, 1) and sorted(numbers) == list(range(first, first + len(numbers))):
        return numbers
    return []


def may_number_cells(row: Row) -> bool:
    """Whether a long row counts up as a header would, even one that lacks a column."""
    numbers = [number for number in map(whole_number, row.fields) if number is not None]
    if len(numbers) == 24 and not is_typed_count(row):
        return len(set(numbers) & set(range(26))) == 24
    return len(numbers) == 25 and bool(numbering(row))


def is_typed_count(row: Row) -> bool:
    """Whether a row is ``1 2 3 ...`` with nothing around it, as people type a board to try."""
    return row.text.startswith("1 ") and row.delimiter == SPACES and all(map(is_number, row.fields))


def sheet_columns(row: Row) -> list[int]:
    """The fields under a spreadsheet's own letters, if the row has more than a board needs."""
    if row.delimiter == SPACES or "F" not in row.fields:
        return []
    letters = list(itertools.takewhile(set(row.fields).__contains__, _SHEET_LETTERS))
    if len(letters) < 6 or len(letters) == 25 or len(row.filled) > len(letters) + 1:
        return []
    return [row.fields.index(letter) for letter in letters]

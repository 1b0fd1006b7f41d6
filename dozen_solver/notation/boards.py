"""Reading boards. A misread board is the worst fault, so whatever is ambiguous is refused."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dozen_solver.board import COLUMNS, ROWS, Board
from dozen_solver.errors import InputError

from . import nested
from .rows import (
    Row,
    board_on_line,
    cell_value,
    check_separators,
    is_rule,
    is_words,
    split_row,
    without_index,
)
from .text import LONGEST_LINE, quoted, split_lines

MOST_ROWS = 100_000
"""Rows of grids with no blank line between them. They are held until their count is known."""


class Entry(NamedTuple):
    """A board, or the reason why what stands at this line is not one."""

    line: int
    board: Board | None
    error: str = ""


def parse_board(text: str) -> Board:
    return only_board(read_boards(split_lines(text)), by_line="\n" in text.strip())


def only_board(entries: Iterator[Entry], by_line: bool) -> Board:
    first, second = next(entries), next(entries, None)
    if first.board is None:
        raise InputError(f"line {first.line}: {first.error}" if by_line else first.error)
    if second:
        raise InputError(f"line {second.line}: {second.error or 'expected only one board'}")
    return first.board


def read_boards(lines: Iterable[str]) -> Iterator[Entry]:
    """Every board, good or bad, in order. Text with none gives one error."""
    found = False
    for entry in _Reader(lines).entries():
        found = True
        yield entry
    if not found:
        yield Entry(1, None, "no board found: expected 25 numbers, on one line or in five rows")


class _Reader:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines: Iterator[tuple[int, str]] = enumerate(lines, 1)
        self._rows: list[Row] = []  # the grid being read
        self._header: list[str] = []
        self._indexed = False  # the header says that a column of row numbers comes first
        self._spaced = False  # the grid has a blank line after each row
        self._untitled_list = False  # the last line was a board in a list that has no titles
        self._titled = False
        self._brackets_close = True

    def entries(self) -> Iterator[Entry]:
        while numbered := next(self._lines, None):
            line, text = numbered
            if (start := nested.opening(text)) is not None:
                yield from self._end_grid()
                yield from self._bracketed(line, start)
            elif not is_rule(text):
                yield from self._take(split_row(line, text), text)
        yield from self._end_grid()

    def _take(self, row: Row, text: str) -> Iterator[Entry]:
        in_list, self._untitled_list = self._untitled_list, False
        if not row.cells and not row.label:
            self._spaced = len(self._rows) == 1 or (self._spaced and len(self._rows) < 5)
            if not self._spaced:
                yield from self._end_grid()
        elif self._is_header(row) or is_words(row):
            yield from self._end_grid()
            if in_list:
                self._untitled_list = True
                yield Entry(row.line, None, f"expected a board, not {quoted(text.strip())}")
            elif len(row.cells) in (5, 6, 25, 26) and not self._is_title(row):
                self._header = [cell.upper() for cell in row.cells]
                self._indexed = text.lstrip('"')[:1] in ",;\t" or len(row.cells) == 26
            else:
                self._titled = True
        elif len(row.cells) > 9:
            yield from self._end_grid()
            if self._indexed and len(self._header) >= 25 and len(row.cells) == 26:
                row = without_index(row)
            try:
                yield Entry(row.line, board_on_line(row))
            except InputError as error:
                yield Entry(row.line, None, str(error))
            self._untitled_list, self._titled = not self._titled, False
        else:
            self._rows.append(row)
            if len(self._rows) > MOST_ROWS:
                raise InputError(f"line {row.line}: over {MOST_ROWS:,} rows with no blank line")

    @staticmethod
    def _is_header(row: Row) -> bool:
        return len(row.cells) in (5, 25) and row.cells == [str(n) for n in range(len(row.cells))]

    @staticmethod
    def _is_title(row: Row) -> bool:
        return not any(row.gaps) and max(map(len, row.cells)) > 3

    def _bracketed(self, line: int, start: str) -> Iterator[Entry]:
        taken: list[tuple[int, str]] = []
        depth, size = nested.depth_change(start), len(start)
        while depth > 0 and self._brackets_close and size <= LONGEST_LINE:
            if (numbered := next(self._lines, None)) is None:
                break
            taken.append(numbered)
            depth, size = depth + nested.depth_change(numbered[1]), size + len(numbered[1]) + 1
        if size > LONGEST_LINE:
            raise InputError(f"line {line}: brackets may hold up to {LONGEST_LINE:,} characters")
        if depth > 0:  # one cut line must not swallow the boards after it
            if taken:
                self._lines, self._brackets_close = itertools.chain(taken, self._lines), False
            yield Entry(line, None, "a bracket is not closed")
            return
        try:
            value = nested.parse("\n".join([start, *(text for _, text in taken)]))
        except InputError as error:
            yield Entry(line, None, str(error))
            return
        for item in nested.boards_in(value):
            yield Entry(line, item) if isinstance(item, Board) else Entry(line, None, str(item))

    def _end_grid(self) -> Iterator[Entry]:
        rows, self._rows, self._spaced = self._rows, [], False
        if not rows:
            return
        header, self._header, self._titled = self._header, [], False
        if len(rows) == 25 and all(len(row.cells) == 1 for row in rows):
            rows = [
                Row(rows[at].line, "", [r.cells[0] for r in rows[at : at + 5]], [])
                for at in range(0, 25, 5)
            ]
        labelled = all(row.label or len(row.cells) == 6 for row in rows[1:])
        if len(rows) == 6 and rows[0].cells == list("12345") and labelled:
            rows = rows[1:]
        if len(rows) % 5:
            cells = sum(len(row.cells) for row in rows)
            error = f"a board has 5 rows and 25 cells, but this has {len(rows)} and {cells}"
            yield Entry(rows[0].line, None, error)
            return
        for at in range(0, len(rows), 5):
            yield _grid(rows[at : at + 5], header)


def _grid(rows: list[Row], header: list[str]) -> Entry:
    first = rows[0].line
    numbered = [row.cells[0] for row in rows] in (list("01234"), list("12345"))
    if numbered and all(len(row.cells) == 6 for row in rows) and not any(r.label for r in rows):
        rows = [without_index(row) for row in rows]
    labels = [row.label.upper().removeprefix("ROW").strip() for row in rows]
    for given, names, kind in ((header[-5:], COLUMNS, "columns"), (labels, ROWS, "rows")):
        shuffled = sorted(given) == list(names) and given != list(names)
        if shuffled or (given == list(ROWS) and kind == "columns"):
            return Entry(
                first, None, f"the {kind} must be {' '.join(names)}, not {' '.join(given)}"
            )
    if any(labels) and len(set(labels) - {""}) != 5:
        odd = next((row for row, label in zip(rows, labels, strict=True) if label), rows[0])
        return Entry(
            odd.line,
            None,
            f"a row starts with {quoted(odd.label)}, but not every row has a label of its own",
        )
    cells: list[int] = []
    for name, row in zip(ROWS, rows, strict=True):
        try:
            if len(row.cells) != 5:
                raise InputError(f"row {name} has {len(row.cells)} cells, not 5")
            cells += [cell_value(cell, len(cells) + at) for at, cell in enumerate(row.cells)]
            check_separators(row)
        except InputError as error:
            return Entry(row.line, None, str(error))
    return Entry(first, Board(cells))

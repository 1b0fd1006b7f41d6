"""Reading boards. A misread board is the worst fault, so whatever is ambiguous is refused.

``scanner`` turns text into rows of fields, and ``frames`` does so for labelled data. The reader
here sorts the rows into headers, titles and data. A row with a whole board is answered at once;
shorter rows are held in ``blocks``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from dozen_solver.board import Board
from dozen_solver.errors import InputError

from .blocks import Blocks
from .frames import table_rows
from .headers import Header, is_typed_count, may_number_cells, numbering, read_header, sheet_columns
from .rows import SPACES, Entry, Row, whole_number
from .scanner import Scanner
from .text import NOT_TEXT, quoted, split_lines
from .typed import (
    MOST_IN_GRID_ROW,
    board_field,
    is_padded,
    is_title,
    line_entry,
    loose_numbers,
    words_of,
)

__all__ = ["Entry", "labelled_board", "only_board", "parse_board", "read_boards"]

MOST_BINARY_LINES = 5
"""Lines that are not text, before any board. With more, it is the file that is not text."""


def parse_board(text: str) -> Board:
    return only_board(read_boards(split_lines(text)), by_line="\n" in text.strip())


def labelled_board(data: Any) -> Board:
    """The one board in a DataFrame, a Series, a mapping or a list of records."""
    return only_board(_Reader().entries(table_rows(data)), by_line=False)


def only_board(entries: Iterator[Entry], by_line: bool) -> Board:
    first = next(entries, Entry(1, None, "no board found"))
    if first.board is None:
        raise InputError(f"line {first.line}: {first.error}" if by_line else first.error)
    if second := next(entries, None):
        error = second.error or "expected only one board"
        raise InputError(f"line {second.line}: {error}" if by_line else error)
    return first.board


def read_boards(lines: Iterable[str]) -> Iterator[Entry]:
    """Every board, good or bad, in order. Text with none gives one error."""
    scanner = Scanner(lines)
    entry, has_boards, binary_lines = None, False, 0
    for entry in _Reader(scanner).entries(scanner.items()):
        has_boards = has_boards or entry.board is not None
        binary_lines += entry.error == NOT_TEXT
        if binary_lines > MOST_BINARY_LINES and not has_boards:
            raise InputError(NOT_TEXT)
        yield entry
    if entry is None:
        yield Entry(1, None, "no board found: expected 25 numbers, on one line or in five rows")


class _Reader:
    """Takes rows one at a time, and remembers the headers that are in force."""

    def __init__(self, scanner: Scanner | None = None) -> None:
        self._scanner = scanner or Scanner([])
        self._sheet: Header | None = None  # a spreadsheet's own column letters
        self._wide: Header | None = None  # the header over rows that are whole boards
        self._wide_is_new = False  # no row has come under it yet
        self._numbers: Row | None = None  # 1 to 25, which is a header if boards follow
        self._blocks = Blocks()
        self._in_list = False  # the last line was a whole board
        self._titled = False  # a title has come since the last whole board
        self._list_has_titles = False  # if not, a line of words in a list is an error
        self._refused_number = 0  # the number at the start of the last line, if it was refused

    def entries(self, items: Iterable[Row | Entry]) -> Iterator[Entry]:
        for item in items:
            if isinstance(item, Row):
                yield from self._take(self._within_sheet(item))
            elif item.error == NOT_TEXT and self._blocks.is_within_grid:
                # The line keeps its place, so that the grids after it stay in step.
                self._blocks.add(Row(item.line, ["\0"] * 5))
            else:
                yield from self._finish()
                yield item
        yield from self._finish()

    def _finish(self) -> Iterator[Entry]:
        """Answer what is held."""
        if self._numbers:
            row, self._numbers = self._numbers, None
            yield self._line(row)
        yield from self._blocks.finish()

    def _within_sheet(self, row: Row) -> Row:
        """The row without a spreadsheet's own row number."""
        if self._sheet is None or not (self._sheet.is_about(row) and self._sheet.fits(row)):
            return row
        return Row(row.line, [row.fields[at] for at in self._sheet.columns], row.delimiter)

    def _take(self, row: Row) -> Iterator[Entry]:
        words = words_of(row)
        if not words and not row.is_header:
            self._in_list = False
            yield from self._blocks.gap()
            return
        is_long = len(words) > MOST_IN_GRID_ROW
        if len(words) == 1 and is_title(row) and self._is_under_empty_corner():
            return  # the name of an index, which pandas prints on a line of its own
        if self._numbers and is_long and not is_title(row):
            yield from self._settle_numbers(self._numbers, row)
        elif self._numbers:
            yield from self._finish()
        yield from self._sort(row, is_long)

    def _sort(self, row: Row, is_long: bool) -> Iterator[Entry]:
        """Treat a row as a header, a title, a whole board or a part of one."""
        if self._blocks.expects(row) and not board_field(row):
            self._blocks.add(row)
        elif letters := sheet_columns(row):
            yield from self._finish()
            self._sheet, self._wide, self._blocks.header = Header(row, letters), None, None
        elif header := self._header_in(row):
            yield from self._start_table(header)
        elif wide := self._wide_header_over(row, is_long):
            yield from self._finish()
            yield from self._wide_entries(wide, row)
        elif not board_field(row) and (is_title(row) or self._blocks.has_no_cells(row)):
            yield from self._title(row)
        elif not is_long:
            self._in_list = False
            self._blocks.add(row)
        else:
            yield from self._finish()
            if not self._in_list and may_number_cells(row):
                self._numbers = row
            else:
                yield self._line(row)

    def _is_under_empty_corner(self) -> bool:
        above = self._numbers or self._blocks.lone_row
        return above is not None and (above.indent > 1 or not above.fields[0])

    def _header_in(self, row: Row) -> Header | None:
        if row.is_header:
            return read_header(row)
        if loose_numbers(row) >= 3:  # no cell is 0, so a count from 0 is a header
            numbers = numbering(row)
            if 0 in numbers and len(numbers) in (5, 25) and not self._in_list:
                return None if self._blocks.is_within_grid else read_header(row)
            return None
        header = read_header(row)
        # Amid a list of boards, words that only resemble a header are a bad line.
        if header and self._in_list and not header.is_wide and (header.fault or header.is_long):
            return None
        return header

    def _start_table(self, header: Header) -> Iterator[Entry]:
        if header.row.is_header and self._blocks.has_header(header):
            return  # JSON Lines repeat it for each row
        yield from self._finish()
        self._in_list, self._titled = False, not header.is_wide
        self._scanner.delimiter = header.row.delimiter
        if header.is_wide:
            self._wide, self._wide_is_new, self._blocks.header = header, True, None
        else:
            self._blocks.start(header)

    def _settle_numbers(self, numbers: Row, row: Row) -> Iterator[Entry]:
        """Decide whether a line of the numbers 1 to 25 is a board, now that a long row follows."""
        header = read_header(numbers)
        if header is None or row.delimiter != numbers.delimiter or may_number_cells(row):
            yield from self._finish()
            return
        self._numbers = None
        doubt = "it could be a header or a board; name the columns c1 to c25, or move it down"
        if header.columns != sorted(header.columns):
            yield from self._start_table(Header(numbers, header.columns, doubt))
        elif is_typed_count(numbers):
            yield Entry(numbers.line, None, doubt)
        else:
            yield from self._start_table(header)

    def _wide_header_over(self, row: Row, is_long: bool) -> Header | None:
        """The wide header, unless the row is part of something else that follows its table."""
        wide = self._wide
        if wide is None or (wide.fault and board_field(row)):
            return None
        # A faulty header that the rows do not match was only a long title.
        if row.delimiter != wide.row.delimiter or (wide.fault and row.delimiter == SPACES):
            follows = self._in_list or self._wide_is_new
            if not wide.is_about(row) and (wide.fault or not follows):
                return None
        if not is_long and not (wide.is_about(row) and len(row.filled) > 1):
            return None
        if self._wide_is_new:
            self._wide, self._wide_is_new = wide.above(row), False
            return self._wide
        return wide

    def _wide_entries(self, wide: Header, row: Row) -> Iterator[Entry]:
        is_repeat = row.fields == wide.row.fields and self._in_list
        self._in_list, self._list_has_titles = True, False
        if not is_repeat:
            yield wide.entry(row)

    def _title(self, row: Row) -> Iterator[Entry]:
        yield from self._finish()
        if self._in_list and not self._list_has_titles and not row.is_header:
            text = row.text.strip() or " ".join(row.filled)
            yield Entry(row.line, None, f"expected a board, not {quoted(text)}")
        else:
            self._in_list, self._titled = False, True
        self._blocks.note_title(row)

    def _line(self, row: Row) -> Entry:
        """A whole board with no header over it."""
        entry, first = line_entry(row), whole_number(row.fields[0])
        counts_on = first == self._refused_number + 1
        if entry.board and counts_on and is_padded(row) and len(row.filled) == 25:
            error = f"{first} may be a row number, with the last cell empty; add a header"
            entry = Entry(row.line, None, error)
        self._refused_number = 0 if entry.board or first is None else first
        self._in_list, self._list_has_titles, self._titled = True, self._titled, False
        return entry

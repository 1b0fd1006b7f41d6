"""Reading boards. A misread board is the worst fault, so whatever is ambiguous is refused.

``scanner`` turns text into lines, and ``headers`` finds those that head a table. ``tables`` finds
the cells of a line under a header, and ``lines`` those of any other. ``grids`` makes the boards.
docs/notation.md gives the rules.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from dozen_solver.board import Board
from dozen_solver.errors import InputError

from .frames import labelled_entries
from .grids import Entry, grid_entries, is_whole_board, line_entry
from .headers import number_header, word_header
from .lines import Line, Row
from .scanner import ahead, scan
from .tables import Header
from .text import NOT_TEXT, quoted, split_lines

__all__ = ["Entry", "labelled_board", "only_board", "parse_board", "read_boards"]

MOST_ROWS = 100_000
"""Rows of grids with no blank line between them. They are held until their count is known."""

Item = Row | Entry | Header | Line
"""A ``Line`` that is left as it is, is a title or blank."""


def parse_board(text: str) -> Board:
    return only_board(read_boards(split_lines(text)), by_line="\n" in text.strip())


def labelled_board(data: Any) -> Board:
    """The one board in a DataFrame, a Series, a dict or a list of dicts."""
    return only_board(labelled_entries(data), by_line=False)


def only_board(entries: Iterator[Entry], by_line: bool) -> Board:
    first = next(entries)
    if first.board is None:
        raise InputError(f"line {first.line}: {first.error}" if by_line else first.error)
    if second := next(entries, None):
        error = second.error or "expected only one board"
        raise InputError(f"line {second.line}: {error}" if by_line else error)
    return first.board


def read_boards(lines: Iterable[str]) -> Iterator[Entry]:
    """Every board, good or bad, in order. Text with none gives one error."""
    entry, has_boards = None, False
    for entry in _entries(_without_strays(_items(scan(lines)))):
        if entry.error == NOT_TEXT and not has_boards:
            raise InputError(f"line {entry.line}: {NOT_TEXT}")
        has_boards = has_boards or entry.board is not None
        yield entry
    if entry is None:
        yield Entry(1, None, "no board found: expected 25 numbers, on one line or in five rows")


def _items(scanned: Iterator[Line | Entry]) -> Iterator[Item]:
    """What each line is. A header holds until the next one."""
    [lines] = itertools.tee(scanned, 1)
    header: Header | None = None
    item: Item | None = None
    for line in lines:
        if isinstance(line, Entry) or not line.words:
            item = line
        elif line.is_title:
            item = word_header(line, _rows_below(lines)) or line
            if item is line and header and header.is_filled_by(line):
                item = header.row(line)
        elif header and line.words == header.words:
            item = header
        else:
            is_top = not isinstance(item, Row | Header)
            item = number_header(line, _rows_below(lines), is_top) or (
                header.row(line) if header else line.typed_row()
            )
        if isinstance(item, Header):
            header = item
        yield item


def _rows_below(lines: Iterator[Line | Entry]) -> Iterator[Line]:
    """The rows among the next few lines. Nothing is read until one is asked for."""
    for line in itertools.islice(ahead(lines), 6):
        if isinstance(line, Line) and line.words and not line.is_title:
            yield line


def _without_strays(items: Iterator[Item]) -> Iterator[Item]:
    """Words straight under a board on one line are an error, unless that board had a title."""
    is_titled = is_in_list = False
    for item in items:
        is_title = isinstance(item, Line) and bool(item.words)
        if isinstance(item, Line) and is_title and is_in_list:
            yield Entry(item.number, None, f"expected a board, not {quoted(item.text.strip())}")
            continue
        is_in_list = isinstance(item, Row) and is_whole_board(item) and not is_titled
        is_titled = is_title or (is_titled and isinstance(item, Line))
        yield item


def _entries(items: Iterator[Item]) -> Iterator[Entry]:
    """Whole boards pass at once, and the rows of grids are held until something else comes."""
    rows: list[Row] = []
    gap = 0  # how many of the rows stand above a blank line
    for item in itertools.chain(items, [Header([])]):
        if isinstance(item, Row) and not is_whole_board(item):
            rows.append(item)
            if len(rows) > MOST_ROWS:
                raise InputError(f"line {item.line}: over {MOST_ROWS:,} rows with no blank line")
        elif isinstance(item, Line) and not item.words and gap < len(rows) < 5:
            gap = len(rows)
        else:
            for run in (rows[:gap], rows[gap:]) if len(rows) > 5 else (rows,):
                yield from grid_entries(run)
            rows, gap = [], 0
            if isinstance(item, Row | Entry):
                yield line_entry(item) if isinstance(item, Row) else item

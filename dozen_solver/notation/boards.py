"""Reading boards. A misread board is the worst fault, so whatever is ambiguous is refused.

``nested`` and ``lines`` turn text into fields, and ``tables`` finds the cells among them. Those
work on plain data, and this module makes the boards: of one row of 25, or of five rows of five.
docs/notation.md gives the rule.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dozen_solver.board import HIGHEST, LOWEST, Board, as_board, cell_name, shape_fault
from dozen_solver.errors import InputError
from solver_common.text import NOT_TEXT
from solver_common.words import brief

from .frames import NO_BOARD, labelled_rows
from .labels import are_row_numbers, find_series, parse_label
from .lines import Line, integer, is_number
from .nested import Value, scan
from .tables import Header, Row, find_rows

MOST_ROWS = 100_000
"""Rows of grids with no blank line between them. They are held until their count is known."""

_MAY_BE_NUMBERED = "the first column may be row numbers, with a cell empty; add a full header"
_MAY_BE_COLUMNS = (
    "25 rows may hold five grids or a board in each column; "
    "put a blank line between the grids, or transpose the table"
)


class Entry(NamedTuple):
    """A board, or the reason why what stands at this line is not one."""

    line: int
    board: Board | None
    error: str = ""


def text_entries(text: str) -> Iterator[Entry]:
    return read_boards(re.split(r"\r\n?|\n", text))


def labelled_entries(data: Any, line: int = 1) -> Iterator[Entry]:
    """The boards in a DataFrame, a Series, a dict or a list of dicts."""
    return _entries(labelled_rows(data, line))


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
    for entry in _entries(find_rows(scan(lines))):
        if entry.error == NOT_TEXT and not has_boards:
            raise InputError(f"line {entry.line}: {NOT_TEXT}")
        has_boards = has_boards or entry.board is not None
        yield entry
    if entry is None:
        yield Entry(1, None, "no board found: expected 25 numbers, on one line or in five rows")


def _entries(items: Iterable[Row | Header | Line | Value]) -> Iterator[Entry]:
    """Whole boards pass at once, and the rows of grids are held until something else comes."""
    rows: list[Row] = []
    gap = 0  # how many of the rows stand above a blank line
    is_titled = is_in_list = False
    for item in itertools.chain(items, [Header([])]):
        is_title = isinstance(item, Line) and bool(item.words)
        if isinstance(item, Line) and item.is_comment:
            continue
        if isinstance(item, Row) and not item.is_board:
            rows.append(item)
            if len(rows) > MOST_ROWS:
                raise InputError(f"line {item.line}: over {MOST_ROWS:,} rows with no blank line")
        elif isinstance(item, Line) and not is_title and gap < len(rows) < 5:
            gap = len(rows)
        else:
            for run in (rows[:gap], rows[gap:]) if len(rows) > 5 else (rows,):
                yield from _grid_entries(run)
            rows, gap = [], 0
        if isinstance(item, Value):
            yield from _value_entries(item)
        elif isinstance(item, Row) and item.is_board:
            yield _grid_entry(item.parts) if item.parts else _line_entry(item)
        elif isinstance(item, Line) and is_title and is_in_list:
            yield Entry(item.number, None, f"expected a board, not {brief(item.text.strip())}")
            continue
        # In a list of boards with no titles, words stand where a board should.
        is_in_list = isinstance(item, Row) and item.is_board and not is_titled
        is_titled = is_title or (is_titled and isinstance(item, Line))


def _line_entry(row: Row) -> Entry:
    try:
        if row.fault:
            raise InputError(row.fault)
        if len(row.cells) != 25:
            error = f"a board has 25 cells, but this line has {len(row.cells)}"
            if odd := next((cell for cell in row.cells if cell and not is_number(cell)), None):
                error += f", and {brief(odd)} is not a number"
            elif len(row.cells) > 25:
                error += ", and no header says which are the cells"
            raise InputError(error)
        if row.may_lack_cell and integer(row.cells[0]) in (row.line - 1, row.line):
            raise InputError(_MAY_BE_NUMBERED)
        return Entry(row.line, Board(map(_cell, row.cells, range(25))))
    except InputError as error:
        return Entry(row.line, None, str(error))


def _grid_entries(rows: list[Row]) -> Iterator[Entry]:
    """The boards in a run of short rows: a grid in each five, or a single column of 25 cells."""
    if len(rows) == 25 and not any(row.fault for row in rows):
        if all(len(row.cells) == 1 and not row.others[0] for row in rows):
            yield _line_entry(Row(rows[0].line, [row.cells[0] for row in rows]))
            return
        if not any(len(set(column)) == 5 for column in _label_columns(rows)):
            yield Entry(rows[0].line, None, _MAY_BE_COLUMNS)
            return
    if len(rows) % 5:
        yield _grid_entry(rows)
    else:
        yield from (_grid_entry(rows[at : at + 5]) for at in range(0, len(rows), 5))


def _grid_entry(rows: Sequence[Row]) -> Entry:
    if faulty := next((row for row in rows if row.fault), None):
        return Entry(faulty.line, None, faulty.fault)
    if fault := shape_fault([row.cells for row in rows]):
        odd = next((row for row in rows if len(row.cells) != 5), rows[0])
        return Entry(odd.line if len(rows) == 5 else rows[0].line, None, fault)
    row, cells = rows[0], [0] * 25
    try:
        for rank, row in enumerate(_in_order(rows)):
            places = range(rank, 25, 5) if row.is_column else range(5 * rank, 5 * rank + 5)
            for text, place in zip(row.cells, places, strict=True):
                cells[place] = _cell(text, place)
    except InputError as error:
        return Entry(row.line, None, str(error))
    return Entry(rows[0].line, Board(cells))


def _in_order(rows: Sequence[Row]) -> list[Row]:
    """Five rows in the order of their labels: letters in any column, or else the first column."""
    if all(row.may_lack_cell for row in rows) and are_row_numbers([row.cells[0] for row in rows]):
        raise InputError(_MAY_BE_NUMBERED)
    if not any(row.is_column or any(row.others) for row in rows):
        return list(rows)
    columns = _label_columns(rows)
    labels, series = columns[0], find_series(columns[0])
    if rows[0].is_column != (series.is_complete and series.names == "columns"):
        raise InputError("A to E must label the columns and F to J the rows, or both be swapped")
    are_names = len(set(labels) - {""}) == 5 and len(series.places) < 2
    if any(labels) and not (series.is_complete or are_names or are_row_numbers(labels)):
        shown = brief(" ".join(label or "-" for label in labels))
        raise InputError(f"a row has 5 cells, and the labels {shown} do not name five rows")
    order = series.places if series.is_complete else list(range(5))
    if any(other.is_complete and other.places != order for other in map(find_series, columns)):
        raise InputError("another column numbers the rows otherwise; label them F to J")
    return [rows[at] for at in order]


def _label_columns(rows: Sequence[Row]) -> list[tuple[str, ...]]:
    """The columns beside the cells: those of letters if there are any, or else all."""
    columns = list(itertools.zip_longest(*(row.others for row in rows), fillvalue=""))
    kinds = [[label[0] for label in map(parse_label, set(column)) if label] for column in columns]
    lettered = [each for each, kind in zip(columns, kinds, strict=True) if kind.count("letter") > 2]
    return lettered or columns


def _cell(text: str, place: int) -> int:
    value = integer(text)
    if value is None or not LOWEST <= value <= HIGHEST:
        shown = brief(text) if text else "empty"
        raise InputError(f"cell {cell_name(place)} is {shown}, not a whole number from 1 to 99")
    return value


def _value_entries(value: Value) -> Iterator[Entry]:
    """A board, an object with a ``board`` or ``boards`` field, a list of these, or records."""
    line, data, fault = value
    match data:
        case {"metadata": {"source_dataset": "dozen", "puzzle": str(board)}}:  # from `tasks`
            data = board
        case {"boards": boards} if "board" not in data:
            data = boards
    is_list = isinstance(data, list) and len(data) > 0 and _is_whole(data[0])
    items = data if is_list else [data]
    are_records = all(
        isinstance(item, dict) and len(item) >= 5 and not _is_whole(item.get("board"))
        for item in items
    )
    for number, item in enumerate([data] if are_records else items, 1):
        try:
            if are_records:
                yield from labelled_entries(item, line)
            elif fault or (isinstance(item, dict) and "board" not in item):
                raise InputError(fault or NO_BOARD)
            else:
                yield Entry(line, as_board(item["board"] if isinstance(item, dict) else item))
        except InputError as error:
            place = f"board {number} of the list: " if is_list and not are_records else ""
            yield Entry(line, None, f"{place}{error}")


def _is_whole(item: Any) -> bool:
    """Whether a part of a JSON value is meant as a board, and not as a row, a cell or a name."""
    if isinstance(item, list):
        return len(item) > 12 or any(isinstance(part, list) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and len(item) > 25)

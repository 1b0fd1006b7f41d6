"""Boards from rows of cells: one row of 25, or five rows of five in the order of their labels."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dozen_solver.board import HIGHEST, LOWEST, ROWS, Board, cell_name
from dozen_solver.errors import InputError
from solver_common.words import counted

from .labels import are_row_numbers, find_series, parse_label
from .lines import Row, is_number, whole_number
from .text import quoted

_MAY_BE_NUMBERED = "the first column may be row numbers, with a cell empty; add a full header"


class Entry(NamedTuple):
    """A board, or the reason why what stands at this line is not one."""

    line: int
    board: Board | None
    error: str = ""


def is_whole_board(row: Row) -> bool:
    """Whether a row is meant as a board, and not as a row of a grid."""
    return len(row.cells) > 9


def line_entry(row: Row) -> Entry:
    try:
        if row.fault:
            raise InputError(row.fault)
        if len(row.cells) != 25:
            raise InputError(_miscount(row.cells))
        if row.may_lack_cell and whole_number(row.cells[0]) in (row.line - 1, row.line):
            raise InputError(_MAY_BE_NUMBERED)
        return Entry(row.line, Board(_values(row.cells, range(25))))
    except InputError as error:
        return Entry(row.line, None, str(error))


def _miscount(cells: Sequence[str]) -> str:
    error = f"a board has 25 cells, but this line has {len(cells)}"
    if odd := next((cell for cell in cells if not is_number(cell)), None):
        return f"{error}, and {quoted(odd)} is not a number"
    return f"{error}, and no header says which are the cells" if len(cells) > 25 else error


def grid_entries(rows: list[Row]) -> Iterator[Entry]:
    """The boards in a run of short rows: a grid in each five, or a single column of 25 cells."""
    is_column = all(len(row.cells) == 1 and not row.before and not row.fault for row in rows)
    if len(rows) == 25 and is_column:
        yield line_entry(Row(rows[0].line, [row.cells[0] for row in rows]))
    elif len(rows) % 5:
        shape = f"{counted(sum(len(row.cells) for row in rows), 'cell')} in "
        error = f"a board has 25 cells in 5 rows, but this has {shape}{counted(len(rows), 'row')}"
        faults = (Entry(row.line, None, row.fault) for row in rows if row.fault)
        yield next(faults, Entry(rows[0].line, None, error))
    elif len(rows) == 25 and find_series([" ".join(row.before) for row in rows]).is_complete:
        yield Entry(rows[0].line, None, "each row is labelled as a cell; transpose the table")
    else:
        yield from (_grid_entry(rows[at : at + 5]) for at in range(0, len(rows), 5))


def _grid_entry(rows: list[Row]) -> Entry:
    line = rows[0].line
    try:
        for name, row in zip(ROWS, rows, strict=True):
            if row.fault or len(row.cells) != 5:
                line = row.line
                raise InputError(row.fault or f"row {name} has {len(row.cells)} cells, not 5")
        if all(row.may_lack_cell for row in rows) and are_row_numbers(
            [row.cells[0] for row in rows]
        ):
            raise InputError(_MAY_BE_NUMBERED)
        cells = [0] * 25
        for rank, at in enumerate(_row_order(rows)):
            line = rows[at].line
            places = range(rank, 25, 5) if rows[at].is_column else range(5 * rank, 5 * rank + 5)
            for place, value in zip(places, _values(rows[at].cells, places), strict=True):
                cells[place] = value
    except InputError as error:
        return Entry(line, None, str(error))
    return Entry(rows[0].line, Board(cells))


def _row_order(rows: list[Row]) -> list[int]:
    """The order that the rows' labels give: letters in any column, or else the first column."""
    before, after = _columns(row.before for row in rows), _columns(row.after for row in rows)
    lettered = [column for column in before + after if _is_lettered(column)]
    labels = next(iter(lettered + before), [])
    series = find_series(labels)
    if rows[0].is_column != (series.is_complete and series.names == "columns"):
        raise InputError("A to E must label the columns and F to J the rows, or both be swapped")
    are_names = len(set(labels) - {""}) == 5 and len(series.places) < 2
    if labels and not (series.is_complete or are_names or are_row_numbers(labels)):
        shown = quoted(" ".join(label or "-" for label in labels))
        raise InputError(f"a row has 5 cells, and the labels {shown} do not name five rows")
    order = series.places if series.is_complete else list(range(5))
    for other in map(find_series, lettered or before + after):
        if other.is_complete and other.places != order:
            raise InputError("another column numbers the rows otherwise; label them F to J")
    return order


def _columns(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """Those that are not empty."""
    columns = itertools.zip_longest(*rows, fillvalue="")
    return [list(column) for column in columns if any(column)]


def _is_lettered(labels: list[str]) -> bool:
    kinds = [parsed[0] for parsed in map(parse_label, set(labels)) if parsed]
    return kinds.count("letter") >= 3


def _values(cells: Sequence[str], places: range) -> list[int]:
    values = []
    for cell, place in zip(cells, places, strict=True):
        value = whole_number(cell)
        if value is None or not LOWEST <= value <= HIGHEST:
            shown = quoted(cell) if cell else "empty"
            raise InputError(f"cell {cell_name(place)} is {shown}, not a whole number from 1 to 99")
        values.append(value)
    return values

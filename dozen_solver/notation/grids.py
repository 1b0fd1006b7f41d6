"""Boards that take several rows of a table: five rows of five cells, or a row for each cell."""

from __future__ import annotations

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

from dozen_solver.board import COLUMNS, ROWS
from dozen_solver.errors import InputError
from solver_common.words import counted

from .headers import (
    BOARD_NAMES,
    CELL_NAMES,
    COLUMN_NAMES,
    NO_CELL_NAMES,
    ROW_NAMES,
    VALUE_NAMES,
    Header,
    numbering,
    read_header,
)
from .labels import column_order, listed, order_of, ranks, row_order, spell
from .rows import Entry, Row, board_entry, is_number, whole_number
from .typed import is_padded, label_and_cells, words_of

Columns = list[tuple[str, ...]]


def block_entries(header: Header | None, rows: list[Row], under_names: bool) -> Iterator[Entry]:
    """The boards in rows that stand together, perhaps under a title that might name columns."""
    if _starts_with_header(rows):
        header, rows = read_header(rows[0]) or Header(rows[0], []), rows[1:]
    if header and not header.is_about(rows[0]) and (header.fault or header.is_long):
        header, under_names = None, True
    if header:
        header = header.above(rows[0])
    if _has_row_per_cell(header, rows):
        for cells in _by_board(header, rows):
            try:
                yield from _long_entries(header, cells)
            except InputError as error:
                yield Entry(cells[0].line, None, str(error))
    elif header and header.fault:
        yield header.refusal(rows[0])
    elif len(rows) % 5:
        yield Entry(rows[0].line, None, _miscount(header, rows))
    else:
        for at in range(0, len(rows), 5):
            try:
                yield _grid(header, rows[at : at + 5], under_names)
            except InputError as error:
                yield Entry(rows[at].line, None, str(error))


def _starts_with_header(rows: list[Row]) -> bool:
    """Whether the first row only numbers the columns. Without a sign of that, it may be cells."""
    if len(rows) % 5 != 1 or len(rows) == 1 or not (numbers := numbering(rows[0])):
        return False
    return 0 in numbers or any(len(words_of(row)) > len(numbers) for row in rows[:2])


def _miscount(header: Header | None, rows: list[Row]) -> str:
    if header and all(map(header.fits, rows)):
        count = len(header.columns) * len(rows)
    else:
        count = sum(len(label_and_cells(row).cells) for row in rows)
    found = counted(count, "cell") + (f" in {len(rows)} rows" if len(rows) > 1 else "")
    return f"a board has 25 cells, on one line or in 5 rows, but this has {found}"


def _columns(rows: Sequence[Row]) -> Columns:
    """The fields, column by column. A short row is filled up with empty ones."""
    width = max(len(row.fields) for row in rows)
    return list(zip(*(row.fields + [""] * (width - len(row.fields)) for row in rows), strict=True))


def _grid(header: Header | None, rows: list[Row], under_names: bool) -> Entry:
    if header and all(header.is_about(row) and header.fits(row) for row in rows):
        if len(header.row.fields) > 5:
            cells = [[row.fields[at] for at in header.columns] for row in rows]
            return _arranged(rows, cells, _order_under(header, _columns(rows)), header.is_crossed)
    elif header and not header.ends_with_cells:
        return header.refusal(next((row for row in rows if not header.fits(row)), rows[0]))
    return _typed_grid(header, rows, under_names or _has_room_for_index(header, rows))


def _typed_grid(header: Header | None, rows: list[Row], may_have_index: bool) -> Entry:
    """Five rows that each hold five cells and perhaps a label, however they are divided."""
    typed = [label_and_cells(row) for row in rows]
    labels, cells = [row.label for row in typed], [row.cells for row in typed]
    firsts = [row[0] if row else "" for row in cells]
    if not any(labels) and ranks(firsts, 5):
        if all(len(row) == 6 for row in cells):
            labels, cells = firsts, [row[1:] for row in cells]
        elif may_have_index:
            raise InputError(f"{listed(firsts)} may be row numbers, with a column of cells missing")
    for name, row, (_, _, fault), values in zip(ROWS, rows, typed, cells, strict=True):
        if len(values) != 5:
            return Entry(row.line, None, f"row {name} has {len(values)} cells, not 5")
        if fault:
            return Entry(row.line, None, fault)
    if header:
        cells = [[row[sorted(header.columns).index(at)] for at in header.columns] for row in cells]
    crossed = header is not None and header.is_crossed
    return _arranged(rows, cells, row_order(labels, crossed), crossed)


def _has_room_for_index(header: Header | None, rows: list[Row]) -> bool:
    """Whether the layout would look the same if it held an index and only four columns."""
    if header is None:
        return all(map(is_padded, rows))
    is_exact = len(header.row.fields) == 5 and ranks(header.labels, 5)
    return not is_exact or rows[0].indent < header.row.indent


def _order_under(header: Header, columns: Columns) -> list[int]:
    """The order of five rows, told by the columns that hold no cells."""
    named = enumerate(zip(header.names, columns, strict=False))
    others = [(name, labels) for at, (name, labels) in named if at not in header.columns]
    others = [(name, labels) for name, labels in others if any(labels)]
    for name, labels in others:
        if name in BOARD_NAMES and len(set(labels) - {""}) not in (1, 5):
            raise InputError(f"five rows in a run belong to different boards: {listed(labels)}")
    letters = set(COLUMNS if header.is_crossed else ROWS)
    sure = [labels for _, labels in others if {label.upper() for label in labels} <= letters]
    sure += [labels for name, labels in others if name in ROW_NAMES]
    if sure or header.is_crossed:
        return row_order([*sure, *(labels for _, labels in others), [""] * 5][0], header.is_crossed)
    counting = [labels for _, labels in others if ranks(labels, 5)]
    orders = {tuple(row_order(labels)) for labels in counting}
    index = next((labels for labels in columns[: min(header.columns)] if any(labels)), None)
    if index not in counting:
        if index and not counting and others[0][0] in ("", "index") and not _ascends(index):
            return row_order(index)
        orders.add(tuple(range(5)))
    if len(orders) > 1:
        raise InputError('the order of the rows is unclear: name the column that gives it "row"')
    return list(orders.pop())


def _ascends(labels: Sequence[str]) -> bool:
    numbers = {whole_number(label) for label in labels}
    return [whole_number(label) for label in labels] == sorted(n for n in numbers if n is not None)


def _arranged(rows: list[Row], cells: list[list[str]], order: list[int], crossed: bool) -> Entry:
    places = [(row, column) for row in order for column in range(5)]
    if crossed:
        places = [(row, column) for column in range(5) for row in order]
    lines = [rows[row].line for row, _ in places]
    return board_entry([cells[row][column] for row, column in places], lines)


def _has_row_per_cell(header: Header | None, rows: list[Row]) -> bool:
    if header and header.is_long:
        return True
    if len(rows) < 25 or (header and not header.fault and spell(header.labels, COLUMNS)):
        return False
    if len(rows) == 25 and all(len(row.filled) < 5 for row in rows):
        return True
    return _cell_order([row.filled[0] for row in rows[:25]]) is not None


def _cell_order(labels: Sequence[str]) -> list[int] | None:
    try:
        return column_order(labels)
    except InputError:
        return None


def _by_board(header: Header | None, rows: list[Row]) -> list[list[Row]]:
    """The rows of each board, if a column names the boards."""
    for at, name in enumerate(header.names if header else []):
        if name in BOARD_NAMES:
            boards = defaultdict(list)
            for row in rows:
                boards[tuple(row.fields[at : at + 1])].append(row)
            if 5 * len(boards) < len(rows):
                return list(boards.values())
    return [rows]


def _long_entries(header: Header | None, rows: list[Row]) -> list[Entry]:
    """The boards in a row for each cell. Each column of values is a board."""
    if len(rows) != 25:
        raise InputError(f"a board has 25 cells, but this table has rows for {len(rows)}")
    width = len(header.row.fields) if header else statistics.mode(len(row.fields) for row in rows)
    if odd := next((row for row in rows if len(row.fields) != width), None):
        return [Entry(odd.line, None, f"this row has {len(odd.fields)} fields, not {width}")]
    names = dict(enumerate(header.names)) if header else {}
    columns = [(names.get(at, ""), column) for at, column in enumerate(_columns(rows))]
    columns = [(name, column) for name, column in columns if any(column)]
    order, last_label = _long_order(columns, has_header=header is not None)
    values = [column for name, column in columns if name in VALUE_NAMES]
    if not values:
        rest = columns[last_label + 1 :]
        values = [column for name, column in rest if not name or name not in NO_CELL_NAMES]
    if not values or (len(values) > 1 and last_label > 0):
        raise InputError('it is unclear which column holds the cells: name it "value"')
    lines = [rows[at].line for at in order]
    return [board_entry([column[at] for at in order], lines) for column in values]


def _long_order(
    columns: list[tuple[str, tuple[str, ...]]], has_header: bool
) -> tuple[list[int], int]:
    """Where to find each cell, and the last of the columns that say so."""
    if len(columns) == 1:
        return list(range(25)), -1
    down = _coordinate(columns, ROWS, ROW_NAMES | {"index"})
    across = _coordinate(columns, COLUMNS, COLUMN_NAMES)
    if down and across and down[0] != across[0]:
        places = [5 * row + column for row, column in zip(down[1], across[1], strict=True)]
        if len(set(places)) != 25:
            raise InputError("two rows of the table name the same cell")
        return order_of(places), max(down[0], across[0])
    for at, (name, labels) in enumerate(columns):
        may_name_cells = name in CELL_NAMES or not is_number(labels[0])
        if may_name_cells and (order := _cell_order(labels)):
            return order, at
    # Beside five columns, a plain index might as well number the rows of five grids.
    all_boards = has_header and len(columns) != 6 and all(is_number(n) for n, _ in columns[1:])
    if (len(columns) == 2 or all_boards) and (order := _cell_order(columns[0][1])):
        return order, 0
    raise InputError("no labels say which cell is which: use FA to JE, or a row and a column")


def _coordinate(
    columns: list[tuple[str, tuple[str, ...]]], letters: str, names: set[str]
) -> tuple[int, list[int]] | None:
    """The column that has these letters or else one of these names, and the places it gives."""
    found = [at for at, (_, labels) in enumerate(columns) if spell(labels, letters)]
    for at, (name, labels) in enumerate(columns):
        if name in names and not spell(labels, ROWS) and not spell(labels, COLUMNS):
            found.append(at)
    return next(((at, places) for at in found if (places := ranks(columns[at][1], 5))), None)

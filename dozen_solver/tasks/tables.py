"""A file of records, as JSON Lines, a JSON array or CSV. The text tells which, not its name."""

import csv
import io
import json
import re
from collections.abc import Container, Iterator
from typing import Any, BinaryIO, NamedTuple

from dozen_solver.errors import InputError
from solver_common.text import decode_stream
from solver_common.words import brief

LARGEST_FILE = 1 << 30
LINES_ABOVE_DATA = 20

_JSON_START = re.compile(r"\s*(?:\{|\[\s*(?:[{\]]|$))")


class Row(NamedTuple):
    place: str
    """Such as "line 7"."""
    fields: dict[str, Any]
    fault: str = ""
    """What is wrong with it, if it cannot be read."""


class Table(NamedTuple):
    rows: list[Row]
    is_csv: bool = False


def field_name(written: str) -> str:
    """The form in which names of fields are compared, so that "Task ID" is task_id."""
    return "_".join(written.strip('\ufeff" \t').lower().split())


def read_table(file: BinaryIO, header_marks: Container[str]) -> Table:
    """The records from the first line that opens JSON, or that has a cell in ``header_marks``.

    What stands above that line is a title. A bad record costs only itself, where it can.
    """
    text = decode_stream(file).read(LARGEST_FILE + 1)
    if len(text) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE >> 30} GB")
    lines = text.rstrip("\x1a").rstrip().removesuffix("\n```").split("\n")
    for above, line in enumerate(lines[: LINES_ABOVE_DATA + 1]):
        if start := _JSON_START.match(line):
            read = _array_rows if "[" in start[0] else _json_line_rows
            return Table(list(read(lines, above)))
        for delimiter in ",;\t|":
            names = map(field_name, line.split(delimiter))
            if delimiter in line and any(name in header_marks for name in names):
                return Table(list(_csv_rows(lines, above, delimiter)), is_csv=True)
    if text.strip():
        raise InputError("this is neither JSON nor CSV whose header has 'id' or the id of a task")
    return Table([])


def _json_row(place: str, record: object) -> Row:
    if not isinstance(record, dict):
        return Row(place, {}, "it is not a JSON object")
    return Row(place, {field_name(name): value for name, value in record.items()})


def _json_fault(error: Exception) -> str:
    return getattr(error, "msg", "a number or a nest of brackets is too large")


def _json_line_rows(lines: list[str], above: int) -> Iterator[Row]:
    for number, line in enumerate(lines[above:], above + 1):
        line = line.strip().lstrip("\ufeff")  # files that were joined have a mark in the middle
        if line and not line.startswith(("```", "#", "//")):
            place = f"line {number}"
            try:
                yield _json_row(place, json.loads(line))
            except (ValueError, RecursionError) as error:
                yield Row(place, {}, f"it is not one whole JSON object: {_json_fault(error)}")


def _array_rows(lines: list[str], above: int) -> Iterator[Row]:
    try:
        items = json.loads("\n".join(lines[above:]))
    except (ValueError, RecursionError) as error:
        place = f"line {above + getattr(error, 'lineno', 1)}"
        raise InputError(f"{place}: this is not one JSON array: {_json_fault(error)}") from None
    for number, item in enumerate(items, 1):
        yield _json_row(f"item {number}", item)


def _csv_rows(lines: list[str], above: int, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(LARGEST_FILE)
    body = io.StringIO("\n".join(lines[above:]))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    place = f"line {above + 1}"
    try:
        for cells in reader:
            names = [field_name(cell) for cell in cells]
            if not header:
                header = names
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise InputError(f"{place}: two columns are named {brief(twice[0])}")
            elif any(names) and names != header:
                yield _csv_row(place, header, cells)
            place = f"line {above + reader.line_num + 1}"
    except csv.Error as error:  # after a stray quote, no later row can be trusted
        yield Row(place, {}, f"from here to the end, the file is not valid CSV: {error}")


def _csv_row(place: str, header: list[str], cells: list[str]) -> Row:
    named = max(at for at, name in enumerate(header) if name) + 1
    if any(cell.strip() for cell in cells[named:]):
        return Row(place, {}, "it has more cells than the header; put the reply in double quotes")
    cells += [""] * (named - len(cells))
    return Row(place, {name: cell for name, cell in zip(header, cells, strict=False) if name})

"""A file of records, as JSON Lines, a JSON array or CSV. The text tells which, not its name."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from dozen_solver.errors import InputError
from solver_common.records import LONGEST_LINE, Record, json_fault, json_lines
from solver_common.text import decode

LARGEST_FILE = 1 << 30
ID_KEYS = ("id", "task_id")
LINES_ABOVE_HEADER = 20

_JSON_START = re.compile(r"^[ \t]*(?:\{|\[\s*[{\]])", re.MULTILINE)


class Row(NamedTuple):
    place: str
    """Such as "line 7"."""
    record: Record
    fault: str = ""
    """What is wrong with it, if it cannot be read."""


def read_rows(file: BinaryIO) -> Iterator[Row]:
    """The records, with their keys in lower case. A bad one costs only itself, where it can."""
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE >> 30} GB")
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    top = text.split("\n", LINES_ABOVE_HEADER + 1)[: LINES_ABOVE_HEADER + 1]
    start = _JSON_START.search(text)
    above_json = text.count("\n", 0, start.start()) if start else len(top)
    for number, line in enumerate(top[:above_json]):
        if delimiter := _header_delimiter(line):
            return _csv_rows(text, number, delimiter)
    if start is None:
        if text.strip():
            raise InputError("this is neither JSON nor CSV with a header that has an 'id' column")
        return iter(())
    # Titles and fences above the data become blank lines, so that the rest keep their numbers.
    text = "\n" * above_json + text[start.start() :]
    return _json_line_rows(text) if start[0].endswith("{") and "[" not in start[0] else _array(text)


def _row(place: str, record: Record) -> Row:
    return Row(place, {_key(key): value for key, value in record.items()})


def _key(written: str) -> str:
    return "_".join(written.strip('\ufeff" \t').lower().split())


def _json_line_rows(text: str) -> Iterator[Row]:
    for number, record in json_lines(io.StringIO(text)):
        place = f"line {number}"
        if isinstance(record, str):
            yield Row(place, {}, f"it{record.removeprefix(place)}")
        else:
            yield _row(place, record)


def _array(text: str) -> Iterator[Row]:
    try:
        items = json.loads(text.rstrip("` \t\n"))
    except (ValueError, RecursionError) as error:
        place = f"line {error.lineno}: " if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{place}this is not one whole JSON array: {json_fault(error)}") from None
    for number, item in enumerate(items, 1):
        place = f"item {number}"
        yield (
            _row(place, item) if isinstance(item, dict) else Row(place, {}, "it is no JSON object")
        )


def _header_delimiter(line: str) -> str | None:
    """The character between the columns, if the line is a header with an id and more."""
    for delimiter in ",;\t|":
        names = [_key(name) for name in line.split(delimiter)]
        if len(names) > 1 and any(name in ID_KEYS for name in names):
            return delimiter
    return None


def _csv_rows(text: str, skipped: int, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_LINE)
    body = io.StringIO(text.split("\n", skipped)[-1].rstrip().removesuffix("\n```"))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = skipped + 1
    try:
        header = [_key(name) for name in next(reader)]
        if twice := next((name for name in header if name and header.count(name) > 1), None):
            raise InputError(f"line {number}: two columns are named {twice!r:.40}")
        number = skipped + reader.line_num + 1
        for cells in reader:
            place, number = f"line {number}", skipped + reader.line_num + 1
            if any(cell.strip() for cell in cells) and [_key(cell) for cell in cells] != header:
                yield _csv_row(place, header, cells)
    except csv.Error as error:  # after a stray quote, no later row can be trusted
        raise InputError(f"line {number}: this is not valid CSV: {error}") from None


def _csv_row(place: str, header: list[str], cells: list[str]) -> Row:
    named = max(at for at, name in enumerate(header) if name) + 1
    if any(cell.strip() for cell in cells[named:]):
        return Row(place, {}, "it has more cells than the header; put the reply in double quotes")
    return Row(place, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False)))

"""A file of records, as JSON Lines, a JSON array, CSV or a sheet. The text tells which."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from dozen_solver.errors import InputError
from solver_common.text import decode_stream, records_in
from solver_common.words import brief

LARGEST_FILE = 1 << 30
LINES_ABOVE_DATA = 20


class Row(NamedTuple):
    place: str
    """Such as "line 7"."""
    fields: dict[str, Any]
    fault: str = ""
    """What is wrong with it, if it cannot be read."""
    is_csv: bool = False
    part_of: str = ""  # if it is one cell of a row with a column for each task, that row's place


def field_name(written: str) -> str:
    """The form in which names of fields are compared, so that "Task ID" is task_id."""
    return "_".join(written.strip('\ufeff" \t').lower().split())


def read_table(file: BinaryIO, is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The records from the first line that opens JSON, or whose cells are a header.

    What stands above that line is a title. A bad record costs only itself, where it can.
    """
    text = decode_stream(file).read(LARGEST_FILE + 1)
    if len(text) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE >> 30} GB")
    lines = records_in(text).rstrip("\x1a").rstrip().removesuffix("\n```").split("\n")
    filled = ((above, line) for above, line in enumerate(lines) if line)
    for above, line in islice(filled, LINES_ABOVE_DATA + 1):
        if line.lstrip().startswith("{"):
            return list(_json_rows(lines[above:], above))
        if re.match(r"\s*\[\s*([{\]]|$)", line):
            items = _json("\n" * above + "\n".join(lines[above:]), "it is not one JSON array")
            return [_json_row(f"item {number}", item) for number, item in enumerate(items, 1)]
        for delimiter in ",;\t|":
            if delimiter in line and is_header([*map(field_name, line.split(delimiter))]):
                return list(_csv_rows(lines[above:], above, delimiter))
    if text.strip():
        raise InputError("it is not JSON, and no line is a header such as id,reply or name,1,2")
    return []


def _json(text: str, complaint: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{complaint}: {error}") from None


def _json_row(place: str, record: object) -> Row:
    if not isinstance(record, dict):
        return Row(place, {}, "it is not a JSON object")
    return Row(place, {field_name(name): value for name, value in record.items()})


def _json_rows(lines: list[str], above: int) -> Iterator[Row]:
    for number, line in enumerate(lines, above + 1):
        line = line.strip().lstrip("\ufeff")  # files that were joined have a mark in the middle
        if line and not line.startswith(("```", "#", "//")):
            try:
                yield _json_row(f"line {number}", _json(line, "it is not one whole JSON object"))
            except InputError as error:
                yield Row(f"line {number}", {}, str(error).replace(": line 1 ", " at "))


def _csv_rows(lines: list[str], above: int, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(LARGEST_FILE)
    body = io.StringIO("\n".join(lines))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"line {above + 1}"
    try:
        header = [*map(field_name, next(reader))]
        if twice := [name for name in header if name and header.count(name) > 1]:
            raise InputError(f"{place}: two columns are named {brief(twice[0])}")
        width = max(at for at, name in enumerate(header) if name) + 1
        place = f"line {above + reader.line_num + 1}"
        for cells in reader:
            if "".join(cells[width:]).strip():
                yield Row(place, {}, "it has more cells than the header; put the reply in quotes")
            elif "".join(cells).strip() and [*map(field_name, cells)] != header:
                pairs = zip(header, cells + [""] * width, strict=False)
                yield Row(place, {name: cell for name, cell in pairs if name}, is_csv=True)
            place = f"line {above + reader.line_num + 1}"
    except csv.Error as error:  # after a stray quote, no later row can be trusted
        yield Row(place, {}, f"from here to the end, the file is not valid CSV: {error}")

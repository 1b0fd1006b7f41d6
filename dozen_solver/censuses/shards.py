"""A shard as CSV. One that a spreadsheet has saved again gives the same records, or an error."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from dozen_solver.errors import InputError
from dozen_solver.notation.text import quoted

from .plan import COLUMNS, OUTCOMES, Record

_SEPARATORS = ",;\t"
_WHOLE = r"[0-9]{1,18}"
_POINT_ZERO = re.compile(r"[.,]0$")  # pandas writes 36.0 in a column that has empty cells
_FORMS = {
    name: (re.compile(pattern), meaning)
    for name, pattern, meaning in (
        ("index", _WHOLE, "a whole number"),
        ("board", r"[1-9][0-9]?( [1-9][0-9]?){24}", "25 numbers from 1 to 99"),
        ("outcome", "|".join(OUTCOMES), f"one of {', '.join(OUTCOMES)}"),
        ("length", _WHOLE, "a whole number"),
        ("lower_bound", _WHOLE, "a whole number"),
        ("width", _WHOLE, "a whole number"),
        ("nodes", _WHOLE, "a whole number"),
        ("seconds", r"[0-9]{1,9}(\.[0-9]+)?(E[-+][0-9]{1,2})?", "a number"),
        ("moves", r"[A-J][-+*/][1-9]( [A-J][-+*/][1-9])*", "a list of moves"),
        ("proof_rows", r"[F-J]{2,5}", "letters from F to J"),
        ("proof_columns", r"[A-E]{2,5}", "letters from A to E"),
        ("proof_states", _WHOLE, "a whole number"),
    )
}
_ALWAYS_FILLED = ("index", "board", "outcome", "lower_bound", "width", "nodes", "seconds")
_FILLED_FOR = {
    "under": ("length",),
    "over": ("length", "moves"),
    "unsolvable": ("proof_rows", "proof_columns", "proof_states"),
}


def shard_text(records: Iterable[Record]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def parse_shard(text: str, under: int) -> list[Record]:
    """The records in the order of their boards. ``under`` is the census's mark."""
    lines = io.StringIO(text, newline=None).readlines()
    start, separator, names = _header(lines)
    rows, records = csv.reader(lines[start:], delimiter=separator, strict=True), []
    try:
        for cells in rows:
            if any(map(str.strip, cells)):
                records.append(_record(names, cells))
                _check(records[-1], under)
    except (InputError, csv.Error) as error:
        raise InputError(f"line {start + rows.line_num}: {error}") from None
    return sorted(records, key=lambda record: int(record["index"]))


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The number of the first line that names every column, its separator, and its names."""
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            names = [name.strip().strip('"').lower() for name in line.split(separator)]
            if all(names.count(column) == 1 for column in COLUMNS):
                return number, separator, names
    raise InputError(f"no line is a header that names each of {', '.join(COLUMNS)} once")


def _record(names: list[str], cells: list[str]) -> Record:
    """A row's cells, as the census itself would have written them."""
    if any(map(str.strip, cells[len(names) :])):
        raise InputError(f"it has {len(cells)} cells, and the header has {len(names)}")
    given = dict(zip(names, cells, strict=False))
    tidy = {name: " ".join(given.get(name, "").upper().split()) for name in COLUMNS}
    record = {name: _POINT_ZERO.sub("", cell) for name, cell in tidy.items()}
    record["outcome"] = record["outcome"].lower()
    record["seconds"] = record["seconds"].replace(",", ".")
    return record


def _check(record: Record, under: int) -> None:
    outcome = record["outcome"]
    for name in (*_ALWAYS_FILLED, *_FILLED_FOR.get(outcome, ())):
        form, meaning = _FORMS[name]
        if not form.fullmatch(record[name]):
            raise InputError(f"{name} must be {meaning}, not {quoted(record[name])}")
    if outcome in ("under", "over") and (int(record["length"]) < under) != (outcome == "under"):
        raise InputError(f"a length of {record['length']} is not {outcome} the mark of {under}")
    if outcome == "over" and len(record["moves"].split()) != int(record["length"]):
        raise InputError(f"the length is {record['length']}, but that is not the number of moves")

"""Labelled data as the rows of a table: DataFrames, Series, and the JSON that they export."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dozen_solver.board import COLUMNS, ROWS
from dozen_solver.errors import InputError

from .headers import read_header
from .labels import largest_series, ranks, spell
from .rows import Row


def table_rows(data: Any, line: int = 1) -> list[Row]:
    """A header and its rows. pandas is known only by its attributes, and never imported."""
    header, *body = _table(data)
    if not body or len(body[0]) == 0:
        raise InputError("the table is empty")
    return [Row(line, _texts(header), is_header=True), *(Row(line, _texts(row)) for row in body)]


def _texts(values: Iterable[Any]) -> list[str]:
    return ["" if value is None else str(value).strip() for value in values]


def _table(data: Any) -> list[list[Any]]:
    if hasattr(data, "columns"):
        values = data.to_numpy().tolist()
        if not hasattr(data, "index"):  # polars
            return [list(data.columns), *values]
        return _indexed(data.columns, data.index, values, data.index.names)
    if isinstance(data, Mapping):
        return _from_mapping(data)
    if hasattr(data, "keys"):
        return _from_series(list(data.keys()), list(data))
    if getattr(data, "dtype", None) and data.dtype.names:
        return [list(data.dtype.names), *map(list, data.reshape(-1).tolist())]
    return _from_records(list(data))


def _indexed(
    columns: Iterable[Any], index: Iterable[Any], values: Any, names: Sequence[Any] = (None,)
) -> list[list[Any]]:
    """A table whose first columns are the levels of its index."""
    rows = [
        [*(label if len(names) > 1 else [label]), *row]
        for label, row in zip(index, values, strict=True)
    ]
    return [[*names, *columns], *rows]


def _from_series(labels: list[Any], values: list[Any]) -> list[list[Any]]:
    numbered = all(isinstance(label, int) for label in labels)
    if numbered and len(values) == 5 and all(isinstance(row, Iterable) for row in values):
        return _indexed(range(5), labels, values)
    if numbered and not ranks(_texts(labels), len(labels)):  # left over from a larger table
        labels = list(range(len(labels)))
    return [labels, values]


def _from_records(records: list[Any]) -> list[list[Any]]:
    if not all(hasattr(record, "keys") for record in records):
        raise InputError("some of the rows have labels, and some have none")
    names = list(records[0].keys())
    if any(set(record.keys()) != set(names) for record in records):
        raise InputError("the rows do not all have the same labels")
    return [names, *([record[name] for name in names] for record in records)]


def _from_mapping(data: Mapping[Any, Any]) -> list[list[Any]]:
    """A board's cells by name, or a table in one of the orientations of ``to_json``."""
    if "schema" in data and isinstance(data.get("data"), list) and data["data"]:
        return _from_records(data["data"])
    if "data" in data and ("columns" in data or "index" in data):
        try:
            if "columns" not in data:
                return _from_series(list(data["index"]), list(data["data"]))
            index = data.get("index", range(len(data["data"])))
            return _indexed(data["columns"], index, data["data"])
        except (TypeError, ValueError):
            raise InputError('"columns", "index" and "data" do not make a table') from None
    values = list(data.values())
    if not values or not all(isinstance(v, Iterable) and not isinstance(v, str) for v in values):
        return [list(data), values]
    outer = _texts(data)
    if hasattr(values[0], "keys"):
        inner, *lines = _from_records(values)
    else:
        lines = [list(value) for value in values]
        inner = list(range(len(lines[0])))
    if any(len(line) != len(inner) for line in lines):
        raise InputError("the lists are not all of one length")
    if _are_columns(outer, _texts(inner)):
        return _indexed(outer, inner, zip(*lines, strict=True))
    return _indexed(inner, outer, lines)


def _are_columns(outer: list[str], inner: list[str]) -> bool:
    """Whether the outer keys of nested objects name the columns, and not the rows."""
    outer_claim, inner_claim = _claim_to_columns(outer), _claim_to_columns(inner)
    if outer_claim == inner_claim:
        raise InputError(
            'nothing says which keys are the rows: use A to E and F to J, or a field named "board"'
        )
    return outer_claim > inner_claim


def _claim_to_columns(labels: list[str]) -> int:
    """How plainly some keys are those of a header, from 0 to 4."""
    series = [labels[at] for at in largest_series(labels)]
    header = read_header(Row(1, labels))
    if spell(series, ROWS):
        return 0
    if spell(series, COLUMNS) or "board" in labels or (header and header.is_long):
        return 4
    if header and header.is_wide and not header.fault:
        return 2 if series[0].isdecimal() else 3
    return 2 if series and series[0].lower().startswith("c") else 1

"""Labelled data as a table. pandas is known only by its attributes, and never imported."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from dozen_solver.errors import InputError

from .grids import Entry, grid_entries, is_whole_board, line_entry
from .labels import find_series
from .tables import Header

NO_BOARD = 'the object has no field named "board"; export a table with orient="records"'


def labelled_entries(data: Any, line: int = 1) -> Iterator[Entry]:
    """The boards in a DataFrame, a structured array, a Series, a dict or a list of dicts."""
    names, records = _table(data)
    header = Header(_texts(names))
    index = _texts(_labels(data.index)) if hasattr(data, "iloc") and data.ndim == 2 else []
    rows = [
        header.pick(line, _texts(record), index[at : at + 1]) for at, record in enumerate(records)
    ]
    if not rows or not names:
        raise InputError("the table is empty")
    return map(line_entry, rows) if is_whole_board(rows[0]) else grid_entries(rows)


def cell_columns(frame: Any) -> list[Any]:
    """The labels of a DataFrame's 25 columns of cells in order, or none if it is not so wide."""
    names = list(frame.columns)
    series = find_series(_texts(names))
    is_wide = series.is_complete and len(series.places) == 25
    return [names[at] for at in series.places] if is_wide else []


def _table(data: Any) -> tuple[list[Any], list[Any]]:
    if hasattr(data, "columns"):
        return list(data.columns), data.to_numpy().tolist()
    if hasattr(data, "dtype") and getattr(data.dtype, "names", None):
        return list(data.dtype.names), data.reshape(-1).tolist()
    if hasattr(data, "items"):
        values = [value for _, value in data.items()]
        if any(isinstance(value, dict | list) for value in values):
            raise InputError(NO_BOARD)
        return _labels(data.keys()), [values]
    names = list(data[0].keys()) if hasattr(data[0], "keys") else []
    if not all(hasattr(record, "keys") and set(record.keys()) == set(names) for record in data):
        raise InputError("the rows do not all have the same labels")
    return names, [[record[name] for name in names] for record in data]


def _labels(index: Iterable[Any]) -> list[Any]:
    """Rising numbers, such as those left over from a larger table, are counted afresh."""
    labels = list(index)
    are_numbers = all(isinstance(label, int) for label in labels)
    if are_numbers and all(first < second for first, second in itertools.pairwise(labels)):
        return list(range(len(labels)))
    return labels


def _texts(values: Iterable[Any]) -> list[str]:
    return ["" if value is None else str(value).strip() for value in values]

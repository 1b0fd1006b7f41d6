"""Labelled data as rows. pandas is known only by its attributes, and never imported."""

import itertools
from collections.abc import Iterable
from typing import Any

from dozen_solver.errors import InputError

from .labels import find_series
from .tables import Header, Row

NO_BOARD = 'the object has no field named "board"; export a table with orient="records"'


def labelled_rows(data: Any, line: int = 1) -> list[Row]:
    """The rows of a DataFrame, a structured array, a Series, a dict or a list of dicts."""
    index: list[str] = []
    if hasattr(data, "columns"):
        names, records = list(data.columns), data.to_numpy().tolist()
        index = _texts(_counted_afresh(data.index)) if hasattr(data, "iloc") else []
    elif hasattr(data, "items"):
        names, records = _counted_afresh(data.keys()), [[value for _, value in data.items()]]
        if any(isinstance(value, dict | list) for value in records[0]):
            raise InputError(NO_BOARD)
    elif hasattr(data, "dtype") and data.dtype.names:
        names, records = list(data.dtype.names), data.reshape(-1).tolist()
    else:
        names = list(data[0].keys()) if hasattr(data[0], "keys") else []
        if not all(hasattr(row, "keys") and set(row.keys()) == set(names) for row in data):
            raise InputError("the rows do not all have the same labels")
        records = [[row[name] for name in names] for row in data]
    if not records or not names:
        raise InputError("the table is empty")
    header = Header(_texts(names))
    return [header.pick(line, _texts(row), index[at : at + 1]) for at, row in enumerate(records)]


def cell_columns(frame: Any) -> list[Any]:
    """The labels of a DataFrame's 25 columns of cells in order, or none if it is not so wide."""
    series = find_series(_texts(frame.columns))
    is_wide = series.is_complete and len(series.places) == 25
    return [frame.columns[at] for at in series.places] if is_wide else []


def _counted_afresh(index: Iterable[Any]) -> list[Any]:
    """Rising numbers, such as those left over from a larger table, count from 0."""
    labels = list(index)
    are_numbers = all(isinstance(label, int) for label in labels)
    if are_numbers and all(first < second for first, second in itertools.pairwise(labels)):
        return list(range(len(labels)))
    return labels


def _texts(values: Iterable[Any]) -> list[str]:
    return ["" if value is None else str(value).strip() for value in values]

"""The admissible bound of ``bounds.py``, for an array of checked boards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.packed.batches import packed_slices
from dozen_solver.packed.boards import Bytes, Words
from dozen_solver.runtime.compile import kernel

from .bounds import Sheet, fill_sheet, new_sheets
from .pattern_store import pattern_database


def bounds_of(cells: NDArray[Any]) -> Words:
    bounds, sheet = np.empty(len(cells), np.int64), new_sheets(1)[0]
    for part, boards in packed_slices(cells):
        bound_each(boards, pattern_database(), sheet, bounds[part])
    return bounds


@kernel
def bound_each(boards: Bytes, database: Bytes, sheet: Sheet, bounds: Words) -> None:
    for at in range(len(boards)):
        bounds[at] = fill_sheet(boards, at, database, sheet)

"""An admissible bound from a board's hundred 2x2 blocks. ``docs/how-it-works.md`` has the argument.

A *pair* is two of the five rows, or of the five columns, so a block is a pair of each. A *split*
is one block together with the 3x3 of the other rows and columns, which shares no move with it.
The 3x3 needs at least as many moves as

- a block inside it plus the *single* cell that this leaves over (disjoint patterns add), and
- half of three blocks that use each of its lines twice (overlapping patterns share their costs).

The bound is the best of these 1,050 sums. They are worked out 30 at a time, in vectors. Beside
a pair of columns there are three *ways* to choose the single column, and each has a lane:

    lane    0 ... 9  | 10 ... 19 | 20 ... 29
    way        0     |     1     |     2
    pair    0 ... 9  |  0 ... 9  |  0 ... 9
"""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import HIGHEST, STEPS, TARGET, Board, step_result
from dozen_solver.packed.boards import CELLS, Bytes, Words, pack
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import (
    LANES,
    aligned,
    filled,
    half_up,
    highest,
    larger,
    load,
    shuffle,
    store,
)

from .pattern_database import entry

PAIRS = list(combinations(range(5), 2))
PAIR_COUNT = len(PAIRS)
BLOCKS_ON_A_LINE = 4 * PAIR_COUNT

SHEET = np.dtype(
    [
        # [pair of rows, pair of columns]: the block's distance.
        ("blocks", np.uint8, (PAIR_COUNT, LANES)),
        # [row, column]: the distance of the cell alone.
        ("cells", np.uint8, (5, LANES)),
        # [pair of rows, pair of columns]: the best split that starts from the block.
        ("block_splits", np.uint8, (PAIR_COUNT, LANES)),
        # [row, lane]: the best split whose single cell is in the row and in SINGLE_COLUMN[lane].
        ("cell_splits", np.uint8, (5, LANES)),
    ]
)
"""A board's *sheet*: the distances that its bound needs, and their sums, a vector to a row."""

BLOCK = np.dtype([(name, np.uint8) for name in ("a", "b", "c", "d", "rows", "columns")])
"""A block as a line sees it: cells ``a b`` on the line, ``c d`` off it, and its two pairs."""

# numba's records and vectors have no Python type.
Sheet = Any
Block = Any
Vector = Any


def _cell_distances() -> list[int]:
    """For each value, the moves that one cell alone needs, by breadth-first search."""
    distances, queue = {TARGET: 0}, [TARGET]
    for value in queue:
        for step in STEPS:
            result = step_result(value, *step)
            if result and result not in distances:
                distances[result] = distances[value] + 1
                queue.append(result)
    return [distances.get(value, 0) for value in range(HIGHEST + 1)]


def _blocks_on(line: int) -> list[tuple[int, ...]]:
    is_row = line >= 5
    parallel_lines = range(5, 10) if is_row else range(5)
    blocks: list[tuple[int, ...]] = []
    for other in parallel_lines:
        if other == line:
            continue
        along = PAIRS.index((min(line, other) % 5, max(line, other) % 5))
        for across, (i, j) in enumerate(PAIRS):
            cells = CELLS[line, i], CELLS[line, j], CELLS[other, i], CELLS[other, j]
            blocks.append((*cells, along, across) if is_row else (*cells, across, along))
    return blocks


def _pair_left(pair: tuple[int, int], single: int) -> int:
    first, second = (k for k in range(5) if k not in pair and k != single)
    return PAIRS.index((first, second))


CELL_DISTANCE = np.array(_cell_distances(), np.uint8)
BLOCKS_ON = np.array([_blocks_on(line) for line in range(10)], BLOCK)
"""For each line, the 40 blocks that a move on it changes."""

# [pair, way]: how the three lines outside a pair divide into a single line and another pair.
_SINGLE = np.array([[k for k in range(5) if k not in pair] for pair in PAIRS])
_OTHER_PAIR = np.array(
    [[_pair_left(pair, single) for single in _SINGLE[k]] for k, pair in enumerate(PAIRS)]
)
SINGLE_COLUMN = _SINGLE.T.ravel()
"""For each of the 30 lanes, the column of its single cell."""

# Each of these turns a row of the sheet into the 30 lanes drawn above.
_at_own_pair = shuffle([lane % 10 for lane in range(30)])
_at_other_pair = shuffle(_OTHER_PAIR.T.ravel().tolist())
_at_single_column = shuffle(SINGLE_COLUMN.tolist())

_next_way = shuffle([(lane + 10) % 30 for lane in range(30)])


def new_sheets(count: int) -> NDArray[np.void]:
    return aligned(count, SHEET)


def lower_bound(board: Board, database: Bytes) -> int:
    """No solution of the board has fewer moves than this."""
    return fill_sheet(pack([board]), 0, database, new_sheets(1)[0])


@kernel
def bound_each(boards: Bytes, database: Bytes, sheet: Sheet, bounds: Words) -> None:
    for at in range(len(boards)):
        bounds[at] = fill_sheet(boards, at, database, sheet)


@kernel
def fill_sheet(boards: Bytes, at: int, database: Bytes, sheet: Sheet) -> int:
    """Work out the whole sheet of ``boards[at]``, and return its bound."""
    for row in range(5, 10):
        update_line(boards, at, row, database, sheet)
    return best_split(sheet)


@helper
def block_cells(boards: Bytes, at: int, block: Block) -> tuple[Any, Any, Any, Any]:
    """The values ``a b c d``, widened: numba would keep a difference of bytes unsigned."""
    return (
        np.int64(boards[at, block.a]),
        np.int64(boards[at, block.b]),
        np.int64(boards[at, block.c]),
        np.int64(boards[at, block.d]),
    )


@helper
def copy_distances(parent: Sheet, child: Sheet) -> None:
    for pair in range(PAIR_COUNT):
        store(child.blocks, pair * LANES, load(parent.blocks, pair * LANES))
    for row in range(5):
        store(child.cells, row * LANES, load(parent.cells, row * LANES))


@helper
def update_line(boards: Bytes, at: int, line: int, database: Bytes, sheet: Sheet) -> None:
    """Look up again what a move on ``line`` changes: 40 of the 100 blocks, and five cells."""
    for k in range(BLOCKS_ON_A_LINE):
        block = BLOCKS_ON[line, k]
        a, b, c, d = block_cells(boards, at, block)
        sheet.blocks[block.rows, block.columns] = database[entry(a, b, c, d)]
    for k in range(5):
        cell = CELLS[line, k]
        sheet.cells[cell // 5, cell % 5] = CELL_DISTANCE[boards[at, cell]]


@helper
def best_split(sheet: Sheet) -> int:
    """Add up all the splits from a sheet's distances, note them in it, and return the best."""
    zeros = filled(sheet.blocks, 0)
    for row in range(5):
        store(sheet.cell_splits, row * LANES, zeros)
    best = zeros
    for rows in range(PAIR_COUNT):
        own = _at_own_pair(load(sheet.blocks, rows * LANES))
        # The blocks inside the 3x3, for each of the three ways to choose their rows.
        first = _at_other_pair(load(sheet.blocks, _OTHER_PAIR[rows, 0] * LANES))
        second = _at_other_pair(load(sheet.blocks, _OTHER_PAIR[rows, 1] * LANES))
        third = _at_other_pair(load(sheet.blocks, _OTHER_PAIR[rows, 2] * LANES))

        splits = own + _shared_cost(first, second, third)
        splits = larger(splits, _add_single_cell(sheet, _SINGLE[rows, 0], own + first))
        splits = larger(splits, _add_single_cell(sheet, _SINGLE[rows, 1], own + second))
        splits = larger(splits, _add_single_cell(sheet, _SINGLE[rows, 2], own + third))

        best_way = larger(splits, _next_way(larger(splits, _next_way(splits))))
        store(sheet.block_splits, rows * LANES, best_way)
        best = larger(best, best_way)
    bound: int = highest(best)
    return bound


@helper
def _shared_cost(first: Vector, second: Vector, third: Vector) -> Vector:
    """Half of three blocks with different columns. The first's leave two choices for the rest."""
    second, third = _next_way(second), _next_way(third)
    return half_up(first + larger(second + _next_way(third), third + _next_way(second)))


@helper
def _add_single_cell(sheet: Sheet, row: int, two_blocks: Vector) -> Vector:
    """Complete the splits whose single cell is in ``row``, and note the best for each cell."""
    splits = two_blocks + _at_single_column(load(sheet.cells, row * LANES))
    store(sheet.cell_splits, row * LANES, larger(splits, load(sheet.cell_splits, row * LANES)))
    return splits

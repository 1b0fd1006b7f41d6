"""The admissible bound of a board from its hundred 2x2 blocks. ``docs/proofs.md`` has the argument.

A *split* is one block with the 3x3 of the other rows and columns. The 3x3 needs at least a 2x2
of it plus the cell left over, and at least half of three 2x2s that use each of its lines twice.

A board's *sheet* holds the distances that this needs, a vector to a row:

    rows 0-9     for each pair of rows, its block with each of the ten pairs of columns
    rows 10-14   for each row, its five cells alone
    rows 15-24   beside rows 0-9, the best split that holds the block
    rows 25-29   for each row, splits that leave one of its cells over (column: ``LEFT_OVER``)
"""

from __future__ import annotations

from itertools import combinations

import numpy as np

from dozen_solver.board import HIGHEST, STEPS, TARGET, step_result
from dozen_solver.packed.boards import CELLS, Bytes
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import LANES, filled, half_up, highest, larger, load, shuffle, store

from .table_kernels import entry

CELL_ROWS, SPLIT_ROWS, LEFT_OVER_ROWS, SHEET_ROWS = 10, 15, 25, 30
TWOS = np.array(list(combinations(range(5), 2)))


def _cell_distances() -> list[int]:
    distances, frontier = {TARGET: 0}, [TARGET]
    for value in frontier:
        for step in STEPS:
            if (result := step_result(value, *step)) and result not in distances:
                distances[result] = distances[value] + 1
                frontier.append(result)
    return [distances.get(value, 0) for value in range(HIGHEST + 1)]


CELL_DISTANCE = np.array(_cell_distances(), np.uint8)

# For each two of five: each of the other three, and the number of the two that then remain.
_SINGLES = np.array([[k for k in range(5) if k not in two] for two in TWOS])
_REMAINING = np.array(
    [[TWOS.tolist().index([k for k in three if k != one]) for one in three] for three in _SINGLES]
)
# Lane 10 * k + two stands for the k-th way to split the three columns outside ``two``.
LEFT_OVER = _SINGLES.T.ravel()
_spread_blocks = shuffle(_REMAINING.T.ravel().tolist())
_spread_cells = shuffle(LEFT_OVER.tolist())
_thrice = shuffle([lane % 10 for lane in range(30)])
_next_way = shuffle([(lane + 10) % 30 for lane in range(30)])


def _block(line: int, other: int, two: int) -> tuple[int, ...]:
    own = TWOS.tolist().index(sorted([line % 5, other % 5]))
    rows, columns = (own, two) if line >= 5 else (two, own)
    return (*CELLS[line, TWOS[two]], *CELLS[other, TWOS[two]], rows, columns)


BLOCKS_OF = np.array(
    [
        [
            _block(line, other, two)
            for other in range(line // 5 * 5, line // 5 * 5 + 5)
            if other != line
            for two in range(10)
        ]
        for line in range(10)
    ],
    np.uint8,
)
"""A line's 40 blocks: two cells on the line, two off it, and the row and lane in a sheet."""


@helper
def update_line(boards: Bytes, at: int, line: int, table: Bytes, sheets: Bytes) -> None:
    """Look up again what a move on ``line`` changes: 40 of the 100 blocks, and five cells."""
    for k in range(40):
        a, b = boards[at, BLOCKS_OF[line, k, 0]] + 0, boards[at, BLOCKS_OF[line, k, 1]] + 0
        c, d = boards[at, BLOCKS_OF[line, k, 2]] + 0, boards[at, BLOCKS_OF[line, k, 3]] + 0
        sheets[at, BLOCKS_OF[line, k, 4], BLOCKS_OF[line, k, 5]] = table[entry(a, b, c, d)]
    for k in range(5):
        cell = CELLS[line, k]
        sheets[at, CELL_ROWS + cell // 5, cell % 5] = CELL_DISTANCE[boards[at, cell]]


@helper
def best_split(sheets: Bytes, at: int) -> int:
    """Fill in the splits of a sheet, all 1,050 of them, and return the best."""
    sheet = at * SHEET_ROWS * LANES
    best = filled(sheets, 0)
    for row in range(5):
        store(sheets, sheet + (LEFT_OVER_ROWS + row) * LANES, best)
    for two in range(10):
        own = _thrice(load(sheets, sheet + two * LANES))
        x = _spread_blocks(load(sheets, sheet + _REMAINING[two, 0] * LANES))
        y = _spread_blocks(load(sheets, sheet + _REMAINING[two, 1] * LANES))
        z = _spread_blocks(load(sheets, sheet + _REMAINING[two, 2] * LANES))
        y1, z1 = _next_way(y), _next_way(z)
        split = own + half_up(x + larger(y1 + _next_way(z1), z1 + _next_way(y1)))
        for k, block in enumerate((x, y, z)):
            row = sheet + _SINGLES[two, k] * LANES
            total = own + block + _spread_cells(load(sheets, row + CELL_ROWS * LANES))
            row += LEFT_OVER_ROWS * LANES
            store(sheets, row, larger(total, load(sheets, row)))
            split = larger(split, total)
        split = larger(split, _next_way(larger(split, _next_way(split))))
        store(sheets, sheet + (SPLIT_ROWS + two) * LANES, split)
        best = larger(best, split)
    bound: int = highest(best)
    return bound


@kernel
def first_bound(boards: Bytes, table: Bytes, sheets: Bytes) -> int:
    """Fill ``sheets[0]`` for ``boards[0]``, and return the bound."""
    for row in range(5, 10):
        update_line(boards, 0, row, table, sheets)
    return best_split(sheets, 0)

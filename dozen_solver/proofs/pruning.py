"""The moves that IDA* tries. Most are dropped without being made, by two kinds of rule.

**Order.** Of several orders of moves that reach one board, only the first is searched.

**Slack.** A split's slack is the number of moves left less its worth. A move changes one part of
a split, by at most 1. So it must lower its part of every split with no slack, and must not raise
its part of any with a slack of 1.

A set of steps is a word of 34 bits, as in ``legal_steps``. A set of blocks is two words, its
*halves*, each for five pairs of rows:

    half 0    pair of rows     4    |    3    |    2    |    1    |   0
    half 1    pair of rows     9    |    8    |    7    |    6    |   5
    bit                     49...40 | 39...30 | 29...20 | 19...10 | 9...0   by pair of columns
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import HIGHEST, STEPS, step_result
from dozen_solver.packed.boards import (
    ADDITIONS,
    ALLOWED,
    CELLS,
    STEP_COUNT,
    Bytes,
    Words,
    legal_steps,
    stepped,
)
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import LANES, at_least, load, lowest_bit, shuffle

from .bounds import (
    BLOCK,
    BLOCKS_ON,
    CELL_DISTANCE,
    PAIR_COUNT,
    SINGLE_COLUMN,
    Block,
    Sheet,
    block_cells,
)
from .pattern_database import entry

NO_MOVE = -1

_EVERY_STEP = (1 << STEP_COUNT) - 1
_ADDING = (1 << ADDITIONS) - 1
_SCALING = _EVERY_STEP - _ADDING
_EVERY_PAIR = (1 << PAIR_COUNT) - 1
_HALF = 5 * PAIR_COUNT  # blocks in half of a set

# The database holds the blocks after -9 ... 0 ... +9 side by side. This puts them in step order.
_LARGEST_DIGIT = 9
_by_step = shuffle([_LARGEST_DIGIT + int(f"{op}{digit}") for op, digit in STEPS[:ADDITIONS]])


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def _may_follow(op: str) -> int:
    """The steps that may come next on the same line. Additions merge into a remainder and nines.

    Of the ways to add one sum, that is the first in the order of the search, as it must be.
    """
    if op in "*/":
        return _EVERY_STEP
    return _SCALING | 1 << STEPS.index((op, _LARGEST_DIGIT))


def _nearer_steps(value: int) -> int:
    """The steps that bring a cell, taken alone, nearer to the goal."""
    results = [step_result(value, *step) or value for step in STEPS]
    return _bits(k for k, new in enumerate(results) if CELL_DISTANCE[new] < CELL_DISTANCE[value])


def _index_blocks() -> tuple[Words, NDArray[np.void]]:
    """``[line, half]``: the set of blocks on the line. ``[line, half, bit]``: each of them."""
    sets, blocks = np.zeros((10, 2), np.int64), np.zeros((10, 2, _HALF), BLOCK)
    for line in range(10):
        on_line = BLOCKS_ON[line]
        numbers = on_line["rows"].astype(np.int64) * PAIR_COUNT + on_line["columns"]
        halves, bits = np.divmod(numbers, _HALF)
        np.bitwise_or.at(sets[line], halves, 1 << bits)
        blocks[line, halves, bits] = on_line
    return sets, blocks


_MAY_FOLLOW = np.array([_may_follow(op) for op, _ in STEPS])
_NEARER = np.array([_nearer_steps(value) for value in range(HIGHEST + 1)])
_LANES_OF_COLUMN = np.array([_bits(np.flatnonzero(k == SINGLE_COLUMN).tolist()) for k in range(5)])
_SET_ON_LINE, _BLOCK_AT = _index_blocks()


@helper
def generate_moves(
    boards: Bytes, depth: int, last_move: int, left: int, sheet: Sheet, database: Bytes, frame: Any
) -> None:
    """Fill ``frame.untried`` with the moves that may solve ``boards[depth]`` in ``left`` moves."""
    no_slack = _blocks_worth(sheet, left)
    little_slack = _blocks_worth(sheet, left - 1)
    by_slack = no_slack, (little_slack[0] & ~no_slack[0], little_slack[1] & ~no_slack[1])
    cells_with_no_slack = _cells_worth(sheet, left)

    for line in range(10):
        steps = legal_steps(boards, depth, line) & _canonical_steps(boards, depth, last_move, line)
        for k in range(5):
            cell = CELLS[line, k]
            steps &= (
                _NEARER[boards[depth, cell]] if cells_with_no_slack >> cell & 1 else _EVERY_STEP
            )
        for group in range(4):  # those with no slack come first, since they drop the most
            slack, half = group // 2, group % 2
            blocks = by_slack[slack][half] & _SET_ON_LINE[line, half]
            while blocks and steps:
                block = _BLOCK_AT[line, half, lowest_bit(blocks)]
                blocks &= blocks - 1
                too_far = sheet.blocks[block.rows, block.columns] + slack
                steps = _steps_below(too_far, steps, boards, depth, block, database)
        frame.untried[line] = steps


@helper
def _canonical_steps(boards: Bytes, depth: int, last_move: int, line: int) -> int:
    """The steps of a line, less those that another order or a merged move also reaches."""
    if last_move == NO_MOVE:
        return _EVERY_STEP
    last_line, last_step = divmod(last_move, STEP_COUNT)
    if line > last_line:
        return _EVERY_STEP
    if line == last_line:
        following: int = _MAY_FOLLOW[last_step]
        return following
    if line // 5 == last_line // 5:  # parallel lines always commute
        return 0
    # Crossing moves of one kind commute only if the shared cell allows the other order too.
    same_kind = _ADDING if last_step < ADDITIONS else _SCALING
    allowed_before: int = ALLOWED[boards[depth - 1, CELLS[last_line, line]]]
    return _EVERY_STEP & ~(same_kind & allowed_before)


@helper
def _blocks_worth(sheet: Sheet, worth: int) -> tuple[int, int]:
    """The set of blocks from which a split of at least ``worth`` starts."""
    low = high = 0
    for rows in range(5):
        in_low = at_least(load(sheet.block_splits, rows * LANES), worth)
        in_high = at_least(load(sheet.block_splits, (rows + 5) * LANES), worth)
        low |= (in_low & _EVERY_PAIR) << (PAIR_COUNT * rows)
        high |= (in_high & _EVERY_PAIR) << (PAIR_COUNT * rows)
    return low, high


@helper
def _cells_worth(sheet: Sheet, worth: int) -> int:
    """A bit for each cell that is the single cell of a split of at least ``worth``."""
    cells = 0
    for row in range(5):
        lanes = at_least(load(sheet.cell_splits, row * LANES), worth)
        for column in range(5):
            if lanes & _LANES_OF_COLUMN[column]:
                cells |= 1 << (5 * row + column)
    return cells


@helper
def _steps_below(
    too_far: int, steps: int, boards: Bytes, depth: int, block: Block, database: Bytes
) -> int:
    """Those of ``steps`` after which the block's distance is below ``too_far``."""
    a, b, c, d = block_cells(boards, depth, block)
    after_adding = _by_step(load(database, entry(a, b, c, d) - _LARGEST_DIGIT))
    dropped: int = at_least(after_adding, too_far) & _ADDING
    steps &= ~dropped
    scalings = steps & _SCALING
    while scalings:
        step: int = lowest_bit(scalings)
        scalings &= scalings - 1
        after: int = database[entry(stepped(a, step), stepped(b, step), c, d)]
        steps &= ~((after >= too_far) << step)  # a branch here would be mispredicted
    return steps

"""One iteration of IDA*: a depth-first search to a fixed length, which can pause and go on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from dozen_solver.board import STEPS, step_result
from dozen_solver.packed.boards import (
    ADDITIONS,
    ALLOWED,
    CELLS,
    SIZE,
    STEP_COUNT,
    Bytes,
    Words,
    copy_board,
    legal_steps,
    plain_hash,
    play,
    stepped,
)
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import (
    LANES,
    at_least,
    load,
    lowest_bit,
    prefetch,
    same,
    shuffle,
    store,
)

from .bounds import (
    BLOCKS_OF,
    CELL_DISTANCE,
    CELL_ROWS,
    LEFT_OVER,
    LEFT_OVER_ROWS,
    SHEET_ROWS,
    SPLIT_ROWS,
    best_split,
    update_line,
)
from .table_kernels import entry

DEPTH, LENGTH, NODES = range(3)
"""Places in ``Stack.state``."""
PAUSED, REFUTED, FOUND = range(3)


class Stack(NamedTuple):
    boards: Bytes
    sheets: Bytes
    untried: Words
    """For each depth and line, the steps still to try."""
    moves: Words
    met: Bytes
    """The transposition table. It holds whole boards, so no collision can spoil a proof."""
    met_at: Bytes
    state: Words


_ADDING = (1 << ADDITIONS) - 1
_to_steps = shuffle([*range(10, 19), *range(8, -1, -1)])  # from -9 ... +9 to the order of steps

# A sheet's hundred blocks are the bits of two words, five pairs of rows to a word.
_WORD, _BIT = np.divmod(BLOCKS_OF[..., 4].astype(np.int64) * 10 + BLOCKS_OF[..., 5], 50)
_BLOCK_BITS = np.stack([((w == _WORD) << _BIT).sum(axis=1) for w in (0, 1)], axis=1)
_BLOCK_NUMBER = np.zeros((10, 2, 50), np.uint8)
_BLOCK_NUMBER[np.arange(10)[:, None], _WORD, _BIT] = np.arange(40)
_COLUMN_LANES = np.array([((c == LEFT_OVER) << np.arange(30)).sum() for c in range(5)])
_NEARER = np.array(
    [
        sum(
            1 << bit
            for bit, step in enumerate(STEPS)
            if CELL_DISTANCE[step_result(value, *step) or value] < CELL_DISTANCE[value]
        )
        for value in range(len(ALLOWED))
    ]
)


@helper
def _in_order(stack: Stack, depth: int, line: int) -> int:
    """The steps of a line, less those that another order or a merged move also reaches."""
    if depth == 0:
        return -1
    last_line, last = divmod(stack.moves[depth - 1], STEP_COUNT)
    if line > last_line:
        return -1
    if line == last_line:
        if last >= ADDITIONS:
            return -1
        # Additions in a row merge into nines and a remainder.
        return ~_ADDING | (0x1FF << last - 8 if last % 9 == 8 else 0)
    if line // 5 == last_line // 5:
        return 0
    # Crossing moves of one kind commute only if the shared cell allows the other order too.
    before = stack.boards[depth - 1, CELLS[last_line, line]]
    return ~(ALLOWED[before] & (_ADDING if last < ADDITIONS else ~_ADDING))  # type: ignore[no-any-return]


@helper
def _blocks_from(sheets: Bytes, depth: int, floor: int) -> tuple[int, int]:
    low = high = 0
    for two in range(5):
        row = (depth * SHEET_ROWS + SPLIT_ROWS + two) * LANES
        low |= (at_least(load(sheets, row), floor) & 1023) << 10 * two
        high |= (at_least(load(sheets, row + 5 * LANES), floor) & 1023) << 10 * two
    return low, high


@helper
def _open(stack: Stack, table: Bytes, depth: int, left: int) -> None:
    """Find the moves after which the bound can still be below ``left``, without making them.

    A move changes one part of a split, by at most 1. So it must lower its part of every split
    that is worth ``left``, and must not raise its part of any that is worth one less.
    """
    boards, sheets = stack.boards, stack.sheets
    full, near = _blocks_from(sheets, depth, left), _blocks_from(sheets, depth, left - 1)
    full_cells = 0
    for row in range(5):
        lanes = at_least(load(sheets, (depth * SHEET_ROWS + LEFT_OVER_ROWS + row) * LANES), left)
        for column in range(5):
            full_cells |= (lanes & _COLUMN_LANES[column] != 0) << 5 * row + column
    for line in range(10):
        steps = legal_steps(boards, depth, line) & _in_order(stack, depth, line)
        for k in range(5):
            cell = CELLS[line, k]
            steps &= _NEARER[boards[depth, cell]] | (full_cells >> cell & 1) - 1
        for group in range(4):
            slack, word = group >> 1, group & 1
            blocks = _BLOCK_BITS[line, word] & (near[word] & ~full[word] if slack else full[word])
            while blocks and steps:
                k = _BLOCK_NUMBER[line, word, lowest_bit(blocks)]
                blocks &= blocks - 1
                a, b = boards[depth, BLOCKS_OF[line, k, 0]], boards[depth, BLOCKS_OF[line, k, 1]]
                c, d = boards[depth, BLOCKS_OF[line, k, 2]], boards[depth, BLOCKS_OF[line, k, 3]]
                too_far = sheets[depth, BLOCKS_OF[line, k, 4], BLOCKS_OF[line, k, 5]] + slack
                added = _to_steps(load(table, entry(a + 0, b + 0, c + 0, d + 0) - 9))
                steps &= ~(at_least(added, too_far) & _ADDING)
                scalings = steps & ~_ADDING
                while scalings:
                    step = lowest_bit(scalings)
                    scalings &= scalings - 1
                    after = table[entry(stepped(a + 0, step), stepped(b + 0, step), c + 0, d + 0)]
                    steps &= ~((after >= too_far) << step)
        stack.untried[depth, line] = steps


@kernel
def descend(stack: Stack, table: Bytes, budget: int) -> int:
    """Search for up to ``budget`` boards. A depth of -1 opens ``boards[0]`` and pauses."""
    boards, sheets, untried, state = stack.boards, stack.sheets, stack.untried, stack.state
    depth, outcome, nodes = state[DEPTH], PAUSED, 0
    fresh = depth < 0
    depth = max(depth, 0)
    while True:
        if fresh:
            _open(stack, table, depth, state[LENGTH] - depth)
            fresh = False
        if nodes >= budget:
            break
        line = 0
        while line < 10 and not untried[depth, line]:
            line += 1
        if line == 10:
            if depth == 0:
                outcome = REFUTED
                break
            depth -= 1
            continue
        stack.moves[depth] = move = STEP_COUNT * line + lowest_bit(untried[depth, line])
        untried[depth, line] &= untried[depth, line] - 1
        child, nodes = depth + 1, nodes + 1
        play(boards, depth, move, boards, child)
        slot = plain_hash(boards, child) * len(stack.met) >> 32
        prefetch(stack.met, slot * SIZE)
        for row in range(depth * SHEET_ROWS, depth * SHEET_ROWS + CELL_ROWS + 5):
            store(sheets, (row + SHEET_ROWS) * LANES, load(sheets, row * LANES))
        update_line(boards, child, line, table, sheets)
        bound = best_split(sheets, child)
        if child + bound > state[LENGTH]:
            continue
        if bound == 0:
            depth, outcome = child, FOUND
            break
        known = same(load(stack.met, slot * SIZE), load(boards, child * SIZE))
        if known and stack.met_at[slot] <= child:
            continue
        copy_board(boards, child, stack.met, slot)
        stack.met_at[slot] = child
        depth, fresh = child, True
    state[DEPTH] = depth
    state[NODES] += nodes
    return outcome

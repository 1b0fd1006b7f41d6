"""One iteration of IDA*: a depth-first search up to a threshold, which can pause and go on.

The stack is explicit, both for the pauses and because numba's cache is unsafe with recursion.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import Board
from dozen_solver.packed.boards import SIZE, STEP_COUNT, Bytes, play
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import aligned, lowest_bit

from .bounds import best_split, copy_distances, new_sheets, update_line
from .pruning import NO_MOVE, generate_moves
from .transpositions import TranspositionTable, prefetch_slot, probe_and_store


class Outcome(IntEnum):
    PAUSED = 0
    REFUTED = 1
    """No move that the root had left leads to a solution within the threshold."""
    FOUND = 2


FRAME = np.dtype(
    [
        ("last_move", np.int64),  # the move that led to this depth's board
        ("untried", np.int64, 10),  # for each line, the set of steps still to try
    ],
    align=True,
)

CURSOR = np.dtype(
    [
        ("threshold", np.int64),  # the most moves that a solution may have
        ("depth", np.int64),
        ("nodes", np.int64),
        ("needs_moves", np.bool_),  # whether the moves at this depth are yet to be generated
    ],
    align=True,
)


class Stack(NamedTuple):
    """The path from the root, with a board, a sheet and a frame for each depth."""

    boards: Bytes
    sheets: NDArray[np.void]
    frames: NDArray[np.void]
    cursor: Any
    """A ``CURSOR`` record: where the search stands."""


def new_stack(root: Board, threshold: int) -> Stack:
    """A search that stands at the root. The root's sheet is still to be filled."""
    depths = threshold + 2
    stack = Stack(
        boards=aligned((depths, SIZE), np.uint8),
        sheets=new_sheets(depths),
        frames=aligned(depths, FRAME),
        cursor=aligned(1, CURSOR)[0],
    )
    stack.boards[0, :25] = root.cells
    stack.frames[0]["last_move"] = NO_MOVE
    stack.cursor["threshold"] = threshold
    stack.cursor["needs_moves"] = True
    return stack


@kernel
def search(stack: Stack, table: TranspositionTable, database: Bytes, nodes: int) -> Outcome:
    """Go on for up to ``nodes`` boards. With 0, only generate the moves of a new root."""
    boards, sheets, frames, cursor = stack
    last_node = cursor.nodes + nodes
    while True:
        depth = cursor.depth
        frame, sheet = frames[depth], sheets[depth]

        # Step 1. On reaching a board, generate the moves that are worth making.
        if cursor.needs_moves:
            left = cursor.threshold - depth
            generate_moves(boards, depth, frame.last_move, left, sheet, database, frame)
            cursor.needs_moves = False
        if cursor.nodes >= last_node:
            return Outcome.PAUSED

        # Step 2. Take the next move, or backtrack if there is none.
        move = _take_move(frame)
        if move == NO_MOVE:
            if depth == 0:
                return Outcome.REFUTED
            cursor.depth -= 1
            continue

        # Step 3. Make the move.
        child = depth + 1
        cursor.nodes += 1
        frames[child].last_move = move
        play(boards, depth, move, boards, child)
        slot = prefetch_slot(table, boards, child)

        # Step 4. Update the bound, and cut off if it passes the threshold.
        copy_distances(sheet, sheets[child])
        update_line(boards, child, move // STEP_COUNT, database, sheets[child])
        bound = best_split(sheets[child])
        if child + bound > cursor.threshold:
            continue
        if bound == 0:
            cursor.depth = child
            return Outcome.FOUND

        # Step 5. Go down, unless the board is a transposition.
        if not probe_and_store(table, slot, boards, child):
            cursor.depth = child
            cursor.needs_moves = True


@helper
def _take_move(frame: Any) -> int:
    """Remove the first untried move from a frame and return it, or ``NO_MOVE``."""
    for line in range(10):
        steps = frame.untried[line]
        if steps:
            frame.untried[line] = steps & (steps - 1)
            move: int = STEP_COUNT * line + lowest_bit(steps)
            return move
    return NO_MOVE

"""The packed board: one 256-bit vector, a byte a cell, row by row, then seven zero bytes.

    byte   0  1  2  3  4 | 5 ... 9 | ... | 20 ... 24 | 25 ... 31
    cell  FA FB FC FD FE | GA   GE |     | JA     JE |  0

A move is a number: ``34 * line + step``, its place in ``MOVES``. A line's legal steps are 34 bits:

    bit   33 ... 26 | 25 ... 18 | 17 ... 9 | 8 ... 0
    step  /9     /2 | *9     *2 | -9    -1 | +9   +1
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import (
    CELLS_OF,
    GOAL,
    HIGHEST,
    LINES,
    MOVES,
    STEPS,
    Board,
    Move,
    step_result,
)
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import (
    LANES,
    aligned,
    bits_as_bytes,
    load,
    lowest_bit,
    same,
    scaled,
    store,
)

from .links import link

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Ints = NDArray[np.int32]
Words = NDArray[np.int64]
Floats = NDArray[np.float32]

SIZE = 32
"""The bytes of a packed board."""
STEP_COUNT = len(STEPS)
MOVE_COUNT = len(MOVES)
ADDITIONS = sum(op in "+-" for op, _ in STEPS)
"""Steps below this number add or subtract."""
ADDING_STEPS = (1 << ADDITIONS) - 1
"""The same steps, as bits."""

ALLOWED = np.array(
    [
        sum(1 << bit for bit, step in enumerate(STEPS) if not value or step_result(value, *step))
        for value in range(HIGHEST + 1)
    ]
)
"""For each value, the steps that it allows. 0 stands for a cell outside a block, and allows all."""
CELLS = np.array([CELLS_OF[line] for line in LINES])
"""For each line, the places of its five cells."""

# All four operations have the form (cell * factor + term) >> 9, so making a move needs no branch.
# A division multiplies by the reciprocal, rounded up. That is exact on multiples of the digit, and
# only those are ever divided.
_UNIT = 1 << 9


def _factor(move: Move) -> int:
    if move.op == "*":
        return _UNIT * move.digit
    return math.ceil(_UNIT / move.digit) if move.op == "/" else _UNIT


def _term(move: Move) -> int:
    return {"+": _UNIT * move.digit, "-": -_UNIT * move.digit}.get(move.op, 0)


_FACTORS = np.array([_factor(move) for move in MOVES])
_TERMS = np.array([_term(move) for move in MOVES])
_MOVED_CELLS = np.array([sum(1 << cell for cell in CELLS_OF[move.line]) for move in MOVES])


def pack(boards: Iterable[Board] | NDArray[Any]) -> Bytes:
    """Boards, or a checked array of them, as rows of 32 bytes."""
    cells = boards if isinstance(boards, np.ndarray) else np.array([b.cells for b in boards])
    packed = aligned((len(cells), SIZE), np.uint8)
    packed[:, :25] = cells.reshape(-1, 25)
    return packed


_GOAL = pack([GOAL]).copy()


@helper
def legal_steps(boards: Bytes, at: int, line: int) -> int:
    """The 34 steps of a line tested at once: a step is legal if all five cells allow it."""
    first, gap = (line, 5) if line < 5 else (5 * (line - 5), 1)  # a column, or a row
    steps = -1
    for place in range(5):
        steps &= ALLOWED[boards[at, first + gap * place]]
    return steps


@helper
def play(boards: Bytes, at: int, move: int, children: Bytes, to: int) -> None:
    """Write the result of a legal move to ``children[to]``."""
    board = load(boards, at * SIZE)
    child = scaled(board, _MOVED_CELLS[move], _FACTORS[move], _TERMS[move])
    store(children, to * SIZE, child)


@helper
def stepped(value: int, step: int) -> int:
    """What a legal step makes of one cell."""
    return (value * _FACTORS[step] + _TERMS[step]) >> 9  # type: ignore[no-any-return]


@helper
def copy_board(boards: Bytes, at: int, others: Bytes, to: int) -> None:
    store(others, to * SIZE, load(boards, at * SIZE))


@helper
def is_goal(boards: Bytes, at: int) -> bool:
    solved: bool = same(load(boards, at * SIZE), load(_GOAL, 0))
    return solved


@kernel
def legal_flags(boards: Bytes, flags: Bytes) -> None:
    """``flags[board, move]``: 1 if the move is legal."""
    for at in range(len(boards)):
        for line in range(10):
            steps, first = legal_steps(boards, at, line), at * MOVE_COUNT + line * STEP_COUNT
            # Two overlapping stores of 32 flags cover the line's 34.
            store(flags, first, bits_as_bytes(steps))
            store(flags, first + STEP_COUNT - LANES, bits_as_bytes(steps >> STEP_COUNT - LANES))


@kernel
def expand(boards: Bytes, children: Bytes, links: Words) -> int:
    """Write every child, with its link to its parent, and count them."""
    count = 0
    for at in range(len(boards)):
        for line in range(10):
            steps = legal_steps(boards, at, line)
            while steps:
                move = STEP_COUNT * line + lowest_bit(steps)
                steps &= steps - 1
                play(boards, at, move, children, count)
                links[count] = link(at, move)
                count += 1
    return count

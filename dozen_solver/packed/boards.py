"""The packed board: one 256-bit vector, a byte a cell, row by row, then seven zero bytes.

    byte   0  1  2  3  4 | 5 ... 9 | ... | 20 ... 24 | 25 ... 31
    cell  FA FB FC FD FE | GA   GE |     | JA     JE |  0

A move is a number: ``34 * line + step``, its place in ``MOVES``. A line's legal steps are 34 bits:

    bit   33 ... 26 | 25 ... 18 | 17 ... 9 | 8 ... 0
    step  /9     /2 | *9     *2 | -9    -1 | +9   +1
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import CELLS_OF, GOAL, HIGHEST, LINES, MOVES, STEPS, Board, step_result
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
    word_at,
)

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Ints = NDArray[np.int32]
Words = NDArray[np.int64]
Floats = NDArray[np.float32]

SIZE = 32
STEP_COUNT = len(STEPS)
MOVE_COUNT = len(MOVES)
ADDITIONS = sum(op in "+-" for op, _ in STEPS)
"""Steps below this number add or subtract."""

ALLOWED = np.array(
    [
        sum(1 << bit for bit, step in enumerate(STEPS) if not value or step_result(value, *step))
        for value in range(HIGHEST + 1)
    ]
)
"""For each value, the steps that it allows. 0 stands for a cell outside a block, and allows all."""
CELLS = np.array([CELLS_OF[line] for line in LINES])

# All four operations are (cell * factor + term) >> 9, so a move has no branch. The rounded-up
# reciprocal is exact on multiples of the digit, and only those are ever divided.
_EFFECTS = np.array(
    [
        (
            sum(1 << cell for cell in CELLS_OF[line]),
            {"*": 512 * digit, "/": -(-512 // digit)}.get(op, 512),
            {"+": 512 * digit, "-": -512 * digit}.get(op, 0),
        )
        for line, op, digit in MOVES
    ]
)


def pack(boards: Iterable[Board] | NDArray[Any]) -> Bytes:
    """Boards, or a checked array of them, as rows of 32 bytes."""
    cells = boards if isinstance(boards, np.ndarray) else np.array([b.cells for b in boards])
    packed = aligned((len(cells), SIZE), np.uint8)
    packed[:, :25] = cells.reshape(-1, 25)
    return packed


def unpack(row: Bytes) -> Board:
    return Board(row[:25].tolist())


_GOAL = pack([GOAL]).copy()


@helper
def legal_steps(boards: Bytes, at: int, line: int) -> int:
    """The 34 steps of a line tested at once: a step is legal if all five cells allow it."""
    first, gap = (line, 5) if line < 5 else (5 * line - 25, 1)
    steps = -1
    for place in range(5):
        steps &= ALLOWED[boards[at, first + gap * place]]
    return steps


@helper
def play(boards: Bytes, at: int, move: int, children: Bytes, to: int) -> None:
    """Write the result of a legal move to ``children[to]``."""
    play_within(boards, at, move, -1, children, to)


@helper
def play_within(boards: Bytes, at: int, move: int, cells: int, children: Bytes, to: int) -> None:
    """As ``play``, but only the cells whose bits are set change."""
    line, factor, term = _EFFECTS[move, 0] & cells, _EFFECTS[move, 1], _EFFECTS[move, 2]
    store(children, to * SIZE, scaled(load(boards, at * SIZE), line, factor, term))


@helper
def stepped(value: int, step: int) -> int:
    """What a legal step makes of one cell."""
    return (value * _EFFECTS[step, 1] + _EFFECTS[step, 2]) >> 9  # type: ignore[no-any-return]


@helper
def copy_board(boards: Bytes, at: int, others: Bytes, to: int) -> None:
    store(others, to * SIZE, load(boards, at * SIZE))


@helper
def is_goal(boards: Bytes, at: int) -> bool:
    solved: bool = same(load(boards, at * SIZE), load(_GOAL, 0))
    return solved


@helper
def mix(word: int) -> int:
    """Scramble 64 bits. Signed words keep numba from turning mixed arithmetic into floats."""
    word = (word ^ (word >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    word = (word ^ (word >> 29 & 0x7FFFFFFFF)) * 0x369DEA0F31A53F85
    return word ^ (word >> 32 & 0xFFFFFFFF)


_VALUE_KEYS = np.array([pow(0x9E3779B97F4A7C15, v + 2, 2**61 - 1) for v in range(HIGHEST + 1)])


@helper
def shape_hash(boards: Bytes, at: int) -> int:
    """A hash that the 28,800 symmetries keep. Unlike boards can share it, so it proves nothing."""
    rows = columns = 0
    for line in range(5):
        row = column = 0
        for place in range(5):
            row += _VALUE_KEYS[boards[at, 5 * line + place]]
            column += _VALUE_KEYS[boards[at, 5 * place + line]]
        rows += mix(row)
        columns += mix(column)
    return mix(rows) + mix(columns)


_CELL_KEYS = _VALUE_KEYS[:25].reshape(5, 5) >> 20
_CELL_KEYS[4] -= _CELL_KEYS.sum(axis=0)
_CELL_KEYS[:, 4] -= _CELL_KEYS.sum(axis=1)


@helper
def family_hash(boards: Bytes, at: int) -> int:
    """A hash from 0 to 2**32 - 1 that additions keep, since the keys of each line sum to 0."""
    total = 0
    for cell in range(25):
        total += _CELL_KEYS[cell // 5, cell % 5] * boards[at, cell]
    return mix(total) & 0xFFFFFFFF


@helper
def first_sight(boards: Bytes, at: int, seen: Ints) -> bool:
    """Note a board in a beam's table. A new tag evicts an old one, so the table never fills."""
    mark = shape_hash(boards, at)
    slot, tag = (mark & 0xFFFFFFFF) * len(seen) >> 32, mark >> 32
    new: bool = seen[slot] != tag
    seen[slot] = tag
    return new


@helper
def plain_hash(boards: Bytes, at: int) -> int:
    """A hash from 0 to 2**32 - 1 of the board as it lies, to place it in an exact table."""
    total = 0
    for k in range(3):
        total = mix(total + word_at(boards, at * SIZE + 8 * k))
    return mix(total + boards[at, 24]) & 0xFFFFFFFF


@kernel
def legal_flags(boards: Bytes, flags: Bytes) -> None:
    """``flags[board, move]``: 1 if the move is legal."""
    for at in range(len(boards)):
        for line in range(10):
            steps, first = legal_steps(boards, at, line), at * MOVE_COUNT + line * STEP_COUNT
            store(flags, first, bits_as_bytes(steps))
            store(flags, first + STEP_COUNT - LANES, bits_as_bytes(steps >> STEP_COUNT - LANES))


@kernel
def expand(boards: Bytes, children: Bytes, links: Words) -> int:
    """Write every child, with its link ``parent * 512 + move``, and count them."""
    count = 0
    for at in range(len(boards)):
        for line in range(10):
            steps = legal_steps(boards, at, line)
            while steps:
                move = STEP_COUNT * line + lowest_bit(steps)
                steps &= steps - 1
                play(boards, at, move, children, count)
                links[count] = at * 512 + move
                count += 1
    return count

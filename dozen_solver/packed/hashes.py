"""Three hashes of a packed board, which differ in what they take to be the same board.

``plain_hash`` sees the board as it lies. ``shape_hash`` is the same for all 28,800 symmetric images
of a board. ``family_hash`` is the same for all boards that differ only by additions.
"""

from __future__ import annotations

import numpy as np

from dozen_solver.board import HIGHEST
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import word_at

from .boards import SIZE, Bytes, Ints

_LOW_HALF = 0xFFFFFFFF

# Zobrist keys: one for each value, and one for each cell. The keys of every line sum to 0, so
# adding to a line leaves the sum of key times value alone.
_VALUE_KEYS = np.array([pow(0x9E3779B97F4A7C15, v + 2, 2**61 - 1) for v in range(HIGHEST + 1)])
_CELL_KEYS = _VALUE_KEYS[:25].reshape(5, 5) >> 20
_CELL_KEYS[4] -= _CELL_KEYS.sum(axis=0)
_CELL_KEYS[:, 4] -= _CELL_KEYS.sum(axis=1)


@helper
def mix(word: int) -> int:
    """Scramble 64 bits. Signed words keep numba from turning mixed arithmetic into floats."""
    word = (word ^ (word >> 32 & _LOW_HALF)) * 0x2545F4914F6CDD1D
    word = (word ^ (word >> 29 & 0x7FFFFFFFF)) * 0x369DEA0F31A53F85
    return word ^ (word >> 32 & _LOW_HALF)


@helper
def slot_of(hashed: int, slots: int) -> int:
    """A hash's place in a table of any size, found without a division."""
    return (hashed & _LOW_HALF) * slots >> 32


@helper
def plain_hash(boards: Bytes, at: int) -> int:
    """A hash from 0 to 2**32 - 1 of the board as it lies, to place it in an exact table."""
    total = 0
    for word in range(3):
        total = mix(total + word_at(boards, at * SIZE + 8 * word))
    return mix(total + boards[at, 24]) & _LOW_HALF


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


@helper
def family_hash(boards: Bytes, at: int) -> int:
    """A hash from 0 to 2**32 - 1 that additions keep."""
    total = 0
    for cell in range(25):
        total += _CELL_KEYS[cell // 5, cell % 5] * boards[at, cell]
    return mix(total) & _LOW_HALF


@helper
def first_sight(boards: Bytes, at: int, seen: Ints) -> bool:
    """Enter a board in a beam's transposition table, and say whether it is new there.

    The low half of the hash picks a slot, which stores the high half. A new entry replaces the old
    one, so the table never fills.
    """
    hashed = shape_hash(boards, at)
    slot, tag = slot_of(hashed, len(seen)), hashed >> 32
    new: bool = seen[slot] != tag
    seen[slot] = tag
    return new

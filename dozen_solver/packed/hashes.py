"""Three hashes of a packed board, which differ in what they take to be the same board.

``plain_hash`` sees the board as it lies. ``shape_hash`` is the same for all 28,800 symmetric images
of a board. ``family_hash`` is the same for all boards that differ only by additions.

The arithmetic is unsigned wherever it can wrap, because numba tells LLVM that signed arithmetic
never does. Both sides of each operation must be unsigned, or numba makes the result signed.
"""

import numpy as np
from numba import int64

from dozen_solver.board import HIGHEST
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import word_at

from .boards import SIZE, Bytes, Ints

_LOW_HALF = 0xFFFFFFFF

# Zobrist keys: one for each value, and one for each cell. The keys of every line sum to 0, so
# adding to a line leaves the sum of key times value alone.
_KEYS = np.array([pow(0x9E3779B97F4A7C15, v + 2, 2**61 - 1) for v in range(HIGHEST + 1)])
_VALUE_KEYS = _KEYS.astype(np.uint64)
_CELL_KEYS = _KEYS[:25].reshape(5, 5) >> 20  # small enough that a board's sum cannot overflow
_CELL_KEYS[4] -= _CELL_KEYS.sum(axis=0)
_CELL_KEYS[:, 4] -= _CELL_KEYS.sum(axis=1)


@helper
def mix(word: np.uint64) -> np.uint64:
    """Scramble 64 bits."""
    word = (word ^ word >> np.uint64(32)) * np.uint64(0x2545F4914F6CDD1D)
    word = (word ^ word >> np.uint64(29)) * np.uint64(0x369DEA0F31A53F85)
    return word ^ word >> np.uint64(32)


@helper
def low_half(word: np.uint64) -> int:
    """A word's low 32 bits, as an ordinary signed number."""
    return int64(word) & _LOW_HALF  # type: ignore[no-any-return]


@helper
def slot_of(hashed: int, slots: int) -> int:
    """The place of a 32-bit hash in a table of any size, found without a division."""
    return hashed * slots >> 32


@helper
def plain_hash(boards: Bytes, at: int) -> int:
    """A hash from 0 to 2**32 - 1 of the board as it lies, to place it in an exact table."""
    total = np.uint64(0)
    for word in range(3):
        total = mix(total + np.uint64(word_at(boards, at * SIZE + 8 * word)))
    return low_half(mix(total + np.uint64(boards[at, 24])))


@helper
def shape_hash(boards: Bytes, at: int) -> np.uint64:
    """A hash that the 28,800 symmetries keep. Unlike boards can share it, so it proves nothing."""
    rows = columns = np.uint64(0)
    for line in range(5):
        row = column = np.uint64(0)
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
    return low_half(mix(np.uint64(total)))


@helper
def first_sight(boards: Bytes, at: int, seen: Ints) -> bool:
    """Enter a board in a beam's transposition table, and say whether it is new there.

    The low half of the hash picks a slot, which stores the high half. A new entry replaces the old
    one, so the table never fills.
    """
    hashed = shape_hash(boards, at)
    slot, tag = slot_of(low_half(hashed), len(seen)), int64(hashed) >> 32
    new: bool = seen[slot] != tag
    seen[slot] = tag
    return new

"""Moves on arrays of checked boards, each a row of 25 cells.

The boards are packed a slice at a time. That keeps them in the processor's cache, and lets Ctrl-C
through between slices.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.runtime.compile import kernel
from dozen_solver.simd.vectors import aligned

from .boards import (
    MOVE_COUNT,
    SIZE,
    STEP_COUNT,
    Bytes,
    Shorts,
    Words,
    expand,
    legal_flags,
    legal_steps,
    pack,
    play,
)
from .links import MOVE_BITS, MOVE_MASK

SLICE = 1_024
_PARENTS_SLICE = 128  # each has about 140 children


def packed_slices(cells: NDArray[Any], size: int = SLICE) -> Iterator[tuple[slice, Bytes]]:
    """Where each slice lies in the array, and its boards packed."""
    for start in range(0, len(cells), size):
        part = slice(start, start + size)
        yield part, pack(cells[part])


def legal_mask(cells: NDArray[Any]) -> NDArray[np.bool_]:
    flags = np.empty((len(cells), MOVE_COUNT), np.uint8)
    for part, boards in packed_slices(cells):
        legal_flags(boards, flags[part])
    return flags.view(np.bool_)


def all_children(cells: NDArray[Any]) -> tuple[Shorts, Words, Shorts]:
    """The cells of every child, the index of its parent, and its move."""
    # Counting first lets the answer be written in place. The copy is what both passes see, so
    # they agree even if another thread changes the caller's array.
    cells = cells.astype(np.uint8)
    total = int(np.count_nonzero(legal_mask(cells)))
    children = np.empty((total, 25), np.int16)
    parents, moves = np.empty(total, np.int64), np.empty(total, np.int16)
    room = min(total, _PARENTS_SLICE * MOVE_COUNT)
    packed, links = aligned((room, SIZE), np.uint8), np.empty(room, np.int64)
    end = 0
    for part, boards in packed_slices(cells, _PARENTS_SLICE):
        count = expand(boards, packed, links)
        start, end = end, end + count
        children[start:end] = packed[:count, :25]
        parents[start:end] = part.start + (links[:count] >> MOVE_BITS)
        moves[start:end] = links[:count] & MOVE_MASK
    return children, parents, moves


def play_all(cells: NDArray[Any], moves: NDArray[Any]) -> Shorts:
    """The cells of each board after its move. The answer stops short at an illegal move."""
    children = np.empty((len(cells), 25), np.int16)
    for part, boards in packed_slices(cells):
        played = _play_each(boards, moves[part].astype(np.int64))
        children[part] = boards[:, :25]
        if played < len(boards):
            return children[: part.start + played]
    return children


@kernel
def _play_each(boards: Bytes, moves: Words) -> int:
    """Play each board's move in place, up to the first that is illegal, and count them."""
    for at in range(len(boards)):
        line, step = divmod(moves[at], STEP_COUNT)
        if not legal_steps(boards, at, line) >> step & 1:
            return at
        play(boards, at, moves[at], boards, at)
    return len(boards)

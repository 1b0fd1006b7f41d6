"""Listing every state that a block of any shape can reach, by breadth-first search.

A state is a packed board whose cells outside the block hold 0.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from dozen_solver.board import HIGHEST, Board
from dozen_solver.packed.boards import (
    CELLS,
    SIZE,
    STEP_COUNT,
    Bytes,
    Ints,
    legal_steps,
    play_within,
)
from dozen_solver.packed.hashes import plain_hash, slot_of
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import load, lowest_bit, same

TIGHT = 60
"""A line whose cells lie closer together than this moves so freely that its block is given up.

If such a block is dead, that is in practice because a smaller block in it is. The goal is loose
too, so a block that closes has not met it.
"""
_EVERY_STEP = (1 << STEP_COUNT) - 1


class Outcome(IntEnum):
    PAUSED = 0
    CLOSED = 1
    """Every state is listed, so the block is dead."""
    TOO_MANY = 2
    LOOSE = 3
    """A state has a line that is not tight."""


QUEUE = np.dtype([("expanded", np.int64), ("found", np.int64)], align=True)
"""The states are kept in the order found, so those from ``expanded`` on are the queue."""


class BlockStates:
    """The states of the block on ``cells`` that are known so far, up to ``limit`` of them."""

    def __init__(self, board: Board, cells: Sequence[int], limit: int) -> None:
        self._cell_bits = sum(1 << cell for cell in cells)
        self._states = np.empty((limit + 1, SIZE), np.uint8)
        self._states[0] = 0
        self._states[0, cells] = [board.cells[cell] for cell in cells]
        self._hash_set = np.zeros(2 * len(self._states), np.int32)
        self._queue = np.zeros(1, QUEUE)[0]
        self._queue["found"] = 1

    @property
    def found(self) -> int:
        return int(self._queue["found"])

    @property
    def waiting(self) -> int:
        """The states that are found and not yet expanded."""
        return self.found - int(self._queue["expanded"])

    def expand(self, count: int) -> Outcome:
        """Expand up to ``count`` more states. Only after ``PAUSED`` may it be called again."""
        return expand_states(self._states, self._hash_set, self._queue, self._cell_bits, count)


@kernel
def expand_states(states: Bytes, hash_set: Ints, queue: Any, cell_bits: int, count: int) -> Outcome:
    if queue.expanded == 0:
        _insert(hash_set, states, queue.expanded)
    for _ in range(count):
        parent = queue.expanded
        if parent == queue.found:
            return Outcome.CLOSED
        if _has_loose_line(states, parent):
            return Outcome.LOOSE
        for line in range(10):
            steps = legal_steps(states, parent, line)
            if steps == _EVERY_STEP:  # only a line outside the block allows them all
                continue
            while steps:
                move = STEP_COUNT * line + lowest_bit(steps)
                steps &= steps - 1
                play_within(states, parent, move, cell_bits, states, queue.found)
                if _insert(hash_set, states, queue.found):
                    queue.found += 1
                if queue.found == len(states):
                    return Outcome.TOO_MANY
        queue.expanded += 1
    return Outcome.PAUSED


@helper
def _has_loose_line(states: Bytes, at: int) -> bool:
    for line in range(10):
        low, high = HIGHEST, 0
        for k in range(5):
            value = states[at, CELLS[line, k]]
            low, high = min(low, value or HIGHEST), max(high, value)
        if high and high - low < TIGHT:
            return True
    return False


@helper
def _insert(hash_set: Ints, states: Bytes, at: int) -> bool:
    """Add ``states[at]`` to the set by linear probing, and say whether it was new.

    A slot holds a state's index plus 1, or 0 if it is empty.
    """
    slot = slot_of(plain_hash(states, at), len(hash_set))
    while hash_set[slot]:
        if same(load(states, (hash_set[slot] - 1) * SIZE), load(states, at * SIZE)):
            return False
        slot = slot + 1 if slot + 1 < len(hash_set) else 0
    hash_set[slot] = at + 1
    return True

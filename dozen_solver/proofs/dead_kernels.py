"""Listing every state that a block can reach. Cells outside the block hold 0."""

from __future__ import annotations

from dozen_solver.packed.boards import (
    CELLS,
    SIZE,
    STEP_COUNT,
    Bytes,
    Ints,
    Words,
    legal_steps,
    plain_hash,
    play_within,
)
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import load, lowest_bit, same

PAUSED, CLOSED, TOO_MANY, LOOSE = range(4)
DONE, FOUND, CELL_BITS = range(3)
"""Places in ``state``: the states expanded, the states found, and the block's cells."""

TIGHT = 60
"""A line whose cells lie closer together than this moves so freely that its block is given up.

If such a block is dead, that is in practice because a smaller block in it is. The goal is loose
too, so a block that closes has not met it.
"""


@helper
def _is_loose(states: Bytes, at: int) -> bool:
    for line in range(10):
        low, high = 100, 0
        for k in range(5):
            value = states[at, CELLS[line, k]]
            low, high = min(low, value or 100), max(high, value)
        if high and high - low < TIGHT:
            return True
    return False


@helper
def _is_new(states: Bytes, at: int, slots: Ints) -> bool:
    slot = plain_hash(states, at) * len(slots) >> 32
    while slots[slot]:
        if same(load(states, (slots[slot] - 1) * SIZE), load(states, at * SIZE)):
            return False
        slot = slot + 1 if slot + 1 < len(slots) else 0
    slots[slot] = at + 1
    return True


@kernel
def explore(states: Bytes, slots: Ints, state: Words, budget: int) -> int:
    """Breadth-first search from ``states[0]``, for up to ``budget`` more expansions."""
    _is_new(states, 0, slots)
    for _ in range(budget):
        at = state[DONE]
        if at == state[FOUND]:
            return CLOSED
        if _is_loose(states, at):
            return LOOSE
        for line in range(10):
            steps = legal_steps(states, at, line)
            while steps and steps != (1 << STEP_COUNT) - 1:  # only an empty line allows them all
                move = STEP_COUNT * line + lowest_bit(steps)
                steps &= steps - 1
                play_within(states, at, move, state[CELL_BITS], states, state[FOUND])
                state[FOUND] += _is_new(states, state[FOUND], slots)
                if state[FOUND] == len(states):
                    return TOO_MANY
        state[DONE] += 1
    return PAUSED

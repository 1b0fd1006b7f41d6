"""Novelty, by which a beam leaves a plateau (after Lipovetzky and Geffner, 2012).

On a nearly locked board one free line can slide for ever, while the way out looks like a step back.
Sliding soon runs out of new values for its cells, and a move of a locked line does not.
"""

from __future__ import annotations

from dozen_solver.packed.boards import Bytes
from dozen_solver.runtime.compile import helper

FRESH = 2
"""A cell's value is new in the layer where it is first met, and in the next."""


@helper
def is_novel(boards: Bytes, at: int, depth: int, met: Bytes) -> bool:
    """Whether a cell holds a new value. ``met[cell, value]`` is its first depth, from 1, or 0."""
    latest = 0
    for cell in range(25):
        value = boards[at, cell]
        if not met[cell, value]:
            met[cell, value] = depth
        latest = max(latest, met[cell, value])
    return depth - latest < FRESH

"""Novelty, by which a beam leaves a plateau (after Lipovetzky and Geffner, 2012).

On a nearly locked board one free line can slide for ever, while the way out looks like a step back.
Sliding soon runs out of new values for its cells, and a move of a locked line does not. So while a
beam is *stuck*, most of each layer must be boards in which some cell holds a new value.
"""

from typing import Any

from dozen_solver.network.layout import ONE
from dozen_solver.packed.boards import Bytes
from dozen_solver.runtime.compile import helper

from .state import NO_LIMIT

FRESH = 2
"""A cell's value is new in the layer where it is first met, and in the next."""
_LONGEST_STALL = 3  # layers
_LOCKED = 47 * ONE  # beyond the distance of ordinary deals


@helper
def note_progress(status: Any) -> None:
    """Decide, once a layer, whether the beam is stuck."""
    status.stalled += 1
    if status.best <= status.milestone - ONE:
        status.milestone = status.best
        status.stalled = 0
    status.stuck = status.stalled >= _LONGEST_STALL or _LOCKED < status.best < NO_LIMIT


@helper
def is_novel(boards: Bytes, at: int, depth: int, first_depths: Bytes) -> bool:
    """Whether a cell holds a new value. ``first_depths[cell, value]`` is 0 until it is met."""
    latest = 0
    for cell in range(25):
        value = boards[at, cell]
        if not first_depths[cell, value]:
            first_depths[cell, value] = depth
        latest = max(latest, first_depths[cell, value])
    return depth - latest < FRESH

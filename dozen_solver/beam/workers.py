"""Threads on one beam. One leads: it selects each layer, and all of them appraise it.

The others start on a layer's first boards while the leader still makes the rest. A board's offers
do not depend on who appraises it, so neither does the result. Nobody waits long in here: a thread
that finds nothing to do returns to Python, where it can sleep.
"""

from __future__ import annotations

from dozen_solver.packed.boards import Shorts, Words
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.atomic import increase, observe, pause, replace

from .layer import APPRAISED, COUNT, DEPTH, FIRST, MADE, OVER, SOLVED, TAKEN, Beam, appraise, select

_PATIENCE = 20_000  # pauses: a few tenths of a millisecond
_PART = 32  # the most boards taken at once


@kernel
def _take_part(beam: Beam, weights: Shorts, work: Shorts, legal: Words) -> int:
    """Appraise a few boards that nobody has taken, and count them."""
    state = beam.state
    taken = observe(state, TAKEN)
    left = observe(state, MADE) - taken
    count = min(left // 8 + 2, left, _PART)  # ever fewer, so that all threads finish together
    if count <= 0 or not replace(state, TAKEN, taken, taken + count):
        return 0
    appraise(beam, weights, work, legal, taken - state[FIRST], taken - state[FIRST] + count)
    increase(state, APPRAISED, count)
    return count


@helper
def _goes_on(state: Words, last_depth: int) -> bool:
    return bool(state[COUNT] and not state[SOLVED] and state[DEPTH] < last_depth)


@kernel
def lead(
    beam: Beam,
    weights: Shorts,
    work: Shorts,
    legal: Words,
    widths: Words,
    last_depth: int,
    boards: int,
) -> bool:
    """Go on to ``last_depth``, or for about ``boards`` boards. False if others hold it up."""
    state, idle = beam.state, 0
    while boards > 0 and _goes_on(state, last_depth):
        count = _take_part(beam, weights, work, legal)
        if count:
            boards, idle = boards - count, 0
        elif observe(state, APPRAISED) == state[MADE]:
            select(beam, widths)
        elif idle > _PATIENCE:
            return False
        else:
            idle += 1
            pause()
    return True


@kernel
def assist(beam: Beam, weights: Shorts, work: Shorts, legal: Words) -> bool:
    """Appraise until the beam is ``OVER``. False if it has had nothing to give for a while."""
    idle = 0
    while not observe(beam.state, OVER):
        idle = 0 if _take_part(beam, weights, work, legal) else idle + 1
        if idle > _PATIENCE:
            return False
        pause()
    return True

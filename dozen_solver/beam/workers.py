"""The loop over layers, shared among threads: all of them expand boards, and one also selects.

The other threads start on a layer's first boards while the leader is still making the rest. A
board's candidates do not depend on who expands it, so the result does not depend on the threads.
Nobody waits long in here: a thread that finds nothing to do returns to Python, where it can sleep.
"""

from dozen_solver.packed.boards import Shorts, Words
from dozen_solver.runtime.compile import helper, kernel, subroutine
from dozen_solver.simd.atomic import atomic_add, atomic_load, compare_and_swap, pause

from .candidates import expand_boards
from .selection import select_layer
from .state import Beam, Scratch

_PATIENCE = 20_000  # pauses: a few tenths of a millisecond
_MOST_CLAIMED = 32


@subroutine
def _expand_some(beam: Beam, weights: Shorts, scratch: Scratch) -> int:
    """Claim a few boards that no thread has, expand them, and count them."""
    counters = beam.counters
    claimed = atomic_load(counters, "claimed")
    left = atomic_load(counters, "made") - claimed
    count: int = min(left // 8 + 2, left, _MOST_CLAIMED)  # ever fewer, so that all end together
    if count <= 0 or not compare_and_swap(counters, "claimed", claimed, claimed + count):
        return 0
    start = claimed - beam.status.first
    expand_boards(beam, weights, scratch, start, start + count)
    atomic_add(counters, "expanded", count)
    return count


@helper
def _goes_on(beam: Beam, last_depth: int, boards: int) -> bool:
    status = beam.status
    return boards > 0 and bool(status.count and not status.solved and status.depth < last_depth)


@kernel
def take_part(
    beam: Beam, weights: Shorts, scratch: Scratch, widths: Words, last_depth: int, boards: int
) -> bool:
    """One thread's work. False if it has had to wait for the others for a while.

    The thread that has ``widths`` leads, to ``last_depth`` or for about ``boards`` boards. The
    others expand boards until the beam is closed. With a kernel each, the network would be
    compiled twice.
    """
    counters, leads, idle = beam.counters, len(widths) > 0, 0
    while _goes_on(beam, last_depth, boards) if leads else not atomic_load(counters, "closed"):
        count = _expand_some(beam, weights, scratch)
        if count:
            boards -= count
            idle = 0
        elif leads and atomic_load(counters, "expanded") == counters.made:
            select_layer(beam, widths)
        elif idle > _PATIENCE:
            return False
        else:
            idle += 1
            pause()
    return True

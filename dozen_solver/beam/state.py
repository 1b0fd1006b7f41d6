"""The memory of one learned beam. Kernels allocate nothing, so it is all made here.

A *candidate* is a move of one of the layer's boards, with a *priority*: the distance that is
expected after the move, plus penalties. Lower is better. Distances and priorities are counted in
256ths of a move (``ONE``).
"""

from typing import Any, NamedTuple

import numpy as np

from dozen_solver.board import Board, Move
from dozen_solver.network.layout import WORK_SIZE
from dozen_solver.packed.boards import MOVE_COUNT, SIZE, Bytes, Ints, Shorts, Words
from dozen_solver.packed.links import moves_to
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import aligned

LONGEST = 150
"""The most layers of a beam."""
NO_LIMIT = 1 << 30
"""A priority that is worse than any real one."""
BUCKETS = 1024
NARROW = 16
"""A beam of less than this width is *narrow*: it has no room to give long shots a place."""

# The entries that each array has for each board of a full layer.
CANDIDATES, _SEEN, _LINKS, _FAMILIES = 12, 32, 64, 4

STATUS = np.dtype(
    [
        ("depth", np.int64),  # the moves from the start to the current layer
        ("count", np.int64),  # the boards in the layer
        ("first", np.int64),  # the boards in all earlier layers
        ("solved", np.int64),  # whether the layer's last board is the goal
        ("best", np.int64),  # the priority of the layer's first board
        ("cutoff", np.int64),  # about the priority of its last
        ("quota", np.int64),  # the most candidates that one of its boards may put up
        ("phase", np.int64),  # which of the networks evaluates it
        ("narrow", np.int64),  # whether its width is below ``NARROW``
    ]
)
"""Where the search stands. Only the leading thread writes it."""

COUNTERS = np.dtype(
    [
        ("made", np.int64),  # boards that are ready to be expanded
        ("claimed", np.int64),  # those of them that a thread has taken
        ("expanded", np.int64),  # those whose candidates are written
        ("closed", np.int64),  # whether the search has ended
    ]
)
"""How threads share the work, by atomic operations. Boards are counted from the start."""

_QUEUE_ENTRY = np.dtype([("priority", np.int32), ("link", np.int32)])

BYTES_A_BOARD = (
    2 * (SIZE + 4 + 4)  # boards, baselines and corrections, in two layers
    + 2 * 2  # a penalty and a count of candidates
    + CANDIDATES * (4 + _QUEUE_ENTRY.itemsize)
    + 4 * (_SEEN + _LINKS + _FAMILIES)
)


class Beam(NamedTuple):
    status: Any
    """A ``STATUS`` record."""
    counters: Any
    """A ``COUNTERS`` record."""
    boards: Bytes
    """Two layers: even depths in the first half, and odd ones in the second."""
    penalties: Shorts
    """For each board of the layer, what unlikely moves and a crowded family cost it."""
    candidates: Ints
    """The current layer's candidates. Board *i* writes its own from ``i * quota`` on."""
    candidate_counts: Shorts
    baselines: Ints
    """For each of ``boards``, its value less one move: a priority with no penalty in it."""
    corrections: Ints
    """For each of ``boards``, its full value less its coarse one, or till then its parent's."""
    queue: Any
    """The best candidates in order, each with its ``priority`` and its ``link``."""
    buckets: Ints
    """For sorting ``candidates`` into ``queue``."""
    seen: Ints
    """The transposition table."""
    family_sizes: Ints
    """By ``family_hash``, how many boards of the newest layer differ only by additions."""
    links: Ints
    """The link of every board after the start, layer after layer."""
    link_ends: Words
    """For each depth, where its layer ends in ``links``."""


class Scratch(NamedTuple):
    """What each thread has to itself."""

    activations: Shorts
    legal: Words
    """The legal steps of each line of the board that is being expanded."""
    chosen: Words
    """Those of them that it is still to put up."""


def new_scratch() -> Scratch:
    return Scratch(aligned(WORK_SIZE, np.int16), aligned(16, np.int64), aligned(16, np.int64))


def new_beam(board: Board, width: int) -> Beam:
    """A beam whose only board is ``board``, with room for layers of ``width``."""
    room = max(width, 16)
    beam = Beam(
        status=aligned(1, STATUS)[0],
        counters=aligned(1, COUNTERS)[0],  # on a cache line of its own
        boards=aligned((2 * room, SIZE), np.uint8),
        penalties=np.zeros(room, np.int16),
        candidates=np.empty(CANDIDATES * room, np.int32),
        candidate_counts=np.empty(room, np.int16),
        baselines=np.empty(2 * room, np.int32),
        corrections=np.zeros(2 * room, np.int32),
        queue=np.empty(CANDIDATES * room, _QUEUE_ENTRY),
        buckets=np.empty(BUCKETS, np.int32),
        seen=np.zeros(max(_SEEN * room, 4096), np.int32),
        family_sizes=np.zeros(_FAMILIES * room, np.int32),
        links=np.empty(max(_LINKS * room, LONGEST * min(room, 4096)), np.int32),
        link_ends=np.zeros(LONGEST + 1, np.int64),
    )
    beam.boards[0, :25] = board.cells
    status = beam.status
    status["count"] = beam.counters["made"] = 1
    status["best"] = status["cutoff"] = NO_LIMIT
    status["quota"] = min(CANDIDATES * room, MOVE_COUNT)
    status["narrow"] = width < NARROW
    return beam


@helper
def layer_start(beam: Beam, depth: int) -> int:
    """Where the layer of this depth begins in ``boards`` and ``baselines``."""
    return depth % 2 * (len(beam.boards) // 2)


def solution_of(beam: Beam) -> list[Move] | None:
    status = beam.status
    if not status["solved"]:
        return None
    layers = [beam.links[start:] for start in beam.link_ends[: status["depth"]].tolist()]
    return moves_to(int(status["count"]) - 1, layers)

"""One layer of the learned beam: appraise its boards, then select the next layer.

A board's children are never made just to be scored. Its one pass through the network ranks them
all, and it *offers* the best few, each at a *price*: the distance expected after the move.
The cheapest offers of the whole layer that lead to unseen boards become the next layer. While the
beam is *stuck*, most of those boards must be novel too.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from dozen_solver.network.forward import coarse_value, phase_at, phase_of, refine_value
from dozen_solver.network.layout import ONE, SCORE_STRIDE, SCORES_AT
from dozen_solver.packed.boards import (
    ADDITIONS,
    MOVE_COUNT,
    SIZE,
    STEP_COUNT,
    Bytes,
    Ints,
    Shorts,
    Words,
    family_hash,
    first_sight,
    is_goal,
    legal_steps,
    play,
)
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.atomic import increase
from dozen_solver.simd.vectors import (
    LANES,
    aligned,
    at_least,
    count_bits,
    filled,
    highest,
    load,
    lowest_bit,
    prefetch,
    raised,
)

from .novelty import is_novel

OFFERS = 12
"""Room for offers, for each board of a full layer."""
BUCKETS = 1024
_BUCKET = 4  # prices are sorted to within 1/64 of a move
_NO_LIMIT = 1 << 30
_PARENT = (1 << 23) - 1
_BATCH = 16  # new boards are handed to other threads this many at a time

DEPTH, COUNT, NODES, SOLVED, NEAREST, CUT, SHARE, PHASE, FIRST = range(9)
"""Places in ``Beam.state``. NEAREST is the cheapest price paid for the layer, and CUT about the
dearest. SHARE is each board's room for offers, and PHASE the network that appraises the layer."""
MARK, STALLED, STUCK = range(9, 12)
"""MARK is NEAREST as of its last fall by a whole move, and STALLED counts the layers since."""
MADE, TAKEN, APPRAISED, OVER = range(16, 20)
"""Places that threads share. Boards are counted from the start, and FIRST is the layer's first."""


class Beam(NamedTuple):
    boards: Bytes
    """Two layers: even depths in the first half, odd ones in the second."""
    debts: Ints
    """Beside each board, what it owes for unlikely moves on the way to it, and for being one of a
    crowd. Appraising puts its distance less one move here, for ``select`` to work from."""
    offers: Ints
    """``price * 512 + move``, in equal shares for the boards of the layer."""
    offered: Ints
    queue: Words
    """The cheapest offers in order, as ``price << 32 | parent * 512 + move``."""
    buckets: Ints
    seen: Ints
    trail: Ints
    """``parent * 512 + move`` for every board of every layer."""
    starts: Words
    """Where each layer starts in ``trail``."""
    state: Words
    crowds: Ints
    """By ``family_hash``, how many boards of the new layer differ only by additions."""
    met: Bytes
    """For ``is_novel``. It is kept only while the beam is stuck."""


_EXP = np.rint(4096 * np.exp(-np.arange(512) / 32)).astype(np.int32)
_LOG = np.rint(ONE * np.log(np.maximum(np.arange(4096), 1) / 64)).astype(np.int32)

# What makes up a price, in 256ths. They were fitted together, by regressing length and time on
# random changes to all of them at once.
_GAP = 235  # for each nat by which a move's score is below the best
_DOUBT = 105  # for each nat by which the best move's chance is below 1
_OTHER_LINE = 95  # for an addition off the line of the best move, if that adds too
_SCALING = -120  # for a multiplication or a division
_CROWD = 43  # for each nat of a board's rank in its family
_CARRY = 40  # the share of these that a child still owes
_MARGIN = 210  # a board must beat the cut by this much at a glance, to be looked at
_WINDOW, _FIRST_WINDOW = 1350, 7 * ONE  # the largest gap offered: usually, and with room to spare
_STUCK_WINDOW = 4000  # nearly every move, within the reach of _EXP
_LONGEST_STALL = 3  # layers
_LOCKED = 47 * ONE  # beyond the distance of ordinary deals
_TRUSTED = 4  # one board in this many of a stuck layer is taken by its price alone


def first_state(room: int) -> Words:
    """Of a beam whose first layer is one board, and whose layers have room for ``room``."""
    state = aligned(OVER + 1, np.int64)
    state[[COUNT, MADE]], state[[NEAREST, CUT, MARK]] = 1, _NO_LIMIT
    state[SHARE] = min(OFFERS * room, MOVE_COUNT)
    return state


@helper
def _layer(beam: Beam, depth: int) -> int:
    return depth % 2 * len(beam.offered)


@helper
def _steps_from(work: Shorts, line: int, floor: int) -> int:
    scores = SCORES_AT + line * SCORE_STRIDE
    low: int = at_least(load(work, scores), floor)
    high: int = at_least(load(work, scores + LANES), floor)
    return low | high << LANES


@helper
def _offer(beam: Beam, index: int, value: int, work: Shorts, legal: Words) -> int:
    at = _layer(beam, beam.state[DEPTH]) + index
    share: int = beam.state[SHARE]
    best = filled(work, -16000)
    for line in range(10):
        legal[line] = legal_steps(beam.boards, at, line)
        scores = SCORES_AT + line * SCORE_STRIDE
        best = raised(best, load(work, scores), legal[line])
        best = raised(best, load(work, scores + LANES), legal[line] >> LANES)
    top = highest(best)
    window = _FIRST_WINDOW if share > 2 * OFFERS else _WINDOW
    if beam.state[STUCK]:
        window = _STUCK_WINDOW
    while window > 0:
        count = 0
        for line in range(10):
            count += count_bits(legal[line] & _steps_from(work, line, top - window))
        if count <= share:
            break
        window = window * 3 // 4
    first = end = index * share
    total = 0
    favourite = -1
    for line in range(10):
        steps = legal[line] & _steps_from(work, line, top - window)
        while steps and end < first + share:
            step = lowest_bit(steps)
            steps &= steps - 1
            gap = top - work[SCORES_AT + line * SCORE_STRIDE + step]
            if gap == 0 and step < ADDITIONS:
                favourite = line
            total += _EXP[gap >> 3]
            beam.offers[end] = gap * 512 + STEP_COUNT * line + step
            end += 1
    base = value - ONE + beam.debts[at] + (_LOG[min(total >> 6, 4095)] * _DOUBT >> 8)
    for place in range(first, end):
        gap, move = beam.offers[place] >> 9, beam.offers[place] & 511
        price = base + (gap * _GAP >> 8)
        if move % STEP_COUNT >= ADDITIONS:
            price += _SCALING
        elif favourite >= 0 and move // STEP_COUNT != favourite:
            price += _OTHER_LINE
        beam.offers[place] = max(price, 0) * 512 + move
    beam.debts[at] = value - ONE
    return end - first


@kernel
def appraise(beam: Beam, weights: Shorts, work: Shorts, legal: Words, first: int, end: int) -> None:
    """Make the offers of boards ``first`` to ``end``. Threads may do other ranges meanwhile."""
    depth = beam.state[DEPTH]
    layer = _layer(beam, depth)
    network = weights[beam.state[PHASE] if depth else phase_of(beam.boards, layer, weights, work)]
    for index in range(first, end):
        value = coarse_value(beam.boards, layer + index, network, work)
        # The cut falls by over a move a layer, so a board near it has no child worth keeping.
        if index >= 4 and value + beam.debts[layer + index] > beam.state[CUT] - _MARGIN:
            beam.offered[index] = 0
        else:
            beam.offered[index] = _offer(
                beam, index, value + refine_value(network, work), work, legal
            )


@helper
def _sort_offers(beam: Beam, wanted: int) -> int:
    """Queue at least the ``wanted`` cheapest offers, if there are so many. Returns their number."""
    offers, buckets, share, count = beam.offers, beam.buckets, beam.state[SHARE], beam.state[COUNT]
    cheapest = _NO_LIMIT
    for index in range(count):
        for place in range(index * share, index * share + beam.offered[index]):
            cheapest = min(cheapest, offers[place])
    for bucket in range(BUCKETS):
        buckets[bucket] = 0
    for index in range(count):
        for place in range(index * share, index * share + beam.offered[index]):
            buckets[min((offers[place] - cheapest) // (512 * _BUCKET), BUCKETS - 1)] += 1
    queued = used = 0
    while used < BUCKETS and queued < wanted:
        buckets[used], queued = queued, queued + buckets[used]
        used += 1
    for index in range(count):
        for place in range(index * share, index * share + beam.offered[index]):
            offer = offers[place]
            bucket = min((offer - cheapest) // (512 * _BUCKET), BUCKETS - 1)
            if bucket < used and buckets[bucket] < len(beam.queue):
                beam.queue[buckets[bucket]] = offer >> 9 << 32 | index * 512 + (offer & 511)
                buckets[bucket] += 1
    return min(queued, len(beam.queue))


@helper
def _note_progress(state: Words) -> None:
    state[STALLED] += 1
    if state[NEAREST] <= state[MARK] - ONE:
        state[MARK], state[STALLED] = state[NEAREST], 0
    state[STUCK] = state[STALLED] >= _LONGEST_STALL or _LOCKED < state[NEAREST] < _NO_LIMIT


@helper
def _open_layer(beam: Beam, width: int, queued: int) -> None:
    """Settle all that ``appraise`` reads, before the first new board is made."""
    state, queue, most = beam.state, beam.queue, min(width, queued)
    state[NODES] += state[COUNT]
    state[DEPTH] += 1
    state[FIRST] = state[MADE]
    if most:
        beyond = width + width // 2  # some offers lead to boards already seen
        state[CUT] = queue[beyond] >> 32 if beyond < queued and not state[STUCK] else _NO_LIMIT
        state[SHARE] = min(len(beam.offers) // most, MOVE_COUNT)
        state[PHASE] = phase_at((queue[0] >> 32) + (queue[most // 2] >> 32) >> 1)
    for slot in range(len(beam.crowds)):
        beam.crowds[slot] = 0


@kernel
def select(beam: Beam, widths: Words) -> None:
    """Make the next layer. A solved board ends it, as its last.

    ``widths`` is indexed by the distance that seems to be left.
    """
    state, queue, depth = beam.state, beam.queue, beam.state[DEPTH]
    parents, children, trail = _layer(beam, depth), _layer(beam, depth + 1), beam.starts[depth]
    width = widths[min(state[NEAREST] // ONE, len(widths) - 1)]
    width = min(width, len(beam.offered), len(beam.trail) - trail)
    _note_progress(state)
    stuck = state[STUCK]
    count, queued = 0, _sort_offers(beam, len(queue) if stuck else 3 * width + 16) if width else 0
    _open_layer(beam, width, queued)
    for rank in range(queued):
        prefetch(beam.boards, (parents + (queue[min(rank + 8, queued - 1)] >> 9 & _PARENT)) * SIZE)
        price, parent, move = queue[rank] >> 32, queue[rank] >> 9 & _PARENT, queue[rank] & 511
        play(beam.boards, parents + parent, move, beam.boards, children + count)
        welcome = not stuck or is_novel(beam.boards, children + count, depth + 1, beam.met)
        if not welcome and count * _TRUSTED >= width:
            continue
        if not first_sight(beam.boards, children + count, beam.seen):
            continue
        if count == 0:
            state[NEAREST] = price
        beam.trail[trail + count] = parent * 512 + move
        slot = family_hash(beam.boards, children + count) * len(beam.crowds) >> 32
        beam.crowds[slot] += 1
        crowd = _LOG[min(beam.crowds[slot], 4095)] - _LOG[1]
        owed = price - beam.debts[parents + parent]
        beam.debts[children + count] = (owed * _CARRY + crowd * _CROWD) >> 8
        count += 1
        if count % _BATCH == 0:
            increase(state, MADE, _BATCH)
        if is_goal(beam.boards, children + count - 1):
            state[SOLVED] = 1
            break
        if count == width:
            break
    increase(state, MADE, count % _BATCH)
    state[COUNT] = count
    beam.starts[depth + 1] = trail + count

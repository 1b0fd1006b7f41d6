"""One layer of the learned beam: appraise its boards, then select the next layer.

A board's children are never made just to be scored. Its one pass through the network ranks them
all, and it *offers* the best few, each at a *price*: the distance expected after the move.
The cheapest offers of the whole layer that lead to unseen boards become the next layer.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .compile import helper, kernel
from .network import ONE, SCORE_STRIDE, SCORES_AT, glance, look
from .packed import (
    ADDITIONS,
    MOVE_COUNT,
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
from .vectors import LANES, at_least, count_bits, filled, highest, load, lowest_bit, raised

OFFERS = 12
"""Room for offers, for each board of a full layer."""
BUCKETS = 1024
_BUCKET = 4  # prices are sorted to within 1/64 of a move
_NO_LIMIT = 1 << 30

DEPTH, COUNT, NODES, CUT, NEAREST, SOLVED = range(6)
"""Places in ``Beam.state``. CUT is the dearest price paid, and NEAREST the cheapest."""
FIRST_STATE = (0, 1, 0, _NO_LIMIT, _NO_LIMIT, 0)


class Beam(NamedTuple):
    boards: Bytes
    """Two layers: even depths in the first half, odd ones in the second."""
    debts: Ints
    """Beside each board, what it owes for unlikely moves on the way to it, and for being one of a
    crowd. Appraising puts its distance less one move here, for ``select`` to work from."""
    offers: Ints
    """``price * 512 + move``, in equal shares for the boards of the layer."""
    offered: Ints
    queue: Ints
    """Places in ``offers``, cheapest first."""
    buckets: Ints
    seen: Ints
    trail: Ints
    """``parent * 512 + move`` for every board of every layer."""
    starts: Words
    """Where each layer starts in ``trail``."""
    state: Words
    crowds: Ints
    """By ``family_hash``, how many boards of the new layer differ only by additions."""


_EXP = np.rint(4096 * np.exp(-np.arange(512) / 32)).astype(np.int32)
_LOG = np.rint(ONE * np.log(np.maximum(np.arange(4096), 1) / 64)).astype(np.int32)

# What makes up a price, in 256ths. They were fitted together, by regressing length and time on
# random changes to all of them at once.
_GAP = 285  # for each nat by which a move's score is below the best
_DOUBT = 125  # for each nat by which the best move's chance is below 1
_OTHER_LINE = 150  # for an addition off the line of the best move, if that adds too
_SCALING = -55  # for a multiplication or a division
_CROWD = 45  # for each nat of a board's rank in its family
_CARRY = 75  # the share of these that a child still owes
_WINDOW, _FIRST_WINDOW = 1350, 7 * ONE  # the largest gap offered: usually, and with room to spare


@helper
def _share(beam: Beam) -> int:
    return min(len(beam.offers) // beam.state[COUNT], MOVE_COUNT)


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
    at, share = _layer(beam, beam.state[DEPTH]) + index, _share(beam)
    best = filled(work, -16000)
    for line in range(10):
        legal[line] = legal_steps(beam.boards, at, line)
        scores = SCORES_AT + line * SCORE_STRIDE
        best = raised(best, load(work, scores), legal[line])
        best = raised(best, load(work, scores + LANES), legal[line] >> LANES)
    top = highest(best)
    window = _FIRST_WINDOW if share > 2 * OFFERS else _WINDOW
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
    layer = _layer(beam, beam.state[DEPTH])
    for index in range(first, end):
        value = glance(beam.boards, layer + index, weights, work)
        # A board that is dearer than the dearest offer taken has no child worth keeping.
        if index >= 4 and value + beam.debts[layer + index] > beam.state[CUT]:
            beam.offered[index] = 0
        else:
            beam.offered[index] = _offer(beam, index, value + look(weights, work), work, legal)


@helper
def _sort_offers(beam: Beam, wanted: int) -> int:
    """Queue at least the ``wanted`` cheapest offers, if there are so many. Returns their number."""
    offers, buckets, share, count = beam.offers, beam.buckets, _share(beam), beam.state[COUNT]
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
            bucket = min((offers[place] - cheapest) // (512 * _BUCKET), BUCKETS - 1)
            if bucket < used:
                beam.queue[buckets[bucket]] = place
                buckets[bucket] += 1
    return queued


@kernel
def select(beam: Beam, widths: Words) -> None:
    """Make the next layer. A solved board ends it, as its last.

    ``widths`` is indexed by the distance that seems to be left.
    """
    state, share = beam.state, _share(beam)
    depth = state[DEPTH]
    parents, children, trail = _layer(beam, depth), _layer(beam, depth + 1), beam.starts[depth]
    width = widths[min(state[NEAREST] // ONE, len(widths) - 1)]
    width = min(width, len(beam.offered), len(beam.trail) - trail)
    state[NODES] += state[COUNT]
    count, cut = 0, _NO_LIMIT
    for slot in range(len(beam.crowds)):
        beam.crowds[slot] = 0
    for rank in range(_sort_offers(beam, 3 * width + 16) if width else 0):
        parent, offer = beam.queue[rank] // share, beam.offers[beam.queue[rank]]
        price, move = offer >> 9, offer & 511
        play(beam.boards, parents + parent, move, beam.boards, children + count)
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
        if is_goal(beam.boards, children + count - 1):
            state[SOLVED] = 1
            break
        if count == width:
            cut = price
            break
    state[DEPTH], state[COUNT], state[CUT] = depth + 1, count, cut
    beam.starts[depth + 1] = trail + count


@kernel
def advance(
    beam: Beam, weights: Shorts, work: Shorts, legal: Words, widths: Words, last_depth: int
) -> None:
    """Go on alone to ``last_depth``."""
    state, zero = beam.state, last_depth * 0  # a literal would compile ``appraise`` a second time
    while state[COUNT] and not state[SOLVED] and state[DEPTH] < last_depth:
        appraise(beam, weights, work, legal, zero, state[COUNT])
        select(beam, widths)

"""The trainer's loss and its gradient: ``network.py`` run backwards, in int16 too.

The trainer so learns with the very numbers that the search uses. Only the sums over many boards
are floats.
"""

from __future__ import annotations

import math
from itertools import accumulate
from typing import NamedTuple

from dozen_solver.network import layout as at
from dozen_solver.network.forward import coarse_value, line_cells, refine_value, rung_keys
from dozen_solver.network.layout import (
    DEEP,
    GATES,
    HEARD,
    LAYERS,
    LINE,
    ONE,
    PAIRS,
    PLACES,
    RUNG,
    SEAT,
    SPAN,
)
from dozen_solver.packed.boards import STEP_COUNT, Bytes, Floats, Ints, Shorts
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.dense import WEIGHT_BITS, backward, outer
from dozen_solver.simd.vectors import LANES, as_floats, excess, filled, load, store, where_positive

BLOCK = 16
"""Boards whose shares of a matrix's gradient are summed at once, in int32."""
STEEP = 1 << WEIGHT_BITS
"""A slope of 1.0."""
CEILING = 24 * ONE
"""Larger activations are pushed back, as sums of them would not fit int16."""

*_NOTED, NOTES_SIZE = accumulate(
    (BLOCK * n.rows * (n.inputs + n.outputs) for n in LAYERS.values()), initial=0
)
_WHERE = [(LAYERS[name], PLACES[name], at, BLOCK) for name, at in zip(LAYERS, _NOTED, strict=True)]
_pair, _line, _side, _context, _mix, _line_gate, _pair_gate, _deep, _deeper, _verdict, _policy = (
    backward(*where) for where in _WHERE
)
_outers = outer(_WHERE)


class Desk(NamedTuple):
    """What ``learn`` works with."""

    weights: Shorts
    transposed: Shorts
    """As ``weights``, with each matrix transposed."""
    kinds: Ints
    """Each rectangle's row in the gradient, by its row in ``weights``."""
    work: Shorts
    slopes: Shorts
    """The loss's slope in each activation of ``work``."""
    notes: Shorts
    gradient: Floats
    """In the places of ``weights``. A matrix's or a head's is scaled by ``ONE * STEEP``, and a
    bias's or a table's by ``STEEP``."""
    losses: Floats
    """Sums of the rough distance's, the final one's and the scores'."""


@helper
def _add(array: Shorts | Floats, place: int, vector: object) -> None:
    store(array, place, load(array, place) + vector)


@helper
def _huber(desk: Desk, loss: int, error: float) -> float:
    """Count the loss, and return its slope."""
    desk.losses[loss] += error * error / 2 if abs(error) < 1 else abs(error) - 0.5
    return min(max(error, -1.0), 1.0)


@helper
def _head(desk: Desk, sides: int, head: int, slope: float) -> None:
    for k in range(LINE):
        each = math.floor(slope * desk.weights[head + k] + 0.5)
        desk.slopes[sides + k] += each
        desk.slopes[sides + LINE + k] += each
        total = desk.work[sides + k] + desk.work[sides + LINE + k]
        desk.gradient[head + k] += slope * STEEP * total
    desk.gradient[head + LINE] += slope * STEEP


@helper
def _score_at(move: int) -> int:
    return at.SCORES_AT + move // STEP_COUNT * at.SCORE_STRIDE + move % STEP_COUNT


@helper
def _scores(desk: Desk, moves: Shorts, wanted: Floats, weight: float) -> None:
    """Moves that were not tried get no slope: if their scores rise, they are tried."""
    total = 0.0
    for move in moves:
        if move >= 0:
            total += math.exp(desk.work[_score_at(move)] / ONE)
    for k, move in enumerate(moves):
        if move >= 0:
            guess = math.exp(desk.work[_score_at(move)] / ONE) / total
            desk.slopes[_score_at(move)] += math.floor((guess - wanted[k]) * weight * STEEP + 0.5)
            desk.losses[2] += wanted[k] * math.log((wanted[k] + 1e-30) / guess)


@helper
def _pool_sides(slopes: Shorts, lines: int, sides: int, channels: int) -> None:
    for line in range(10):
        for lane in range(0, channels, LANES):
            own = load(slopes, sides + 2 * (line // 5) * channels + lane)
            other = load(slopes, sides + (3 - 2 * (line // 5)) * channels + lane)
            _add(slopes, lines + line * channels + lane, own + other)


@helper
def _cross(work: Shorts, slopes: Shorts) -> None:
    for line in range(10):
        for lane in range(0, SEAT, LANES):
            gate, total = at.LINE_GATES + line * GATES + lane, filled(work, 0)
            for i in range(5):
                seat = at.SEATS + (5 * line + i) * SEAT + lane
                heard = load(slopes, at.DEEP_IN + (5 - line // 5 * 5 + i) * HEARD + LINE + lane)
                slope = where_positive(load(work, seat) + load(work, gate), heard)
                store(slopes, seat, slope)
                total += slope
            store(slopes, gate, total)
    for pair in range(20):
        for lane in range(0, RUNG, LANES):
            gate, total = at.PAIR_GATES + pair * RUNG + lane, filled(work, 0)
            for i in range(5):
                rung = at.RUNGS + (5 * pair + i) * RUNG + lane
                crossing = at.DEEP_IN + (5 - pair // 10 * 5 + i) * HEARD + LINE + SEAT
                slope = where_positive(
                    load(work, rung) + load(work, gate), load(slopes, crossing + lane)
                )
                store(slopes, rung, slope)
                total += slope
            store(slopes, gate, total)
            for k in range(2):
                _add(slopes, at.LINE_GATES + PAIRS[pair, k] * GATES + SEAT + lane, total)


@helper
def _layers(desk: Desk, slot: int) -> None:
    work, slopes = desk.work, desk.slopes
    arrays = work, slopes, desk.transposed, desk.gradient, desk.notes, slot
    _verdict(*arrays)
    _pool_sides(slopes, at.DEEPER, at.VERDICT_IN, DEEP)
    _policy(*arrays)
    _deeper(*arrays)
    _deep(*arrays)
    _cross(work, slopes)
    _pair_gate(*arrays)
    _line_gate(*arrays)
    for line in range(10):
        for lane in range(0, LINE, LANES):
            own, context = line * LINE + lane, at.CONTEXT + line // 5 * LINE + lane
            slope = load(slopes, at.DEEP_IN + line * HEARD + lane)
            store(slopes, at.LINES + own, slope)
            slope = where_positive(load(work, at.MIXED + own) + load(work, context), slope)
            store(slopes, at.MIXED + own, slope)
            _add(slopes, context, slope)
    _mix(*arrays)
    _context(*arrays)
    _side(*arrays)
    _pool_sides(slopes, at.LINES, at.SIDE_IN, LINE)
    _line(*arrays)
    for pair in range(20):
        for lane in range(0, LINE, LANES):
            for k in range(2):
                slope = load(slopes, at.LINE_IN + PAIRS[pair, k] * (SEAT + LINE) + SEAT + lane)
                _add(slopes, at.PAIR_OUT + pair * LINE + lane, slope)
    _pair(*arrays)


@helper
def _tables(desk: Desk, boards: Bytes, board: int) -> None:
    work, slopes, gradient = desk.work, desk.slopes, desk.gradient
    for line in range(10):
        cells = line_cells(boards, board, line, SEAT)
        for lane in range(0, SEAT, LANES):
            pooled = load(slopes, at.LINE_IN + line * (SEAT + LINE) + lane)
            for i in range(5):
                seat = at.SEATS + (5 * line + i) * SEAT + lane
                slope = as_floats(load(slopes, seat) + where_positive(load(work, seat), pooled))
                _add(gradient, at.VALUES + cells[i] + lane, slope)
                for j in range(5):
                    if j != i:
                        _add(gradient, at.NO_DIFFERENCE + cells[i] - cells[j] + lane, slope)
    for pair in range(20):
        keys = rung_keys(boards, board, pair, 1)
        for lane in range(0, RUNG, LANES):
            pooled = load(slopes, at.PAIR_IN + pair * RUNG + lane)
            for i in range(5):
                rung = at.RUNGS + (5 * pair + i) * RUNG + lane
                slope = as_floats(load(slopes, rung) + where_positive(load(work, rung), pooled))
                for j in range(5):
                    if j != i:
                        kind = desk.kinds[98 * SPAN + 98 + keys[i] - keys[j]]
                        _add(gradient, at.RECTANGLES + kind * RUNG + lane, slope)


@kernel
def learn(
    desk: Desk, boards: Bytes, distances: Floats, moves: Shorts, wanted: Floats, shares: Floats
) -> None:
    """Add to the gradient and the losses. The boards come in whole blocks.

    ``wanted`` is the chance that each of a board's ``moves`` should get, and ``shares`` weighs
    the three losses.
    """
    for board in range(len(boards)):
        rough = coarse_value(boards, board, desk.weights, desk.work)
        final = rough + refine_value(desk.weights, desk.work)
        for place in range(at.PAIR_IN, at.WORK_SIZE, LANES):
            store(desk.slopes, place, excess(load(desk.work, place), CEILING, STEEP // 32))
        of_rough = shares[0] * _huber(desk, 0, rough / ONE - distances[board])
        of_final = shares[1] * _huber(desk, 1, final / ONE - distances[board])
        _head(desk, at.SIDES, at.GLANCE, of_rough + of_final)
        _head(desk, at.VERDICT, at.LOOK, of_final)
        _scores(desk, moves[board], wanted[board], shares[2])
        _layers(desk, board % BLOCK)
        _tables(desk, boards, board)
        if board % BLOCK == BLOCK - 1:
            _outers(desk.notes, desk.gradient)


@kernel
def add_rows(source: Floats, target: Floats, edges: Ints) -> None:
    """For each edge ``(a, b)``, add row ``a`` of ``source`` to row ``b`` of ``target``."""
    width = source.shape[1]
    for edge in range(len(edges)):
        for lane in range(0, width, LANES):
            _add(target, edges[edge, 1] * width + lane, load(source, edges[edge, 0] * width + lane))

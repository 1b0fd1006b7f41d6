"""The learned estimate in int16: one pass gives a board's value and a score for all its moves.

Everything is summed over seats, rungs, pairs, lines or sides (see ``layout.py``), so the 28,800
symmetries keep the value and permute the scores. ``learning.py`` runs the same steps backwards.
"""

from __future__ import annotations

import numpy as np

from dozen_solver.packed.boards import CELLS, STEP_COUNT, Bytes, Ints, Shorts
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.dense import WEIGHT_BITS, forward
from dozen_solver.simd.vectors import LANES, filled, load, relu, store

from . import layout as at
from .layout import DEEP, GATES, HEARD, LAYERS, LINE, PAIRS, PLACES, RUNG, SEAT, SPAN

_pair, _line, _side, _context, _mix, _line_gate, _pair_gate, _deep, _deeper, _verdict, _policy = (
    forward(layer, PLACES[name]) for name, layer in LAYERS.items()
)
_NO_RECTANGLE = at.RECTANGLES + (98 * SPAN + 98) * RUNG
_PAIRS_OF = np.array([[p for p in range(20) if line in PAIRS[p]] for line in range(10)])


@helper
def line_cells(boards: Bytes, board: int, line: int, scale: int) -> tuple[int, int, int, int, int]:
    return (
        boards[board, CELLS[line, 0]] * scale,
        boards[board, CELLS[line, 1]] * scale,
        boards[board, CELLS[line, 2]] * scale,
        boards[board, CELLS[line, 3]] * scale,
        boards[board, CELLS[line, 4]] * scale,
    )


@helper
def rung_keys(boards: Bytes, board: int, pair: int, scale: int) -> tuple[int, int, int, int, int]:
    """A rectangle's row in a table is linear in its corners: one subtraction of these finds it."""
    a = line_cells(boards, board, PAIRS[pair, 0], SPAN * scale)
    b = line_cells(boards, board, PAIRS[pair, 1], scale)
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4]


@helper
def _pool_sides(work: Shorts, lines: int, sides: int, channels: int) -> None:
    """Give each side the sum of its own lines, and then the sum of the other side's."""
    for side in range(2):
        for lane in range(0, channels, LANES):
            total = filled(work, 0)
            for line in range(5 * side, 5 * side + 5):
                total += load(work, lines + line * channels + lane)
            store(work, sides + 2 * side * channels + lane, total)
            store(work, sides + (3 - 2 * side) * channels + lane, total)


@helper
def _head(work: Shorts, sides: int, weights: Shorts, head: int) -> int:
    total = 0
    for k in range(LINE):
        total += (work[sides + k] + work[sides + LINE + k]) * weights[head + k]
    return (total >> WEIGHT_BITS) + weights[head + LINE]  # type: ignore[no-any-return]


@kernel
def coarse_value(boards: Bytes, board: int, weights: Shorts, work: Shorts) -> int:
    """The first third of the network: a rough distance, enough to drop a poor board."""
    for line in range(10):
        cells = line_cells(boards, board, line, SEAT)
        for lane in range(0, SEAT, LANES):
            total = filled(work, 0)
            for i in range(5):
                seat = load(weights, at.VALUES + cells[i] + lane)
                for j in range(5):
                    if j != i:
                        seat += load(weights, at.NO_DIFFERENCE + cells[i] - cells[j] + lane)
                store(work, at.SEATS + (5 * line + i) * SEAT + lane, seat)
                total += relu(seat)
            store(work, at.LINE_IN + line * (SEAT + LINE) + lane, total)
    for pair in range(20):
        keys = rung_keys(boards, board, pair, RUNG)
        for lane in range(0, RUNG, LANES):
            total = filled(work, 0)
            for i in range(5):
                rung = filled(work, 0)
                for j in range(5):
                    if j != i:
                        rung += load(weights, _NO_RECTANGLE + keys[i] - keys[j] + lane)
                store(work, at.RUNGS + (5 * pair + i) * RUNG + lane, rung)
                total += relu(rung)
            store(work, at.PAIR_IN + pair * RUNG + lane, total)
    _pair(work, weights)
    for line in range(10):
        for lane in range(0, LINE, LANES):
            total = filled(work, 0)
            for k in range(4):
                total += load(work, at.PAIR_OUT + _PAIRS_OF[line, k] * LINE + lane)
            store(work, at.LINE_IN + line * (SEAT + LINE) + SEAT + lane, total)
    _line(work, weights)
    _pool_sides(work, at.LINES, at.SIDE_IN, LINE)
    _side(work, weights)
    return _head(work, at.SIDES, weights, at.GLANCE)


@kernel
def refine_value(weights: Shorts, work: Shorts) -> int:
    """The rest, after ``glance``: a correction to its distance, and the scores at ``SCORES_AT``.

    Here rows meet columns. Each line and pair opens the seats and rungs that matter to it,
    and those report to the lines that cross it, which are the ones that can change them.
    """
    _context(work, weights)
    _mix(work, weights)
    for line in range(10):
        for lane in range(0, LINE, LANES):
            own = line * LINE + lane
            change = load(work, at.MIXED + own) + load(work, at.CONTEXT + line // 5 * LINE + lane)
            store(work, at.DEEP_IN + line * HEARD + lane, load(work, at.LINES + own) + relu(change))
    _line_gate(work, weights)
    _pair_gate(work, weights)
    for pair in range(20):
        for lane in range(0, RUNG, LANES):
            gate = load(work, at.PAIR_GATES + pair * RUNG + lane)
            for k in range(2):
                gate += load(work, at.LINE_GATES + PAIRS[pair, k] * GATES + SEAT + lane)
            store(work, at.PAIR_GATES + pair * RUNG + lane, gate)
    for side in range(2):
        for i in range(5):
            crossing = at.DEEP_IN + (5 - 5 * side + i) * HEARD + LINE
            for lane in range(0, SEAT, LANES):
                total = filled(work, 0)
                for line in range(5 * side, 5 * side + 5):
                    seat = load(work, at.SEATS + (5 * line + i) * SEAT + lane)
                    total += relu(seat + load(work, at.LINE_GATES + line * GATES + lane))
                store(work, crossing + lane, total)
            for lane in range(0, RUNG, LANES):
                total = filled(work, 0)
                for pair in range(10 * side, 10 * side + 10):
                    rung = load(work, at.RUNGS + (5 * pair + i) * RUNG + lane)
                    total += relu(rung + load(work, at.PAIR_GATES + pair * RUNG + lane))
                store(work, crossing + SEAT + lane, total)
    _deep(work, weights)
    _deeper(work, weights)
    _policy(work, weights)
    _pool_sides(work, at.DEEPER, at.VERDICT_IN, DEEP)
    _verdict(work, weights)
    return _head(work, at.VERDICT, weights, at.LOOK)


@helper
def phase_at(distance: int) -> int:
    phase = 0
    for border in at.BORDERS:
        phase += distance >= border * at.ONE
    return phase


@kernel
def phase_of(boards: Bytes, board: int, weights: Shorts, work: Shorts) -> int:
    """For a board of which nothing is known. Each phase's network is roughly right everywhere."""
    return phase_at(coarse_value(boards, board, weights[at.PHASES // 2], work))


@kernel
def evaluate(boards: Bytes, weights: Shorts, work: Shorts, values: Ints, scores: Shorts) -> None:
    """Each board's distance, and ``scores[board, move]`` for legal and illegal moves alike."""
    for board in range(len(boards)):
        network = weights[phase_of(boards, board, weights, work)]
        values[board] = coarse_value(boards, board, network, work) + refine_value(network, work)
        for line in range(10):
            for step in range(STEP_COUNT):
                score = work[at.SCORES_AT + line * at.SCORE_STRIDE + step]
                scores[board, line * STEP_COUNT + step] = score

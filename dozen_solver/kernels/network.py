"""The learned estimate in int16: one pass gives a board's value and a score for all its moves.

Words used here:

- A *seat* is a cell as one of its two lines sees it: its value and its four differences.
- A *pair* is two parallel lines. A *rung* is where a crossing line meets a pair; it sees the
  four rectangles that it forms with the pair's other rungs.
- A *side* is the five columns or the five rows.

Everything is summed over seats, rungs, pairs, lines or sides, so the 28,800 symmetries keep the
value and permute the scores. ``training/model.py`` is the same network in floating point.
"""

from __future__ import annotations

from itertools import accumulate, combinations

import numpy as np

from .compile import helper, kernel
from .dense import WEIGHT_BITS, layer
from .packed import CELLS, STEP_COUNT, Bytes, Ints, Shorts
from .vectors import LANES, filled, load, relu, store

ONE = 256
"""An activation, a score or a distance of 1.0."""

SEAT, RUNG, LINE, DEEP, SCORES = 64, LANES, 64, 96, 48  # channels
SPAN = 197  # differences run from -98 to 98
PAIRS = np.array([(5 * s + a, 5 * s + b) for s in (0, 1) for a, b in combinations(range(5), 2)])

LAYERS = {  # inputs, outputs
    "pair": (RUNG, LINE),
    "line": (SEAT + LINE, LINE),
    "side": (2 * LINE, LINE),
    "context": (LINE, LINE),
    "mix": (LINE, LINE),
    "line_gate": (LINE, SEAT + RUNG),
    "pair_gate": (LINE, RUNG),
    "deep": (LINE + SEAT + RUNG, DEEP),
    "policy": (DEEP, SCORES),
    "verdict": (2 * DEEP, LINE),
}
_BLOCKS = {
    "values": 100 * SEAT,
    "differences": SPAN * SEAT,
    **{name: -(-(ins + 1) * outs // LANES) * LANES for name, (ins, outs) in LAYERS.items()},
    "glance": LINE + LANES,  # a head is a weight for each channel, then a bias
    "look": LINE + LANES,
    "rectangles": SPAN * SPAN * RUNG,
}
PLACES = dict(zip(_BLOCKS, accumulate(_BLOCKS.values(), initial=0), strict=False))
"""Where each block starts in the one flat array of weights."""
WEIGHTS_SIZE = sum(_BLOCKS.values())
(
    _W_VALUES,
    _W_DIFFERENCES,
    _W_PAIR,
    _W_LINE,
    _W_SIDE,
    _W_CONTEXT,
    _W_MIX,
    _W_LINE_GATE,
    _W_PAIR_GATE,
    _W_DEEP,
    _W_POLICY,
    _W_VERDICT,
    _W_GLANCE,
    _W_LOOK,
    _W_RECTANGLES,
) = PLACES.values()
_NO_DIFFERENCE = _W_DIFFERENCES + 98 * SEAT
_NO_RECTANGLE = _W_RECTANGLES + (98 * SPAN + 98) * RUNG

# The work array holds one board's activations. These are the offsets of its parts.
_WIDE = LINE + SEAT + RUNG
SCORE_STRIDE = 2 * LANES
(
    _SEATS,
    _RUNGS,
    _PAIR_IN,
    _PAIR_OUT,
    _LINE_IN,
    _LINES,
    _SIDE_IN,
    _SIDES,
    _CONTEXT,
    _MIXED,
    _DEEP_IN,
    _LINE_GATES,
    _PAIR_GATES,
    _DEEP_OUT,
    SCORES_AT,
    WORK_SIZE,
) = accumulate(
    (
        *(50 * SEAT, 100 * RUNG, 20 * RUNG, 20 * LINE, 10 * (SEAT + LINE), 10 * LINE),
        *(4 * DEEP, 2 * LINE, 2 * LINE, 10 * LINE, 10 * _WIDE, 10 * (SEAT + RUNG)),
        *(20 * RUNG, 10 * DEEP, 10 * SCORE_STRIDE),
    ),
    initial=0,
)

_pair = layer(20, *LAYERS["pair"], (RUNG, LINE), True)
_line = layer(10, *LAYERS["line"], (SEAT + LINE, LINE), True)
_side = layer(2, *LAYERS["side"], (2 * LINE, LINE), True)
_context = layer(2, *LAYERS["context"], (LINE, LINE), False)
_mix = layer(10, *LAYERS["mix"], (LINE, LINE), False)
_line_gate = layer(10, *LAYERS["line_gate"], (_WIDE, SEAT + RUNG), False)
_pair_gate = layer(20, *LAYERS["pair_gate"], (LINE, RUNG), False)
_deep = layer(10, *LAYERS["deep"], (_WIDE, DEEP), True)
_policy = layer(10, *LAYERS["policy"], (DEEP, SCORE_STRIDE), False)
_verdict = layer(2, *LAYERS["verdict"], (2 * DEEP, LINE), True)

_PAIRS_OF = np.array([[p for p in range(20) if line in PAIRS[p]] for line in range(10)])


@helper
def _cells(boards: Bytes, at: int, line: int, scale: int) -> tuple[int, int, int, int, int]:
    return (
        boards[at, CELLS[line, 0]] * scale,
        boards[at, CELLS[line, 1]] * scale,
        boards[at, CELLS[line, 2]] * scale,
        boards[at, CELLS[line, 3]] * scale,
        boards[at, CELLS[line, 4]] * scale,
    )


@helper
def _pool_sides(work: Shorts, lines: int, channels: int) -> None:
    """Give each side the sum of its own lines, and then the sum of the other side's."""
    for side in range(2):
        for lane in range(0, channels, LANES):
            total = filled(work, 0)
            for line in range(5 * side, 5 * side + 5):
                total += load(work, lines + line * channels + lane)
            store(work, _SIDE_IN + 2 * side * channels + lane, total)
            store(work, _SIDE_IN + (3 - 2 * side) * channels + lane, total)


@helper
def _head(work: Shorts, weights: Shorts, head: int) -> int:
    total = 0
    for k in range(LINE):
        total += (work[_SIDES + k] + work[_SIDES + LINE + k]) * weights[head + k]
    return (total >> WEIGHT_BITS) + weights[head + LINE]  # type: ignore[no-any-return]


@kernel
def glance(boards: Bytes, at: int, weights: Shorts, work: Shorts) -> int:
    """The first third of the network: a rough distance, enough to drop a poor board."""
    for line in range(10):
        cells = _cells(boards, at, line, SEAT)
        for lane in range(0, SEAT, LANES):
            total = filled(work, 0)
            for i in range(5):
                seat = load(weights, _W_VALUES + cells[i] + lane)
                for j in range(5):
                    if j != i:
                        seat += load(weights, _NO_DIFFERENCE + cells[i] - cells[j] + lane)
                store(work, _SEATS + (5 * line + i) * SEAT + lane, seat)
                total += relu(seat)
            store(work, _LINE_IN + line * (SEAT + LINE) + lane, total)
    for pair in range(20):
        # A rectangle's row in the table is linear in its corners: one subtraction finds it.
        a = _cells(boards, at, PAIRS[pair, 0], SPAN * RUNG)
        b = _cells(boards, at, PAIRS[pair, 1], RUNG)
        keys = (a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4])
        total = filled(work, 0)
        for i in range(5):
            rung = filled(work, 0)
            for j in range(5):
                if j != i:
                    rung += load(weights, _NO_RECTANGLE + keys[i] - keys[j])
            store(work, _RUNGS + (5 * pair + i) * RUNG, rung)
            total += relu(rung)
        store(work, _PAIR_IN + pair * RUNG, total)
    _pair(work, _PAIR_IN, _PAIR_OUT, weights, _W_PAIR)
    for line in range(10):
        for lane in range(0, LINE, LANES):
            total = filled(work, 0)
            for k in range(4):
                total += load(work, _PAIR_OUT + _PAIRS_OF[line, k] * LINE + lane)
            store(work, _LINE_IN + line * (SEAT + LINE) + SEAT + lane, total)
    _line(work, _LINE_IN, _LINES, weights, _W_LINE)
    _pool_sides(work, _LINES, LINE)
    _side(work, _SIDE_IN, _SIDES, weights, _W_SIDE)
    return _head(work, weights, _W_GLANCE)


@kernel
def look(weights: Shorts, work: Shorts) -> int:
    """The rest, after ``glance``: a correction to its distance, and the scores at ``SCORES_AT``.

    Here rows meet columns. Each line and pair opens the seats and rungs that matter to it,
    and those report to the lines that cross it, which are the ones that can change them.
    """
    _context(work, _SIDES, _CONTEXT, weights, _W_CONTEXT)
    _mix(work, _LINES, _MIXED, weights, _W_MIX)
    for line in range(10):
        for lane in range(0, LINE, LANES):
            own = line * LINE + lane
            change = load(work, _MIXED + own) + load(work, _CONTEXT + line // 5 * LINE + lane)
            store(work, _DEEP_IN + line * _WIDE + lane, load(work, _LINES + own) + relu(change))
    _line_gate(work, _DEEP_IN, _LINE_GATES, weights, _W_LINE_GATE)
    _pair_gate(work, _PAIR_OUT, _PAIR_GATES, weights, _W_PAIR_GATE)
    for pair in range(20):
        gate = load(work, _PAIR_GATES + pair * RUNG)
        for k in range(2):
            gate += load(work, _LINE_GATES + PAIRS[pair, k] * (SEAT + RUNG) + SEAT)
        store(work, _PAIR_GATES + pair * RUNG, gate)
    for side in range(2):
        for i in range(5):
            crossing = _DEEP_IN + (5 - 5 * side + i) * _WIDE + LINE
            for lane in range(0, SEAT, LANES):
                total = filled(work, 0)
                for line in range(5 * side, 5 * side + 5):
                    seat = load(work, _SEATS + (5 * line + i) * SEAT + lane)
                    total += relu(seat + load(work, _LINE_GATES + line * (SEAT + RUNG) + lane))
                store(work, crossing + lane, total)
            total = filled(work, 0)
            for pair in range(10 * side, 10 * side + 10):
                rung = load(work, _RUNGS + (5 * pair + i) * RUNG)
                total += relu(rung + load(work, _PAIR_GATES + pair * RUNG))
            store(work, crossing + SEAT, total)
    _deep(work, _DEEP_IN, _DEEP_OUT, weights, _W_DEEP)
    _policy(work, _DEEP_OUT, SCORES_AT, weights, _W_POLICY)
    _pool_sides(work, _DEEP_OUT, DEEP)
    _verdict(work, _SIDE_IN, _SIDES, weights, _W_VERDICT)
    return _head(work, weights, _W_LOOK)


@kernel
def evaluate(boards: Bytes, weights: Shorts, work: Shorts, values: Ints, scores: Shorts) -> None:
    """Each board's distance, and ``scores[board, move]`` for legal and illegal moves alike."""
    for at in range(len(boards)):
        values[at] = glance(boards, at, weights, work) + look(weights, work)
        for line in range(10):
            for step in range(STEP_COUNT):
                scores[at, line * STEP_COUNT + step] = work[SCORES_AT + line * SCORE_STRIDE + step]

"""The shape of the network, and where its weights and activations lie.

Words used here:

- A *seat* is a cell as one of its two lines sees it: its value and its four differences.
- A *pair* is two parallel lines. A *rung* is where a crossing line meets a pair; it sees the
  four rectangles that it forms with the pair's other rungs.
- A *side* is the five columns or the five rows.
"""

from __future__ import annotations

from itertools import accumulate, combinations

import numpy as np

from dozen_solver.simd.dense import Layer
from dozen_solver.simd.vectors import LANES

ONE = 256
"""An activation, a score or a distance of 1.0."""

SEAT, RUNG, LINE, DEEP, SCORES = 64, 32, 64, 96, 48  # channels
BORDERS = (17, 26, 35)
"""The distances at which one *phase* of a solution ends. Each phase has weights of its own."""
PHASES = len(BORDERS) + 1
SPAN = 197  # differences run from -98 to 98
PAIRS = np.array([(5 * s + a, 5 * s + b) for s in (0, 1) for a, b in combinations(range(5), 2)])

# The work array holds one board's activations. These are the offsets of its parts.
HEARD, GATES, SCORE_STRIDE = LINE + SEAT + RUNG, SEAT + RUNG, 2 * LANES
(
    SEATS,
    RUNGS,
    PAIR_IN,
    PAIR_OUT,
    LINE_IN,
    LINES,
    SIDE_IN,
    SIDES,
    CONTEXT,
    MIXED,
    DEEP_IN,
    LINE_GATES,
    PAIR_GATES,
    DEEP_OUT,
    DEEPER,
    VERDICT_IN,
    VERDICT,
    SCORES_AT,
    WORK_SIZE,
) = accumulate(
    (
        *(50 * SEAT, 100 * RUNG, 20 * RUNG, 20 * LINE, 10 * (SEAT + LINE), 10 * LINE),
        *(4 * LINE, 2 * LINE, 2 * LINE, 10 * LINE, 10 * HEARD, 10 * GATES),
        *(20 * RUNG, 10 * DEEP, 10 * DEEP, 4 * DEEP, 2 * LINE, 10 * SCORE_STRIDE),
    ),
    initial=0,
)

LAYERS = {
    "pair": Layer(20, RUNG, LINE, PAIR_IN, PAIR_OUT, True),
    "line": Layer(10, SEAT + LINE, LINE, LINE_IN, LINES, True),
    "side": Layer(2, 2 * LINE, LINE, SIDE_IN, SIDES, True),
    "context": Layer(2, LINE, LINE, SIDES, CONTEXT, False),
    "mix": Layer(10, LINE, LINE, LINES, MIXED, False),
    "line_gate": Layer(10, LINE, GATES, DEEP_IN, LINE_GATES, False, source_padding=GATES),
    "pair_gate": Layer(20, LINE, RUNG, PAIR_OUT, PAIR_GATES, False),
    "deep": Layer(10, HEARD, DEEP, DEEP_IN, DEEP_OUT, True),
    "deeper": Layer(10, DEEP, DEEP, DEEP_OUT, DEEPER, True),
    "verdict": Layer(2, 2 * DEEP, LINE, VERDICT_IN, VERDICT, True),
    "policy": Layer(10, DEEP, SCORES, DEEPER, SCORES_AT, False, 0, SCORE_STRIDE - SCORES),
}
_BLOCKS = {
    "values": 100 * SEAT,
    "differences": SPAN * SEAT,
    **{name: -(-(n.inputs + 1) * n.outputs // LANES) * LANES for name, n in LAYERS.items()},
    "glance": LINE + LANES,  # a head is a weight for each channel, then a bias
    "look": LINE + LANES,
    "rectangles": SPAN * SPAN * RUNG,
}
PLACES = dict(zip(_BLOCKS, accumulate(_BLOCKS.values(), initial=0), strict=False))
"""Where each block starts in a flat array of weights."""
WEIGHTS_SIZE = sum(_BLOCKS.values())
VALUES, GLANCE, LOOK, RECTANGLES = (PLACES[n] for n in ("values", "glance", "look", "rectangles"))
NO_DIFFERENCE = PLACES["differences"] + 98 * SEAT

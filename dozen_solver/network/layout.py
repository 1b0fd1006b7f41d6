"""The shape of the network, and where its activations and weights lie. ``forward.py`` draws it.

Four parts of a board have no usual name:

- A *seat* is a cell as one of its two lines sees it: its value and its four differences.
- A *pair* is two parallel lines.
- A *rung* is where a crossing line meets a pair. It sees the four rectangles that it forms with the
  pair's other rungs.
- A *side* is the five columns (lines 0 to 4) or the five rows (lines 5 to 9).
"""

import math
from itertools import combinations

import numpy as np

from dozen_solver.simd.dense import Buffer, Layer
from dozen_solver.simd.vectors import LANES

from .rectangles import DIFFERENCES, MAX_DIFFERENCE, ROWS, SLOTS

ONE = 256
"""An activation, a score or a distance of 1.0."""

BORDERS = (17, 26, 35)
"""The distances at which one *phase* of a solution ends. Each phase has weights of its own."""
PHASES = len(BORDERS) + 1

PAIRS = np.array([pair for side in (range(5), range(5, 10)) for pair in combinations(side, 2)])
"""The two lines of each pair: ten pairs of columns, then ten of rows."""

# The channels of each kind of feature.
SEAT_WIDTH = 64
RUNG_WIDTH = 32
LINE_WIDTH = 64  # also of a pair and of a side
HIDDEN_WIDTH = 96


class _FlatArray:
    """Hands out consecutive parts of an array, each starting on a whole vector."""

    def __init__(self) -> None:
        self.size = 0

    def reserve(self, size: int) -> int:
        start = self.size
        self.size += math.ceil(size / LANES) * LANES
        return start

    def buffer(self, rows: int, width: int) -> Buffer:
        return Buffer(self.reserve(rows * width), rows, width, stride=width)


# The work array holds one board's activations, in the order in which they are made.
_work = _FlatArray()
BYTES = _work.buffer(10, LINE_WIDTH + SEAT_WIDTH + RUNG_WIDTH)  # any int8 layer's inputs
SEAT_LOOKUPS = _work.buffer(10, LANES)  # see ``lookups.py``
RUNG_LOOKUPS = _work.buffer(20, LANES)
SEATS = _work.buffer(50, SEAT_WIDTH)  # row 5 * line + place
RUNGS = _work.buffer(100, RUNG_WIDTH)  # row 5 * pair + place
PAIR_IN = _work.buffer(20, RUNG_WIDTH)
PAIR_OUT = _work.buffer(20, LINE_WIDTH)
LINE_IN = _work.buffer(10, SEAT_WIDTH + LINE_WIDTH)
LINE_OUT = _work.buffer(10, LINE_WIDTH)
SIDE_IN = _work.buffer(2, 2 * LINE_WIDTH)
SIDE_OUT = _work.buffer(2, LINE_WIDTH)
CONTEXT_OUT = _work.buffer(2, LINE_WIDTH)
MIX_OUT = _work.buffer(10, LINE_WIDTH)
HIDDEN_IN = _work.buffer(10, LINE_WIDTH + SEAT_WIDTH + RUNG_WIDTH)
LINE_GATES = _work.buffer(10, SEAT_WIDTH + RUNG_WIDTH)
PAIR_GATES = _work.buffer(20, RUNG_WIDTH)
HIDDEN1_OUT = _work.buffer(10, HIDDEN_WIDTH)
HIDDEN2_OUT = _work.buffer(10, HIDDEN_WIDTH)
VALUE_IN = _work.buffer(2, 2 * HIDDEN_WIDTH)
VALUE_OUT = _work.buffer(2, LINE_WIDTH)
SCORES = _work.buffer(10, LANES)  # ``policy.py`` says which lane is which step's
WORK_SIZE = _work.size

SCORES_AT = SCORES.start

# Three buffers hold several features of each line side by side.
SEATS_OF_LINE = LINE_IN.columns(0, SEAT_WIDTH)
PAIRS_OF_LINE = LINE_IN.columns(SEAT_WIDTH, LINE_WIDTH)

LINE_IN_CONTEXT = HIDDEN_IN.columns(0, LINE_WIDTH)
CROSSING_SEATS = HIDDEN_IN.columns(LINE_WIDTH, SEAT_WIDTH)
CROSSING_RUNGS = HIDDEN_IN.columns(LINE_WIDTH + SEAT_WIDTH, RUNG_WIDTH)

SEAT_GATES = LINE_GATES.columns(0, SEAT_WIDTH)
RUNG_GATES = LINE_GATES.columns(SEAT_WIDTH, RUNG_WIDTH)

LAYERS = {
    "pair": Layer(PAIR_IN, PAIR_OUT, relu=True),
    "line": Layer(LINE_IN, LINE_OUT, relu=True),
    "side": Layer(SIDE_IN, SIDE_OUT, relu=True),
    "context": Layer(SIDE_OUT, CONTEXT_OUT, relu=False),
    "mix": Layer(LINE_OUT, MIX_OUT, relu=False),
    "line_gate": Layer(LINE_IN_CONTEXT, LINE_GATES, relu=False),
    "pair_gate": Layer(PAIR_OUT, PAIR_GATES, relu=False),
    "hidden1": Layer(HIDDEN_IN, HIDDEN1_OUT, relu=True),
    "hidden2": Layer(HIDDEN1_OUT, HIDDEN2_OUT, relu=True),
    "value": Layer(VALUE_IN, VALUE_OUT, relu=True),
    "policy": Layer(HIDDEN2_OUT, SCORES, relu=False),
}
HEADS = ("coarse_head", "value_head")
"""Each turns the sum of two sides into one number."""

# A phase's weights are one flat array too. A layer or a head is its weights, and then its bias.
# A layer in int8 takes less room, and lies in the same place.
_WEIGHT_SIZES = {
    "rectangles": int(ROWS.max() + 1) * RUNG_WIDTH,  # for each slot of ``rectangles.py``
    "cells": 100 * SEAT_WIDTH,  # an embedding for each value of a cell
    "differences": DIFFERENCES * SEAT_WIDTH,  # for each difference of two cells in a line
    **{name: layer.matrix_size + layer.outputs for name, layer in LAYERS.items()},
    **dict.fromkeys(HEADS, LINE_WIDTH + 1),
}
_weights = _FlatArray()
OFFSETS = {name: _weights.reserve(size) for name, size in _WEIGHT_SIZES.items()}
"""Where each part of the weights starts."""
WEIGHTS_SIZE = _weights.size

# Kernels cannot read a dict, so the offsets that they need have names. Differences and slots are
# signed, so their embeddings are found from the one for 0.
CELL_EMBEDDINGS = OFFSETS["cells"]
ZERO_DIFFERENCE = OFFSETS["differences"] + MAX_DIFFERENCE * SEAT_WIDTH
ZERO_RECTANGLE = OFFSETS["rectangles"] - int(SLOTS.min()) * RUNG_WIDTH
COARSE_HEAD = OFFSETS["coarse_head"]
VALUE_HEAD = OFFSETS["value_head"]

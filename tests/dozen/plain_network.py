"""The network in plain numpy, to test its kernels against."""

import numpy as np

from dozen_solver.board import CELLS_OF, LINES
from dozen_solver.network.layout import PAIRS, SEAT_WIDTH
from dozen_solver.network.rectangles import KINDS

FIRST, SECOND = PAIRS.T
LANE_OF_STEP = [*range(24), *range(22, 32)]
INT8_PARTS = ("", "_bias", "_scales", "_gain")


def plain_network(board, w, int8=False):
    """The coarse value, the full value and the scores, for one phase's arrays ``w``.

    Quantised weights in int64 give the kernels' very numbers, so an overflow there shows too.
    Float weights give them unrounded, in moves.
    """

    def dense(name, x, rounding=2048):
        if int8 and f"{name}_int8" in w:
            return plain_int8(x, *(w[f"{name}_int8{part}"] for part in INT8_PARTS))
        product = x @ w[name]
        if x.dtype == np.int64:
            product = (product + rounding) >> 12
        return product + w[f"{name}_bias"]

    def head(name, sides):
        return dense(name, sides.sum(axis=0), rounding=0)[0]

    seats, rungs = accumulators(board, w)
    pairs = relu(dense("pair", relu(rungs).sum(axis=1)))
    pairs_of_line = np.array([pairs[(n == FIRST) | (n == SECOND)].sum(axis=0) for n in range(10)])
    lines = relu(dense("line", np.hstack([relu(seats).sum(axis=1), pairs_of_line])))
    sides = relu(dense("side", by_side(lines)))
    coarse = head("coarse_head", sides)

    lines = lines + relu(dense("mix", lines) + dense("context", sides).repeat(5, axis=0))
    seat_gates, rung_gates = np.hsplit(dense("line_gate", lines), [SEAT_WIDTH])
    pair_gates = dense("pair_gate", pairs) + rung_gates[FIRST] + rung_gates[SECOND]
    crossing_seats = by_crossing_line(relu(seats + seat_gates[:, None]))
    crossing_rungs = by_crossing_line(relu(rungs + pair_gates[:, None]))
    hidden = relu(dense("hidden1", np.hstack([lines, crossing_seats, crossing_rungs])))
    hidden = relu(dense("hidden2", hidden))
    full = coarse + head("value_head", relu(dense("value", by_side(hidden))))
    return coarse, full, dense("policy", hidden)[:, LANE_OF_STEP].ravel()


def plain_int8(x, matrix, bias, scales, gain):
    as_bytes = np.minimum((x * gain // 2**16 + 1) // 2, 255)
    sums = (as_bytes @ matrix + bias).astype(np.int16)
    return sums * scales // 2**16


def relu(x):
    return np.maximum(x, 0)


def accumulators(board, w):
    """The seats as [line, place, channel], and the rungs as [pair, place, channel]."""
    cells = np.array([[board.cells[at] for at in CELLS_OF[line]] for line in LINES])
    differences = cells[:, :, None] - cells[:, None, :] + 98
    not_itself = 1 - np.eye(5, dtype=int)[..., None]
    seats = w["cells"][cells] + (w["differences"][differences] * not_itself).sum(axis=2)
    kinds = KINDS[differences[FIRST], differences[SECOND]]
    return seats, (w["rectangles"][kinds] * not_itself).sum(axis=2)


def by_side(lines):
    """For each side, the sum of its own lines beside the sum of the other side's."""
    own = lines.reshape(2, 5, -1).sum(axis=1)
    return np.hstack([own, own[::-1]])


def by_crossing_line(features):
    """Place p of every column lies in row p, and place p of every row in column p."""
    of_columns, of_rows = np.split(features, 2)
    return np.vstack([of_rows.sum(axis=0), of_columns.sum(axis=0)])

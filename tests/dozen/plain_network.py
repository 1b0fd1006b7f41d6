"""The learned estimate in plain numpy, to test its kernels against."""

import numpy as np

from dozen_solver.board import CELLS_OF, LINES
from dozen_solver.network.layout import PAIRS, SEAT
from dozen_solver.network.weights import rectangle_kinds


def plain_network(board, w):
    """The rough distance, the final one and the scores.

    Quantised weights in int64 give the kernels' very numbers, so an overflow there shows too.
    Float weights give them unrounded, in moves.
    """
    cells = np.array([[board.cells[at] for at in CELLS_OF[line]] for line in LINES])

    def relu(x):
        return np.maximum(x, 0)

    def linear(name, x, half):
        product = x @ w[name]
        return (product + half >> 12 if x.dtype == np.int64 else product) + w[f"{name}_bias"]

    def dense(name, x):
        return linear(name, x, 2048)

    def sides(name, lines):
        own = lines.reshape(2, 5, -1).sum(1)
        return relu(dense(name, np.hstack([own, own[::-1]])))

    def crossing(tokens):
        return relu(tokens).reshape(2, -1, *tokens.shape[1:]).sum(1)[::-1].reshape(10, -1)

    gaps = cells[:, :, None] - cells[:, None, :] + 98
    others = 1 - np.eye(5, dtype=int)[..., None]
    seats = w["values"][cells] + (w["differences"][gaps] * others).sum(2)
    first, second = PAIRS.T
    rungs = (w["rectangles"][rectangle_kinds()[0][gaps[first], gaps[second]]] * others).sum(2)
    pairs = relu(dense("pair", relu(rungs).sum(1)))
    of_line = np.array([pairs[(first == n) | (second == n)].sum(0) for n in range(10)])
    lines = relu(dense("line", np.hstack([relu(seats).sum(1), of_line])))
    glance = sides("side", lines)
    lines = lines + relu(dense("mix", lines) + dense("context", glance).repeat(5, 0))
    seat_gates, line_gates = np.hsplit(dense("line_gate", lines), [SEAT])
    rung_gates = dense("pair_gate", pairs) + line_gates[first] + line_gates[second]
    heard = crossing(seats + seat_gates[:, None]), crossing(rungs + rung_gates[:, None])
    deep = relu(dense("deeper", relu(dense("deep", np.hstack([lines, *heard])))))
    rough = linear("glance", glance.sum(0), 0)[0]
    final = rough + linear("look", sides("verdict", deep).sum(0), 0)[0]
    return rough, final, dense("policy", deep)[:, :34].ravel()

"""The trainer's layers in float32, forwards and backwards.

Arrays are ``[board, token, channel]``, with channels in multiples of 32 and boards in multiples
of 4. The seats and rungs are never written out: each is summed, gated, rectified and pooled in
registers, and made again for the gradient.
"""

from __future__ import annotations

from numba.core.codegen import get_host_cpu_features

from .compile import helper, kernel
from .network import PAIRS
from .packed import CELLS, Bytes, Floats, Ints
from .vectors import LANES, filled, fused, load, relu, store, where_positive

# Rows of a product that are summed at once. One that overflows the registers is three times slower.
_TALL = 4 if "+avx512f" in get_host_cpu_features() else 2


@kernel
def table_rows(boards: Bytes, kinds: Ints, seats: Ints, rungs: Ints) -> None:
    """The rows that each seat sums (values, then differences from 100 on), and each rung."""
    for at in range(len(boards)):
        for i in range(5):
            for line in range(10):
                own = boards[at, CELLS[line, i]] + 0
                for j in range(5):
                    difference = own - boards[at, CELLS[line, j]]
                    seats[at, 5 * line + i, j] = own if i == j else 198 + difference
            for pair in range(20):
                a, b = PAIRS[pair, 0], PAIRS[pair, 1]
                for k in range(4):
                    j = k + (k >= i)
                    p = 98 + boards[at, CELLS[a, i]] - boards[at, CELLS[a, j]]
                    q = 98 + boards[at, CELLS[b, i]] - boards[at, CELLS[b, j]]
                    rungs[at, 5 * pair + i, k] = kinds[p, q]


@kernel
def pool(table: Floats, rows: Ints, gates: Floats, targets: Ints, out: Floats) -> None:
    """Add each token, with its group's gate and rectified, to ``out[board, targets[token]]``.

    Tokens come in groups of five: a line's seats or a pair's rungs.
    """
    width = table.shape[1]
    for at in range(len(rows)):
        for token in range(rows.shape[1]):
            gate = (at * gates.shape[1] + token // 5) * width
            target = (at * out.shape[1] + targets[token]) * width
            for lane in range(0, width, LANES):
                total = load(gates, gate + lane)
                for k in range(rows.shape[2]):
                    total += load(table, rows[at, token, k] * width + lane)
                store(out, target + lane, load(out, target + lane) + relu(total))


@kernel
def pool_gradient(
    table: Floats,
    rows: Ints,
    gates: Floats,
    targets: Ints,
    of_out: Floats,
    of_table: Floats,
    of_gates: Floats,
) -> None:
    """Add to the gradients of ``pool``'s table and gates, given that of its output."""
    width = table.shape[1]
    for at in range(len(rows)):
        for token in range(rows.shape[1]):
            gate = (at * gates.shape[1] + token // 5) * width
            target = (at * of_out.shape[1] + targets[token]) * width
            for lane in range(0, width, LANES):
                total = load(gates, gate + lane)
                for k in range(rows.shape[2]):
                    total += load(table, rows[at, token, k] * width + lane)
                slope = where_positive(total, load(of_out, target + lane))
                store(of_gates, gate + lane, load(of_gates, gate + lane) + slope)
                for k in range(rows.shape[2]):
                    row = rows[at, token, k] * width + lane
                    store(of_table, row, load(of_table, row) + slope)


@kernel
def route(source: Floats, target: Floats, edges: Ints, width: int) -> None:
    """For each board and edge, add ``width`` channels from one offset to another."""
    gaps = source.shape[1] * source.shape[2], target.shape[1] * target.shape[2]
    for at in range(len(source)):
        for edge in range(len(edges)):
            start, end = at * gaps[0] + edges[edge, 0], at * gaps[1] + edges[edge, 1]
            for lane in range(0, width, LANES):
                store(target, end + lane, load(target, end + lane) + load(source, start + lane))


@helper
def _add_product(
    out: Floats, left: Floats, right: Floats, shape: tuple[int, int, int], gaps: tuple[int, int]
) -> None:
    """``out += left @ right``, where ``gaps`` are the strides of ``left``'s rows and columns."""
    rows, inner, width = shape
    gap = gaps[0]
    for lane in range(0, width, LANES):
        for row in range(0, rows, _TALL):
            to = row * width + lane
            a = b = c = d = filled(out, 0)
            for k in range(inner):
                v, at = load(right, k * width + lane), row * gap + k * gaps[1]
                a, b = fused(a, v, left, at), fused(b, v, left, at + gap)
                if _TALL == 4:
                    c, d = fused(c, v, left, at + 2 * gap), fused(d, v, left, at + 3 * gap)
            store(out, to, a + load(out, to))
            store(out, to + width, b + load(out, to + width))
            if _TALL == 4:
                store(out, to + 2 * width, c + load(out, to + 2 * width))
                store(out, to + 3 * width, d + load(out, to + 3 * width))


@kernel
def dense(x: Floats, weights: Floats, bias: Floats, y: Floats, rectify: bool) -> None:
    """``y += x @ weights + bias``, and then the rectifier if it is asked for."""
    inputs, outputs = weights.shape
    rows = x.size // inputs
    _add_product(y, x, weights, (rows, inputs, outputs), (inputs, 1))
    for row in range(rows):
        for lane in range(0, outputs, LANES):
            total = load(y, row * outputs + lane) + load(bias, lane)
            store(y, row * outputs + lane, relu(total) if rectify else total)


@kernel
def dense_gradient(
    x: Floats,
    transposed: Floats,
    y: Floats,
    rectify: bool,
    of_y: Floats,
    of_x: Floats,
    of_weights: Floats,
    of_bias: Floats,
) -> None:
    """Add to the gradients of ``dense``'s inputs, and leave ``of_y`` as before the rectifier."""
    outputs, inputs = transposed.shape
    rows = x.size // inputs
    for lane in range(0, outputs, LANES):
        total = filled(y, 0)
        for at in range(lane, rows * outputs, outputs):
            if rectify:
                store(of_y, at, where_positive(load(y, at), load(of_y, at)))
            total += load(of_y, at)
        store(of_bias, lane, load(of_bias, lane) + total)
    _add_product(of_x, of_y, transposed, (rows, outputs, inputs), (outputs, 1))
    _add_product(of_weights, x, of_y, (inputs, rows, outputs), (1, inputs))

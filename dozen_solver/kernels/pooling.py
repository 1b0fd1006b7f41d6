"""The network's table look-ups in floating point, forwards and backwards, for the trainer.

A framework would write out every seat and rung of a batch several times. Here each one is
summed, gated, rectified and pooled in registers, and made again for the gradient.
"""

from __future__ import annotations

from .compile import kernel
from .network import PAIRS
from .packed import CELLS, Bytes, Floats, Ints
from .vectors import LANES, load, relu, store, where_positive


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

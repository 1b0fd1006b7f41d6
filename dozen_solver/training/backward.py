"""Backpropagation: ``network/forward.py`` run in reverse, step by step, and in int16 too.

The trainer so learns with the very numbers that the search uses. Only the sums over many samples
are floats. A *delta* is the gradient of the loss in one activation. Each step here undoes the step
of the same name there: it reads the deltas of that step's outputs, and makes those of its inputs.
"""

import math
from typing import NamedTuple

from dozen_solver.network import layout as at
from dozen_solver.network.layout import LINE_WIDTH, PAIRS, RUNG_WIDTH, SEAT_WIDTH
from dozen_solver.network.lookups import embedding
from dozen_solver.packed.boards import Floats, Shorts
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.dense import WEIGHT_BITS, Buffer, row
from dozen_solver.simd.dense_gradient import TrainedLayer, backward, matrix_gradient
from dozen_solver.simd.vectors import LANES, add_to, as_floats, filled, load, store, where_positive

MICROBATCH = 16
"""Samples whose shares of a matrix's gradient are summed at once, in int32."""
DELTA_ONE = 1 << WEIGHT_BITS
"""A delta of 1.0."""


class Workspace(NamedTuple):
    """The arrays that the forward and backward passes of training work in."""

    weights: Shorts
    transposed: Shorts
    """As ``weights``, with each matrix transposed."""
    work: Shorts
    deltas: Shorts
    """One for each activation in ``work``."""
    tape: Shorts
    """What ``simd/dense_gradient.py`` saves of a microbatch."""
    gradient: Floats
    """At the offsets of ``weights``. A matrix's or a head's is scaled by ``ONE * DELTA_ONE``, and
    a bias's or an embedding's by ``DELTA_ONE``."""


def _share_out_tape() -> dict[str, TrainedLayer]:
    layers, tape_at = {}, 0
    for name, layer in at.LAYERS.items():
        layers[name] = TrainedLayer(layer, at.OFFSETS[name], tape_at, MICROBATCH)
        tape_at = layers[name].tape_end
    return layers


_LAYERS = _share_out_tape()
TAPE_SIZE = max(layer.tape_end for layer in _LAYERS.values())

_pair_layer = backward(_LAYERS["pair"])
_line_layer = backward(_LAYERS["line"])
_side_layer = backward(_LAYERS["side"])
_context_layer = backward(_LAYERS["context"])
_mix_layer = backward(_LAYERS["mix"])
_line_gate_layer = backward(_LAYERS["line_gate"])
_pair_gate_layer = backward(_LAYERS["pair_gate"])
_hidden1_layer = backward(_LAYERS["hidden1"])
_hidden2_layer = backward(_LAYERS["hidden2"])
_value_layer = backward(_LAYERS["value"])
_policy_layer = backward(_LAYERS["policy"])
_add_matrix_gradients = matrix_gradient(_LAYERS.values())


@helper
def backward_head(space: Workspace, sides: Buffer, head: int, delta: float) -> None:
    """Carry the delta of a head's output, here a plain float, to its weights and its inputs."""
    for channel in range(LINE_WIDTH):
        columns, rows = row(sides, 0) + channel, row(sides, 1) + channel
        input_delta = math.floor(delta * space.weights[head + channel] + 0.5)
        space.deltas[columns] += input_delta
        space.deltas[rows] += input_delta
        both = space.work[columns] + space.work[rows]
        space.gradient[head + channel] += delta * DELTA_ONE * both
    space.gradient[head + LINE_WIDTH] += delta * DELTA_ONE


@helper
def backpropagate(space: Workspace, board: int) -> None:
    """Carry the deltas of the heads' inputs and of the scores down to the embeddings.

    The matrices get their gradient at the last board of each microbatch.
    """
    work, deltas, slot = space.work, space.deltas, board % MICROBATCH
    arrays = work, deltas, space.transposed, space.gradient, space.tape, slot

    # refine_value
    _value_layer(*arrays)
    _pool_sides(deltas, at.HIDDEN2_OUT, at.VALUE_IN)
    _policy_layer(*arrays)
    _hidden2_layer(*arrays)
    _hidden1_layer(*arrays)
    _pool_crossing_seats(work, deltas)
    _pool_crossing_rungs(work, deltas)
    _pair_gate_layer(*arrays)
    _line_gate_layer(*arrays)
    _add_context(work, deltas)
    _mix_layer(*arrays)
    _context_layer(*arrays)

    # coarse_value
    _side_layer(*arrays)
    _pool_sides(deltas, at.LINE_OUT, at.SIDE_IN)
    _line_layer(*arrays)
    _pool_pairs(deltas)
    _pair_layer(*arrays)
    _accumulate(space, at.SEAT_LOOKUPS, 0, at.SEATS, at.SEATS_OF_LINE)
    _accumulate(space, at.RUNG_LOOKUPS, 1, at.RUNGS, at.PAIR_IN)

    if slot == MICROBATCH - 1:
        _add_matrix_gradients(space.tape, space.gradient)


@helper
def _pool_sides(deltas: Shorts, lines: Buffer, sides: Buffer) -> None:
    for line in range(10):
        side = line // 5
        for lane in range(0, lines.width, LANES):
            as_own = load(deltas, row(sides, side) + lane)
            as_other = load(deltas, row(sides, 1 - side) + lines.width + lane)
            add_to(deltas, row(lines, line) + lane, as_own + as_other)


@helper
def _pool_crossing_seats(work: Shorts, deltas: Shorts) -> None:
    for line in range(10):
        first_crossing = 5 * (1 - line // 5)
        for lane in range(0, SEAT_WIDTH, LANES):
            gate, total = row(at.SEAT_GATES, line) + lane, filled(work, 0)
            for place in range(5):
                seat = row(at.SEATS, 5 * line + place) + lane
                pooled = load(deltas, row(at.CROSSING_SEATS, first_crossing + place) + lane)
                delta = where_positive(load(work, seat) + load(work, gate), pooled)
                store(deltas, seat, delta)
                total += delta
            store(deltas, gate, total)


@helper
def _pool_crossing_rungs(work: Shorts, deltas: Shorts) -> None:
    """This also undoes ``_add_line_gates_to_pairs``."""
    for pair in range(20):
        first_crossing = 5 * (1 - pair // 10)
        for lane in range(0, RUNG_WIDTH, LANES):
            gate, total = row(at.PAIR_GATES, pair) + lane, filled(work, 0)
            for place in range(5):
                rung = row(at.RUNGS, 5 * pair + place) + lane
                pooled = load(deltas, row(at.CROSSING_RUNGS, first_crossing + place) + lane)
                delta = where_positive(load(work, rung) + load(work, gate), pooled)
                store(deltas, rung, delta)
                total += delta
            store(deltas, gate, total)
            add_to(deltas, row(at.RUNG_GATES, PAIRS[pair, 0]) + lane, total)
            add_to(deltas, row(at.RUNG_GATES, PAIRS[pair, 1]) + lane, total)


@helper
def _add_context(work: Shorts, deltas: Shorts) -> None:
    for line in range(10):
        for lane in range(0, LINE_WIDTH, LANES):
            mixed, context = row(at.MIX_OUT, line) + lane, row(at.CONTEXT_OUT, line // 5) + lane
            delta = load(deltas, row(at.LINE_IN_CONTEXT, line) + lane)
            store(deltas, row(at.LINE_OUT, line) + lane, delta)
            of_change = where_positive(load(work, mixed) + load(work, context), delta)
            store(deltas, mixed, of_change)
            add_to(deltas, context, of_change)


@helper
def _pool_pairs(deltas: Shorts) -> None:
    for pair in range(20):
        for lane in range(0, LINE_WIDTH, LANES):
            for k in range(2):
                pooled = load(deltas, row(at.PAIRS_OF_LINE, PAIRS[pair, k]) + lane)
                add_to(deltas, row(at.PAIR_OUT, pair) + lane, pooled)


@helper
def _accumulate(space: Workspace, lookups: Buffer, first: int, sums: Buffer, pools: Buffer) -> None:
    """Add each seat's or rung's delta to the gradients of the embeddings that it summed."""
    work, deltas, gradient = space.work, space.deltas, space.gradient
    for index in range(pools.rows):
        for lane in range(0, sums.width, LANES):
            pooled = load(deltas, row(pools, index) + lane)
            for place in range(5):
                own = row(sums, 5 * index + place) + lane
                delta = as_floats(load(deltas, own) + where_positive(load(work, own), pooled))
                for term in range(5 * place + first, 5 * place + 5):
                    add_to(gradient, embedding(work, lookups, index, term) + lane, delta)

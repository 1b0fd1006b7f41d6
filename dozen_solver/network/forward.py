"""The network's forward pass, in integers: a board's value, and a score for each of its moves.

The value is the number of moves that seem to be left. The pass has two stages, so that the beam can
drop a poor board after the first. Shapes are rows x channels, and ``layout.py`` has the words.

    coarse_value    seats 50x64       rungs 100x32         accumulators: sums of embeddings
                        |                 |
                        |             pairs 20x64
                        +--------+--------+
                            lines 10x64
                                 |
                            sides 2x64 ------------------> coarse value
                                 |
    refine_value        lines in context 10x64
                                 |     gate the seats and rungs, and sum those by crossing line
                           hidden 10x160 -> 10x96 -> 10x96
                                 +-----------------------> policy: a score for each move
                            sides 2x64 ------------------> correction

The *full value* is the coarse value plus the correction. Rows share their weights and are combined
only by sums, so the 28,800 symmetries keep the value and permute the scores. A move changes a cell
of every crossing line, so unlike NNUE's the accumulators are not updated from the parent's.

The search runs the layers in int8, and the trainer in int16: ``bits`` says which. Embeddings, heads
and activations are int16 in both. ``training/backward.py`` runs the same steps in reverse.
"""

from typing import Any

import numpy as np

from dozen_solver.packed.boards import STEP_COUNT, Bytes, Ints, Shorts
from dozen_solver.runtime.compile import helper, kernel, subroutine
from dozen_solver.simd.dense import WEIGHT_BITS, Buffer, row
from dozen_solver.simd.layers import INT8, layer_operation
from dozen_solver.simd.vectors import LANES, filled, load, relu, store

from . import layout as at
from .layout import LINE_WIDTH, PAIRS, RUNG_WIDTH, SEAT_WIDTH
from .lookups import embedding, find_embeddings
from .policy import place_of

# Indices are unsigned, to spare a test of the sign at each use.
_PAIRS = PAIRS.astype(np.uint8)
_PAIRS_WITH_LINE = np.array(
    [np.flatnonzero(np.isin(PAIRS, line).any(axis=1)) for line in range(10)], np.uint8
)


def _layer(name: str) -> Any:
    return layer_operation(at.LAYERS[name], at.OFFSETS[name], at.BYTES.start)


_pair_layer = _layer("pair")
_line_layer = _layer("line")
_side_layer = _layer("side")
_context_layer = _layer("context")
_mix_layer = _layer("mix")
_line_gate_layer = _layer("line_gate")
_pair_gate_layer = _layer("pair_gate")
_hidden1_layer = _layer("hidden1")
_hidden2_layer = _layer("hidden2")
_value_layer = _layer("value")
_policy_layer = _layer("policy")


@subroutine
def coarse_value(boards: Bytes, board: int, weights: Shorts, work: Shorts, bits: int) -> int:
    """A rough distance, enough to drop a poor board, for a third of the whole pass's work."""
    find_embeddings(boards, board, work)
    _accumulate(weights, work, at.SEAT_LOOKUPS, 0, at.SEATS, at.SEATS_OF_LINE)
    _accumulate(weights, work, at.RUNG_LOOKUPS, 1, at.RUNGS, at.PAIR_IN)
    _pair_layer(work, weights, bits)
    _pool_pairs(work)
    _line_layer(work, weights, bits)
    _pool_sides(work, at.LINE_OUT, at.SIDE_IN)
    _side_layer(work, weights, bits)
    return _head(work, at.SIDE_OUT, weights, at.COARSE_HEAD)


@subroutine
def refine_value(weights: Shorts, work: Shorts, bits: int) -> int:
    """The correction to the coarse value just made in ``work``. It also fills in ``SCORES``.

    Here rows meet columns. Each line and pair opens the seats and rungs that matter to it, and
    those report to the lines that cross it, which are the ones that can change them.
    """
    _context_layer(work, weights, bits)
    _mix_layer(work, weights, bits)
    _add_context(work)
    _line_gate_layer(work, weights, bits)
    _pair_gate_layer(work, weights, bits)
    _add_line_gates_to_pairs(work)
    _pool_crossings(work)
    _hidden1_layer(work, weights, bits)
    _hidden2_layer(work, weights, bits)
    _policy_layer(work, weights, bits)
    _pool_sides(work, at.HIDDEN2_OUT, at.VALUE_IN)
    _value_layer(work, weights, bits)
    return _head(work, at.VALUE_OUT, weights, at.VALUE_HEAD)


@kernel
def evaluate(boards: Bytes, weights: Shorts, work: Shorts, values: Ints, scores: Shorts) -> None:
    """Each board's full value, and ``scores[board, move]`` for legal and illegal moves alike."""
    for board in range(len(boards)):
        network = weights[phase_of(boards, board, weights, work, INT8)]
        values[board] = coarse_value(boards, board, network, work, INT8)
        values[board] += refine_value(network, work, INT8)
        for line in range(10):
            for step in range(STEP_COUNT):
                scores[board, line * STEP_COUNT + step] = work[at.SCORES_AT + place_of(line, step)]


@helper
def phase_at(distance: int) -> int:
    """The phase whose weights suit a board at about this distance."""
    phase = 0
    for border in at.BORDERS:
        if distance >= border * at.ONE:
            phase += 1
    return phase


@helper
def phase_of(boards: Bytes, board: int, weights: Shorts, work: Shorts, bits: int) -> int:
    """The phase of a board of no known distance. Any phase's weights tell it roughly."""
    return phase_at(coarse_value(boards, board, weights[at.PHASES // 2], work, bits))


@helper
def _accumulate(
    weights: Shorts, work: Shorts, lookups: Buffer, first: int, sums: Buffer, pools: Buffer
) -> None:
    """Sum each seat's or rung's embeddings from number ``first`` on, and pool them by fives."""
    for index in range(pools.rows):
        for lane in range(0, sums.width, LANES):
            pool = filled(work, 0)
            for place in range(5):
                total = filled(work, 0)
                for term in range(first, 5):
                    total += load(weights, embedding(work, lookups, index, 5 * place + term) + lane)
                store(work, row(sums, 5 * index + place) + lane, total)
                pool += relu(total)
            store(work, row(pools, index) + lane, pool)


@helper
def _pool_pairs(work: Shorts) -> None:
    """Give each line the sum of the four pairs that it is in."""
    for line in range(10):
        for lane in range(0, LINE_WIDTH, LANES):
            total = filled(work, 0)
            for k in range(4):
                total += load(work, row(at.PAIR_OUT, _PAIRS_WITH_LINE[line, k]) + lane)
            store(work, row(at.PAIRS_OF_LINE, line) + lane, total)


@helper
def _pool_sides(work: Shorts, lines: Buffer, sides: Buffer) -> None:
    """Give each side the sum of its own lines, and beside it the sum of the other side's."""
    for side in range(2):
        for lane in range(0, lines.width, LANES):
            total = filled(work, 0)
            for line in range(5 * side, 5 * side + 5):
                total += load(work, row(lines, line) + lane)
            store(work, row(sides, side) + lane, total)
            store(work, row(sides, 1 - side) + lines.width + lane, total)


@helper
def _head(work: Shorts, sides: Buffer, weights: Shorts, head: int) -> int:
    """Weigh the sum of the two sides into one number."""
    total = 0
    for channel in range(LINE_WIDTH):
        both = work[row(sides, 0) + channel] + work[row(sides, 1) + channel]
        total += both * weights[head + channel]
    bias: int = weights[head + LINE_WIDTH]
    return (total >> WEIGHT_BITS) + bias


@helper
def _add_context(work: Shorts) -> None:
    """A residual step, which tells each line what its side knows of the whole board."""
    for line in range(10):
        for lane in range(0, LINE_WIDTH, LANES):
            change = load(work, row(at.MIX_OUT, line) + lane)
            change += load(work, row(at.CONTEXT_OUT, line // 5) + lane)
            before = load(work, row(at.LINE_OUT, line) + lane)
            store(work, row(at.LINE_IN_CONTEXT, line) + lane, before + relu(change))


@helper
def _add_line_gates_to_pairs(work: Shorts) -> None:
    """A pair's rungs are gated by the pair itself and by both of its lines."""
    for pair in range(20):
        for lane in range(0, RUNG_WIDTH, LANES):
            gate = load(work, row(at.PAIR_GATES, pair) + lane)
            gate += load(work, row(at.RUNG_GATES, _PAIRS[pair, 0]) + lane)
            gate += load(work, row(at.RUNG_GATES, _PAIRS[pair, 1]) + lane)
            store(work, row(at.PAIR_GATES, pair) + lane, gate)


@helper
def _pool_crossings(work: Shorts) -> None:
    """Give each line the sums of the gated seats and rungs that it crosses.

    A gate is added before the ReLU, so it opens or shuts each channel.
    """
    for side in range(2):
        for place in range(5):
            crossing_line = 5 * (1 - side) + place
            for lane in range(0, SEAT_WIDTH, LANES):
                total = filled(work, 0)
                for line in range(5 * side, 5 * side + 5):
                    seat = load(work, row(at.SEATS, 5 * line + place) + lane)
                    total += relu(seat + load(work, row(at.SEAT_GATES, line) + lane))
                store(work, row(at.CROSSING_SEATS, crossing_line) + lane, total)
            for lane in range(0, RUNG_WIDTH, LANES):
                total = filled(work, 0)
                for pair in range(10 * side, 10 * side + 10):
                    rung = load(work, row(at.RUNGS, 5 * pair + place) + lane)
                    total += relu(rung + load(work, row(at.PAIR_GATES, pair) + lane))
                store(work, row(at.CROSSING_RUNGS, crossing_line) + lane, total)

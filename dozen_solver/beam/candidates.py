"""Expanding a board: one pass of the network gives its value, and its policy ranks all its moves.

Children are never made just to be scored. The board puts up its best few moves as candidates, and
``selection`` makes only those that win a place in the next layer. A candidate is one int32:

    bit   31 ... 9 | 8 ... 0
          priority | move

The policy's scores are logits, in 256ths of a nat. A move's *gap* is how far its score is below the
best legal one.
"""

from __future__ import annotations

import numpy as np

from dozen_solver.network.forward import coarse_value, phase_of, refine_value
from dozen_solver.network.layout import ONE, SCORE_STRIDE, SCORES_AT
from dozen_solver.packed.boards import ADDITIONS, STEP_COUNT, Shorts, legal_steps
from dozen_solver.packed.links import MOVE_BITS, move_of
from dozen_solver.runtime.compile import helper, subroutine
from dozen_solver.simd.layers import INT8
from dozen_solver.simd.vectors import (
    LANES,
    at_least,
    count_bits,
    filled,
    highest,
    load,
    lowest_bit,
    raised,
)

from .state import CANDIDATES, Beam, Scratch, layer_start

# The penalties in a priority, in 256ths of a move. They were fitted together with those in
# ``selection``, by regressing length and time on random changes to all of them at once.
_GAP_PENALTY = 235  # for each nat of a move's gap
_DOUBT_PENALTY = 105  # for each nat by which the best move's probability is below 1
_OTHER_LINE_PENALTY = 95  # additions commute, so those off the best move's line wait their turn
_SCALING_PENALTY = -120  # for a multiplication or a division

_PRUNING_MARGIN = 210
"""A board whose coarse value does not beat the cutoff by this much is not expanded."""
_NEVER_PRUNED = 4
"""So many of a layer's first boards are expanded whatever their coarse value."""

# The largest gap of a candidate: usually, in a layer with room to spare, and on a plateau.
_WINDOW, _WIDE_WINDOW, _STUCK_WINDOW = 1350, 7 * ONE, 4000
_LOWEST_SCORE = -16_000

# Tables in place of exp and log keep the search in integers, and so the same on every processor.
_EXP = np.rint(4096 * np.exp(-np.arange(512) / 32)).astype(np.int32)
LOG = np.rint(ONE * np.log(np.maximum(np.arange(4096), 1) / 64)).astype(np.int32)
"""``LOG[n]`` is the logarithm of n/64, in 256ths."""


@helper
def _candidate(priority: int, move: int) -> int:
    return priority << MOVE_BITS | move


@helper
def priority_of(candidate: int) -> int:
    return candidate >> MOVE_BITS


@helper
def _best_score(beam: Beam, at: int, scratch: Scratch) -> int:
    """Fill in ``scratch.legal``, and return the highest score of a legal move."""
    activations, legal = scratch
    best = filled(activations, _LOWEST_SCORE)
    for line in range(10):
        legal[line] = legal_steps(beam.boards, at, line)
        scores = SCORES_AT + line * SCORE_STRIDE
        best = raised(best, load(activations, scores), legal[line])
        best = raised(best, load(activations, scores + LANES), legal[line] >> LANES)
    top: int = highest(best)
    return top


@helper
def _steps_scoring(scratch: Scratch, line: int, floor: int) -> int:
    """The legal steps of a line whose score is at least ``floor``, as bits."""
    scores = SCORES_AT + line * SCORE_STRIDE
    low = at_least(load(scratch.activations, scores), floor)
    high = at_least(load(scratch.activations, scores + LANES), floor)
    steps: int = scratch.legal[line] & (low | high << LANES)
    return steps


@helper
def _window(beam: Beam, scratch: Scratch, best_score: int) -> int:
    """The largest gap to allow: it is narrowed until the moves within it fit the quota."""
    status = beam.status
    window = _WIDE_WINDOW if status.quota > 2 * CANDIDATES else _WINDOW
    if status.stuck:
        window = _STUCK_WINDOW
    while window > 0:
        count = 0
        for line in range(10):
            count += count_bits(_steps_scoring(scratch, line, best_score - window))
        if count <= status.quota:
            break
        window = window * 3 // 4
    return window


@helper
def _list_moves(beam: Beam, first: int, scratch: Scratch, best_score: int) -> int:
    """Write the moves within the window from ``first`` on, with their gaps. Returns the end."""
    floor = best_score - _window(beam, scratch, best_score)
    end, limit = first, first + beam.status.quota
    for line in range(10):
        steps = _steps_scoring(scratch, line, floor)
        while steps and end < limit:
            step = lowest_bit(steps)
            steps &= steps - 1
            gap = best_score - scratch.activations[SCORES_AT + line * SCORE_STRIDE + step]
            beam.candidates[end] = _candidate(gap, STEP_COUNT * line + step)
            end += 1
    return end


@helper
def _set_priorities(beam: Beam, first: int, end: int, base: int) -> None:
    """Replace each listed move's gap by its priority: ``base`` and the move's penalties."""
    odds = 0  # the softmax's denominator, where the best move counts 4096
    favourite_line = -1  # of the best move, if that is an addition
    for place in range(first, end):
        gap, move = priority_of(beam.candidates[place]), move_of(beam.candidates[place])
        odds += _EXP[gap // 8]
        if gap == 0 and move % STEP_COUNT < ADDITIONS:
            favourite_line = move // STEP_COUNT
    doubt = LOG[min(odds // 64, len(LOG) - 1)]
    base += doubt * _DOUBT_PENALTY // ONE

    for place in range(first, end):
        gap, move = priority_of(beam.candidates[place]), move_of(beam.candidates[place])
        priority = base + gap * _GAP_PENALTY // ONE
        if move % STEP_COUNT >= ADDITIONS:
            priority += _SCALING_PENALTY
        elif favourite_line >= 0 and move // STEP_COUNT != favourite_line:
            priority += _OTHER_LINE_PENALTY
        beam.candidates[place] = _candidate(max(priority, 0), move)


@subroutine
def expand_boards(beam: Beam, weights: Shorts, scratch: Scratch, start: int, stop: int) -> None:
    """Write the candidates of some of the layer's boards. Threads may do others meanwhile."""
    status, activations = beam.status, scratch.activations
    layer = layer_start(beam, status.depth)
    phase = status.phase
    if status.depth == 0:
        phase = phase_of(beam.boards, layer, weights, activations, INT8)
    network = weights[phase]
    for index in range(start, stop):
        at, penalty = layer + index, beam.penalties[index]

        # Step 1. Prune on the coarse value, which costs a third of the pass. The cutoff falls by
        # over a move a layer, so a board that is near it has no child worth keeping.
        value = coarse_value(beam.boards, at, network, activations, INT8)
        if index >= _NEVER_PRUNED and value + penalty > status.cutoff - _PRUNING_MARGIN:
            beam.candidate_counts[index] = 0
            continue

        # Step 2. Finish the pass, for the full value and the policy.
        value += refine_value(network, activations, INT8)
        beam.baselines[at] = value - ONE

        # Step 3. Put up the moves that the policy likes best.
        first = index * status.quota
        end = _list_moves(beam, first, scratch, _best_score(beam, at, scratch))
        _set_priorities(beam, first, end, beam.baselines[at] + penalty)
        beam.candidate_counts[index] = end - first

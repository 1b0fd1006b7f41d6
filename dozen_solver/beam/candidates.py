"""Expanding a board: one pass of the network gives its value, and its policy ranks all its moves.

Children are never made just to be scored. The board puts up its best few moves as candidates, and
``selection`` makes only those that win a place in the next layer. A candidate is one int32:

    bit   31 ... 9 | 8 ... 0
          priority | move

A move's *gap* is how far its score is below the best legal one, and a board's *doubt* is how far
that best move's probability is below 1. Both are in 256ths of a nat, and their sum is minus the
logarithm of the move's probability.
"""

import numpy as np

from dozen_solver.network.forward import coarse_value, phase_of, refine_value
from dozen_solver.network.layout import ONE, SCORES_AT
from dozen_solver.network.policy import best_score, place_of, steps_scoring, total_odds
from dozen_solver.packed.boards import ADDITIONS, STEP_COUNT, Shorts
from dozen_solver.packed.links import MOVE_BITS
from dozen_solver.runtime.compile import helper, subroutine
from dozen_solver.simd.layers import INT8
from dozen_solver.simd.vectors import count_bits, lowest_bit

from .state import CANDIDATES, Beam, Scratch, layer_start

# These are in 256ths of a move. They were fitted together with the penalties in ``selection``, by
# regressing length and time on random changes to all of them at once.
_NAT_PENALTY = 185  # for each nat of gap or doubt
_SCALING_BONUS = 120  # for a multiplication or a division
_PRUNING_MARGIN = 235
"""A board whose coarse value does not beat the cutoff by this much is not expanded."""
_LEAST_FALL = 170
"""The cutoff seldom falls by less in a layer, so a candidate must beat it by this much."""

_NEVER_PRUNED = 4
"""So many of a layer's first boards are expanded, and put up moves, whatever the cutoff is."""

# The largest gap of a candidate: usually, and in a layer with room to spare.
_WINDOW, _WIDE_WINDOW = 1350, 7 * ONE

# A table keeps the search in integers, and so the same on every processor.
LOG = np.rint(ONE * np.log(np.maximum(np.arange(4096), 1) / 64)).astype(np.int32)
"""``LOG[n]`` is the logarithm of n/64, in 256ths."""


@helper
def _candidate(priority: int, move: int) -> int:
    return priority << MOVE_BITS | move


@helper
def priority_of(candidate: int) -> int:
    return candidate >> MOVE_BITS


@helper
def _scaling_bonus(beam: Beam) -> int:
    """A narrow beam gets none, since there a scaling would take the place of the best move."""
    return 0 if beam.status.narrow else _SCALING_BONUS


@helper
def _window(beam: Beam, index: int, base: int) -> int:
    """The largest gap that is worth listing, for a board whose best move has priority ``base``."""
    status = beam.status
    window = _WIDE_WINDOW if status.quota > 2 * CANDIDATES else _WINDOW
    if index < _NEVER_PRUNED:
        return window
    to_spare: int = status.cutoff - _LEAST_FALL - base + _scaling_bonus(beam)
    return min(window, to_spare * ONE // _NAT_PENALTY)


@helper
def _choose_steps(scratch: Scratch, best: int, window: int, quota: int) -> int:
    """Fill in ``scratch.chosen``: the legal moves within a window, narrowed to fit the quota.

    Returns the lines that have any, as bits.
    """
    activations, legal, chosen = scratch
    while True:
        count = lines = 0
        for line in range(10):
            chosen[line] = legal[line] & steps_scoring(activations, SCORES_AT, line, best - window)
            count += count_bits(chosen[line])
            lines |= (chosen[line] != 0) << line
        if count <= quota or window <= 0:
            return lines
        window = window * 3 // 4


@helper
def _put_up_moves(beam: Beam, index: int, at: int, scratch: Scratch) -> int:
    """Write the candidates of the board that was just evaluated, and count them."""
    activations, legal, chosen = scratch
    quota, bonus = beam.status.quota, _scaling_bonus(beam)
    best = best_score(beam.boards, at, activations, SCORES_AT, legal)
    doubt = LOG[min(total_odds(activations, SCORES_AT, legal, best), len(LOG) - 1)]
    base = beam.baselines[at] + beam.penalties[index] + doubt * _NAT_PENALTY // ONE
    lines = _choose_steps(scratch, best, _window(beam, index, base), quota)

    # One loop over all the chosen moves has one exit to mispredict, where a loop a line has ten.
    count = 0
    while lines and count < quota:
        line = lowest_bit(lines)
        step = lowest_bit(chosen[line])
        chosen[line] &= chosen[line] - 1
        lines ^= (chosen[line] == 0) << line

        gap = best - activations[SCORES_AT + place_of(line, step)]
        priority = base + gap * _NAT_PENALTY // ONE - bonus * (step >= ADDITIONS)
        move = STEP_COUNT * line + step
        beam.candidates[index * quota + count] = _candidate(max(priority, 0), move)
        count += 1
    return count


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
        at = layer + index

        # Step 1. Prune on the coarse value, which costs a third of the pass. The cutoff falls by
        # over a move a layer, so a board that is near it has no child worth keeping. About half of
        # the parent's correction holds for the child too.
        coarse = coarse_value(beam.boards, at, network, activations, INT8)
        expected = coarse + beam.corrections[at] // 2 + beam.penalties[index]
        if index >= _NEVER_PRUNED and expected > status.cutoff - _PRUNING_MARGIN:
            beam.candidate_counts[index] = 0
            continue

        # Step 2. Finish the pass, for the full value and the policy.
        beam.corrections[at] = refine_value(network, activations, INT8)
        beam.baselines[at] = coarse + beam.corrections[at] - ONE

        # Step 3. Put up the moves that the policy likes best.
        beam.candidate_counts[index] = _put_up_moves(beam, index, at, scratch)

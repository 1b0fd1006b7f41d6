"""Teaching the policy one order for moves that can be played in any.

Additions commute, and ``+9 +4`` is ``+8 +5``, so one plan can be begun in many ways. A beam that
follows them all holds fewer plans. A move's *credit* is therefore the share of its continuations
that no move with a higher score could begin as well. The policy's target is multiplied by it, so
the policy settles on one way to begin each plan: a partial-order reduction that is learned.
"""

import math

from dozen_solver.network.layout import ONE
from dozen_solver.network.policy import place_of, steps_scoring
from dozen_solver.packed.boards import ADDING_STEPS, ADDITIONS, STEP_COUNT, Shorts, Words, stepped
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import lowest_bit

_WINDOW = 5 * ONE  # continuations that score this far below the best are left out


@helper
def credit(
    move: int, scores: Shorts, legal: Words, next_scores: Shorts, next_legal: Words, next_best: int
) -> float:
    """The credit of a move, from the policy on its board and on the board that it leads to."""
    own = total = 0.0
    for line in range(10):
        steps = next_legal[line] & steps_scoring(next_scores, 0, line, next_best - _WINDOW)
        while steps:
            step = lowest_bit(steps)
            steps &= steps - 1
            odds = math.exp((next_scores[place_of(line, step)] - next_best) / ONE)
            total += odds
            if not _has_likelier_start(move, line, step, scores, legal):
                own += odds
    return own / total if total else 1.0


@helper
def _has_likelier_start(
    move: int, next_line: int, next_step: int, scores: Shorts, legal: Words
) -> bool:
    """Whether a move and the next can be replaced by two of which the first scores higher."""
    line, step = move // STEP_COUNT, move % STEP_COUNT
    likelier = legal[next_line] & steps_scoring(
        scores, 0, next_line, scores[place_of(line, step)] + 1
    )
    if line == next_line and step < ADDITIONS and next_step < ADDITIONS:
        return _can_begin_sum(likelier & ADDING_STEPS, stepped(stepped(0, step), next_step))
    parallel = line != next_line and line // 5 == next_line // 5
    commute = parallel or (step < ADDITIONS) == (next_step < ADDITIONS)
    return commute and bool(likelier >> next_step & 1)


@helper
def _can_begin_sum(additions: int, total: int) -> bool:
    """Whether one of some additions, given as bits, is within a digit of ``total``."""
    while additions:
        if abs(total - stepped(0, lowest_bit(additions))) <= 9:
            return True
        additions &= additions - 1
    return False

"""Reading the policy: where a move's score lies, and which legal moves score well.

A line has 34 steps, and its scores are one vector of 32 lanes. ``*8`` and ``*9`` are hardly ever
legal, so they share the lanes of ``*6`` and ``*7``:

    step   +1 ... -9   *2 ... *5   *6  *7  *8  *9   /2 ... /9
    lane    0 ... 17   18 ... 21   22  23  22  23   24 ... 31

Scores are logits, in 256ths of a nat. ``scores`` is any array that holds a board's from ``at`` on.
"""

from dozen_solver.packed.boards import Bytes, Shorts, Words, legal_steps
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import (
    LANES,
    at_least,
    filled,
    highest,
    load,
    product,
    raised,
    sum_of_lanes,
)

_FIRST_MOVED = 24  # steps from this one on lie two lanes lower
_SHIFT = 2
_UNMOVED = (1 << _FIRST_MOVED) - 1
_REACH, _STRETCH = 1288, 18  # five nats, and what makes their fourth power 1,024
_LOWEST_SCORE = -16_000


@helper
def place_of(line: int, step: int) -> int:
    """Where a step's score lies among the board's."""
    return line * LANES + step - _SHIFT * (step >= _FIRST_MOVED)


@helper
def _lanes_of(steps: int) -> int:
    return steps & _UNMOVED | steps >> _FIRST_MOVED << _FIRST_MOVED - _SHIFT


@helper
def best_score(boards: Bytes, board: int, scores: Shorts, at: int, legal: Words) -> int:
    """Write each line's legal steps to ``legal``, and return the highest score of a legal move."""
    best = filled(scores, _LOWEST_SCORE)
    for line in range(10):
        steps = legal[line] = legal_steps(boards, board, line)
        best = raised(best, load(scores, at + line * LANES), _lanes_of(steps))
    top: int = highest(best)
    return top


@helper
def steps_scoring(scores: Shorts, at: int, line: int, floor: int) -> int:
    """The steps of a line, legal or not, whose score is at least ``floor``, as bits."""
    lanes: int = at_least(load(scores, at + line * LANES), floor)
    return lanes & _UNMOVED | lanes >> _FIRST_MOVED - _SHIFT << _FIRST_MOVED


@helper
def total_odds(scores: Shorts, at: int, legal: Words, best: int) -> int:
    """Roughly the softmax's denominator over the legal moves, in which the best counts 64.

    For ``exp(-gap)`` it takes ``(1 - gap/5)**4``, which needs only three products of int16.
    """
    zero = total = filled(scores, 0)
    for line in range(10):
        height = load(scores, at + line * LANES) + filled(scores, _REACH - best)
        height = raised(zero, height, _lanes_of(legal[line]))
        share = product(height, filled(scores, _STRETCH), 0)
        square = product(share, share, 16)
        total += product(square, square, 16)
    odds: int = sum_of_lanes(total) // 16
    return odds

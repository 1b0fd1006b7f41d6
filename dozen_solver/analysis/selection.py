"""Boards that are proved to need a chosen number of moves."""

import itertools
import math
from collections.abc import Callable, Iterator

from dozen_solver.board import GOAL, MOVES, Board, Move
from dozen_solver.deals import SplitMix
from dozen_solver.errors import InputError
from dozen_solver.runtime.forks import loading
from solver_common.words import whole_number

MOST_OPTIMAL = 16
DRAWS_FOR_A_MOVE = 5_000
"""After so many, a walk is taken to be at a dead end, and starts again."""


def with_optimum(length: int, seed: int) -> Iterator[Board]:
    """Boards without end, whose shortest solution is proved to have exactly ``length`` moves."""
    whole_number("optimal", length, 0, MOST_OPTIMAL, InputError)
    random = SplitMix(whole_number("seed", seed, 0, 2**64 - 1, InputError))
    return (walk(random, length)[0] for _ in itertools.count())


def walk(
    random: SplitMix, length: int, may_end_at: Callable[[Board], bool] = lambda board: True
) -> tuple[Board, list[Move]]:
    """A board that needs exactly ``length`` moves, and a shortest solution.

    Each move of the walk is proved to lead one further from the goal, so the walk played backwards
    is a shortest solution. The proofs only answer yes or no, and never run out of budget. So the
    board depends on the rules alone, and not on the network, the bounds, the threads or the clock.
    """
    board, solution = GOAL, list[Move]()
    while len(solution) < length:
        for move in _legal_draws(random, board):
            child, is_last = board.after(move), len(solution) == length - 1
            if (not is_last or may_end_at(child)) and _is_further(child, len(solution)):
                board, solution = child, [move.inverse, *solution]
                break
        else:
            board, solution = GOAL, []
    return board, solution


def _legal_draws(random: SplitMix, board: Board) -> Iterator[Move]:
    tried: set[Move] = set()
    for _ in range(DRAWS_FOR_A_MOVE):
        if (move := MOVES[random.below(len(MOVES))]) not in tried and board.allows(move):
            tried.add(move)
            yield move


def _is_further(child: Board, distance: int) -> bool:
    """Whether a child needs more moves than its parent, which needs ``distance``."""
    with loading:
        from dozen_solver.proofs.bounds import lower_bound
        from dozen_solver.proofs.ida import Prover
        from dozen_solver.proofs.pattern_store import pattern_database
        from dozen_solver.runtime.budget import Budget

    bound = max(lower_bound(child, pattern_database()), distance - 1)
    with Budget(threads=1) as budget:
        prover = Prover(child, bound, budget, threads=1)
        while prover.bound <= distance:
            if child.is_solved or prover.run(math.inf, math.inf) is not None:
                return False
    return True

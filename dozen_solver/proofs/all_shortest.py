"""Listing every shortest solution. IDA* skips reorderings, so it only answers yes or no here."""

import math
from collections.abc import Iterator

from dozen_solver.board import MOVES, Board, Move
from dozen_solver.runtime.budget import Budget

from .ida import Prover, Worker

_MOST_REMEMBERED = 200_000


def all_of_length(board: Board, length: int, budget: Budget) -> Iterator[tuple[Move, ...]]:
    """Every solution of a board whose shortest has been proved to have ``length`` moves."""
    solvable: dict[tuple[Board, int], bool] = {}

    def remember(start: Board, solution: list[Move]) -> None:
        for done, move in enumerate(solution):
            solvable[start, len(solution) - done] = True
            start = start.after(move)

    def reaches_goal(child: Board, left: int) -> bool:
        if left == 0:
            return child.is_solved
        if (child, left) not in solvable:
            if len(solvable) > _MOST_REMEMBERED:
                solvable.clear()
            solvable[child, left] = False
            # No shorter solution exists, or the board's own would not be shortest.
            prover = Prover(child, left, budget, budget.threads)
            remember(child, prover.run(math.inf, math.inf) or [])
        return solvable[child, left]

    def walk(start: Board, played: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
        left = length - len(played)
        if left == 0:
            yield played
            return
        for number in Worker(start, left, table_entries=1).root_moves:
            child = start.after(MOVES[number])
            if reaches_goal(child, left - 1):
                yield from walk(child, (*played, MOVES[number]))

    return walk(board, ())

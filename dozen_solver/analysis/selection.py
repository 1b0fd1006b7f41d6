"""Deals that the solver has vetted. Their seeds hold within a release only."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from dozen_solver.board import Board
from dozen_solver.deals import deal_stream
from dozen_solver.errors import InputError
from dozen_solver.solver import solve

MOST_OPTIMAL = 16


def solvable_only(boards: Iterable[Board]) -> Iterator[Board]:
    """Those for which a solution is found, so neither dead boards nor undecided ones."""
    for board in boards:
        for width in (4, 64, 4096):
            status = solve(board, width=width, method="beam", threads=1).status
            if status == "solved":
                yield board
            if status != "unknown":
                break


def with_optimum(
    length: int, seed: int, tried: Callable[[int], None] = lambda count: None
) -> Iterator[Board]:
    """Boards whose shortest solution is proved to have exactly ``length`` moves."""
    if not 0 <= length <= MOST_OPTIMAL:
        raise InputError(f"a proved optimum is within reach from 0 to {MOST_OPTIMAL}, not {length}")
    # Random moves merge and cancel, so a scramble has to be deeper than the optimum wanted.
    scrambles = deal_stream(seed=seed, kind="scramble", depth=length * 3 // 2)

    def boards() -> Iterator[Board]:
        for count, board in enumerate(scrambles, 1):
            tried(count)
            moves = solve(board, width=256, method="beam").moves or ()
            if len(moves) >= length:
                board = board.after(moves[: len(moves) - length])
                proof = solve(board, width=512, method="ida")
                if proof.optimal and proof.length == length:
                    yield board

    return boards()

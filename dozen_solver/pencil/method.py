"""The three stages in order, and the replay that checks them."""

import time

from dozen_solver.board import TARGET, Board
from dozen_solver.errors import IllegalMoveError
from dozen_solver.solution import Solution

from .level import level
from .match import match
from .paper import FIVE, Paper, StuckError
from .shrink import shrink


def solve_by_pencil(board: Board) -> Solution:
    """Follow the method. Where it is stuck the status is ``unknown``: it proves no board dead."""
    started, paper, bound = time.perf_counter(), Paper(board), _lower_bound(board)
    try:
        shrink(paper)
        match(paper)
        level(paper)
    except StuckError:
        return Solution(board, None, bound, nodes=0, seconds=time.perf_counter() - started)
    if not _solves(board, paper):
        raise RuntimeError(f"a wrong pencil solution for {board}; please report this")
    seconds = time.perf_counter() - started
    moves, reasons = tuple(paper.moves), tuple(paper.reasons)
    return Solution(board, moves, bound, nodes=0, seconds=seconds, reasons=reasons)


def _solves(board: Board, paper: Paper) -> bool:
    try:
        return board.after(paper.moves).is_solved
    except IllegalMoveError:
        return False


def _lower_bound(board: Board) -> int:
    """No move touches two cells of a diagonal, so each that is not 12 needs a move of its own."""
    rows = board.rows
    return max(sum(rows[at][(at + shift) % 5] != TARGET for at in FIVE) for shift in FIVE)

"""Whether a board can be solved, which is what a claim of "impossible" is checked against."""

from __future__ import annotations

from dozen_solver.board import Board
from dozen_solver.solution import Status
from dozen_solver.solver import solve


def status_of(board: Board) -> Status:
    return solve(board, width=256).status

"""The pictures of the manual."""

from __future__ import annotations

from collections.abc import Sequence

from dozen_solver import Board
from dozen_solver.board import as_moves
from dozen_solver.views.boards import board_drawing
from solver_common.views.drawing import headed
from solver_common.views.replay import grid


def solution(board: Board, moves: Sequence[str]) -> bytes:
    """The board after each move, as PNG."""
    panels = [("Start", board_drawing(board))]
    for number, move in enumerate(as_moves(moves), 1):
        board = board.after(move)
        panels.append((f"{number}. {move}", board_drawing(board, move)))
    return headed(grid(panels), f"The example board in {len(moves)} moves", []).to_png(zoom=1)

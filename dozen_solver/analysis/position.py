"""What can be said about one board: its bounds, and the moves that look best."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from dozen_solver.board import Board, Move
from dozen_solver.settings import USUAL_TIME, Settings
from dozen_solver.solution import Solution
from dozen_solver.solver import solve_with

SHOWN = 5


@dataclass(frozen=True)
class Analysis:
    solution: Solution
    """Its length is the upper bound."""
    legal_moves: tuple[Move, ...]
    promising: tuple[tuple[Move, float], ...]
    """Moves with the network's estimate of the moves left after them. It proves nothing."""

    def to_dict(self) -> dict[str, Any]:
        return self.solution.to_dict() | {
            "upper_bound": self.solution.length,
            "legal_moves": [str(move) for move in self.legal_moves],
            "promising": [{"move": str(m), "estimate": round(e, 1)} for m, e in self.promising],
        }


def both_bounds(board: Board, settings: Settings, progress: Callable[[Solution], None]) -> Solution:
    """Solve the board, then spend as much again on raising its lower bound."""
    best = solve_with(board, settings, progress)
    if settings.method == "auto" and best.status == "solved" and not best.optimal:
        time = settings.time or (None if settings.width else USUAL_TIME)
        first = best

        def merged(proof: Solution) -> Solution:
            moves = min(first.moves or (), proof.moves or first.moves or (), key=len)
            bound = max(first.lower_bound, proof.lower_bound)
            spent = first.nodes + proof.nodes, first.seconds + proof.seconds
            return Solution(first.board, moves, bound, *spent)

        proving = replace(settings, method="ida", time=time)
        best = merged(solve_with(board, proving, lambda proof: progress(merged(proof))))
    return best


def describe(solution: Solution) -> Analysis:
    board = solution.board
    hopeless = solution.proof or board.is_solved
    return Analysis(solution, tuple(board.legal_moves()), () if hopeless else ranked(board)[:SHOWN])


def ranked(board: Board) -> tuple[tuple[Move, float], ...]:
    """Every legal move with the estimate after it, best first."""
    from dozen_solver.network.estimate import estimates

    moves = board.legal_moves()
    after = estimates([board.after(move) for move in moves])
    return tuple(sorted(zip(moves, after, strict=True), key=lambda pair: pair[1]))

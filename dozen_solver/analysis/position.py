"""What can be said about one board: its bounds, and the moves that look best."""

from collections.abc import Callable
from dataclasses import replace

from dozen_solver.board import Board, Move
from dozen_solver.settings import USUAL_TIME, Settings
from dozen_solver.solution import Solution
from dozen_solver.solver import solve_with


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


def promising_moves(solution: Solution, most: int = 5) -> list[tuple[Move, float]]:
    """The moves after which the network estimates the fewest are left. It proves nothing."""
    from dozen_solver.network.estimate import estimates

    board, moves = solution.board, solution.board.legal_moves()
    if solution.proof or board.is_solved:
        return []
    after = estimates([board.after(move) for move in moves])
    return sorted(zip(moves, after, strict=True), key=lambda pair: pair[1])[:most]

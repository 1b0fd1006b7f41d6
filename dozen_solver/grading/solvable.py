"""Whether a board can be solved, which is what a claim of "impossible" is checked against."""

from itertools import combinations, product

from dozen_solver.board import COLUMNS, ROWS, Board
from dozen_solver.pencil import solve_by_pencil
from dozen_solver.proofs.check import check_proof
from dozen_solver.solution import DeadBlock, Status
from dozen_solver.solver import solve

DEAD_2X2_STATES = (1, 4)
"""A dead 2x2 is `1 99 / 99 1`, which has no move, or one of four that lead only to each other."""
WIDTH = 4096
"""The solver's budget. It is no time, so that the verdict is the same on any machine."""


def status_of(board: Board) -> Status:
    """Plain Python decides nearly every board. The solver is loaded only for the rest."""
    if solve_by_pencil(board).status == "solved":
        return "solved"
    blocks = product(combinations(ROWS, 2), combinations(COLUMNS, 2), DEAD_2X2_STATES)
    for rows, columns, states in blocks:
        if check_proof(board, DeadBlock("".join(rows), "".join(columns), states)):
            return "unsolvable"
    return solve(board, width=WIDTH, method="beam").status

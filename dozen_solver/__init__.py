"""Dozen (1984): make every cell of a 5x5 board 12, one row or column at a time."""

from solver_common.version import __version__ as __version__

from .analysis.review import Review, review
from .arrays import apply_moves, estimate, legal_move_mask, lower_bounds, successors
from .batch import solve_many
from .board import EXAMPLE, GOAL, MOVES, Board, Move
from .censuses import CensusReport, census, read_census
from .deals import deal
from .errors import IllegalMoveError, InputError
from .explanation import Explanation, MoveGroup, explain
from .grading.verdict import Verdict, verify
from .proofs.check import check_proof
from .solution import DeadBlock, Solution
from .solver import shortest_solutions, solve
from .tasks.task_set import Tasks
from .views.solutions import save_solution

__all__ = [
    "EXAMPLE",
    "GOAL",
    "MOVES",
    "Board",
    "CensusReport",
    "DeadBlock",
    "Explanation",
    "IllegalMoveError",
    "InputError",
    "Move",
    "MoveGroup",
    "Review",
    "Solution",
    "Tasks",
    "Verdict",
    "apply_moves",
    "census",
    "check_proof",
    "deal",
    "estimate",
    "explain",
    "legal_move_mask",
    "lower_bounds",
    "read_census",
    "review",
    "save_solution",
    "shortest_solutions",
    "solve",
    "solve_many",
    "successors",
    "verify",
]

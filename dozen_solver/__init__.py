"""Dozen (1984): make every cell of a 5x5 board 12, one row or column at a time."""

from solver_common.version import __version__ as __version__

from .analysis.review import Review, review
from .board import EXAMPLE, GOAL, MOVES, Board, Move
from .censuses import CensusReport, census, read_census
from .deals import deal
from .errors import IllegalMoveError, InputError
from .proofs.check import check_proof
from .solution import DeadBlock, Solution
from .solver import legal_move_mask, shortest_solutions, solve

__all__ = [
    "EXAMPLE",
    "GOAL",
    "MOVES",
    "Board",
    "CensusReport",
    "DeadBlock",
    "IllegalMoveError",
    "InputError",
    "Move",
    "Review",
    "Solution",
    "census",
    "check_proof",
    "deal",
    "legal_move_mask",
    "read_census",
    "review",
    "shortest_solutions",
    "solve",
]

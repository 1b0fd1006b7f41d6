"""Dozen (1984): make every cell of a 5x5 board 12, one row or column at a time."""

import importlib
from typing import TYPE_CHECKING

from solver_common.version import __version__ as __version__

from .arrays import apply_moves, estimate, legal_move_mask, lower_bounds, successors
from .batch import solve_many
from .board import EXAMPLE, GOAL, MOVES, Board, Move
from .deals import deal
from .errors import IllegalMoveError, InputError
from .proofs.check import check_proof
from .runtime.forks import loading as _loading
from .solution import DeadBlock, Reason, Solution
from .solver import shortest_solutions, solve

if TYPE_CHECKING:
    from .analysis.review import Review, review
    from .censuses import CensusReport, census, read_census
    from .explanation import Explanation, MoveGroup, explain
    from .grading.verdict import Verdict, verify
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
    "Reason",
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

# Every command imports this package, so what solving does not need is imported at its first use.
_IMPORTED_LATE = {
    ".analysis.review": ("Review", "review"),
    ".censuses": ("CensusReport", "census", "read_census"),
    ".explanation": ("Explanation", "MoveGroup", "explain"),
    ".grading.verdict": ("Verdict", "verify"),
    ".tasks.task_set": ("Tasks",),
    ".views.solutions": ("save_solution",),
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name):
        for module, names in _IMPORTED_LATE.items():
            if name in names:
                with _loading:
                    return getattr(importlib.import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})

from .analysis.review import Review, review
from .arrays import apply_moves, estimate, legal_move_mask, lower_bounds, successors
from .batch import solve_many
from .benchmarking.benchmark import Benchmark
from .benchmarking.boards import named_set, write_dataset
from .board import EXAMPLE, GOAL, MOVES, Board, Move
from .censuses import CensusReport, census, read_census
from .deals import deal
from .errors import IllegalMoveError, InputError
from .explanation import Explanation, MoveGroup, explain
from .grading.verdict import Verdict, verify
from .proofs.check import check_proof
from .solution import DeadBlock, Reason, Solution
from .solver import is_solvable, shortest_solutions, solve
from .tasks.task_set import Tasks, register_reasoning_gym, score_answer
from .views.solutions import save_solution

__version__: str

__all__ = [
    "EXAMPLE",
    "GOAL",
    "MOVES",
    "Benchmark",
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
    "is_solvable",
    "legal_move_mask",
    "lower_bounds",
    "named_set",
    "read_census",
    "register_reasoning_gym",
    "review",
    "save_solution",
    "score_answer",
    "shortest_solutions",
    "solve",
    "solve_many",
    "successors",
    "verify",
    "write_dataset",
]

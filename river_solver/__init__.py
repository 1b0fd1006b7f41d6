"""River-crossing puzzles: solve, count, list, explain, draw and grade.

>>> from river_solver import load, solve, verify
>>> solve(load("farmer"))
<Solution farmer: 7 crossings, proved shortest; 2 best plans.>
>>> verify(load("farmer"), "H F W H C F H").verdict
'optimal'
"""

from solver_common.version import __version__ as __version__

from .analysis.boats import alcuin_number
from .analysis.explain import Explanation
from .analysis.summary import Analysis, analyze
from .errors import PuzzleError, TooLargeError
from .grading.check import Verdict, verify
from .model.parts import Boat, Traveller
from .model.plans import Plan
from .model.positions import Trip
from .model.puzzle import Puzzle
from .model.rule_types import Apart, Forbid, NeverAlone, NotOutnumbered, WithinShare
from .model.rules import Cost
from .puzzles.catalog import load, load_all
from .puzzles.generator import generate
from .puzzles.sweep import sweep
from .puzzles.tasks import Tasks
from .search.custom import StateSpace
from .search.graph import state_graph
from .search.limits import Limits
from .search.solver import Solution, best_plans, solve
from .views.export import save_graph, save_solution
from .views.picture import draw

__all__ = [
    "Analysis",
    "Apart",
    "Boat",
    "Cost",
    "Explanation",
    "Forbid",
    "Limits",
    "NeverAlone",
    "NotOutnumbered",
    "Plan",
    "Puzzle",
    "PuzzleError",
    "Solution",
    "StateSpace",
    "Tasks",
    "TooLargeError",
    "Traveller",
    "Trip",
    "Verdict",
    "WithinShare",
    "alcuin_number",
    "analyze",
    "best_plans",
    "draw",
    "generate",
    "load",
    "load_all",
    "save_graph",
    "save_solution",
    "solve",
    "state_graph",
    "sweep",
    "verify",
]

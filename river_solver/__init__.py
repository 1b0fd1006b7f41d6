"""River-crossing puzzles: solve, count, list, explain, draw and grade.

>>> from river_solver import load, solve, verify
>>> solve(load("farmer"))
<Solution farmer: 7 crossings, proved shortest; 2 best plans.>
>>> verify(load("farmer"), "H F W H C F H").verdict
'optimal'
"""

from .analysis import Analysis, analyze, sweep
from .boats import alcuin_number
from .catalog import load
from .check import Verdict, verify
from .errors import PuzzleError, TooLargeError
from .explain import Explanation
from .generator import generate
from .graph import state_graph
from .limits import Limits
from .picture import draw, save_graph
from .plans import Plan, Trip
from .puzzle import Boat, Puzzle, Traveller
from .rules import Apart, NeverAlone, NotOutnumbered, WithinShare
from .solver import Solution, best_plans, solve

__all__ = [
    "Analysis",
    "Apart",
    "Boat",
    "Explanation",
    "Limits",
    "NeverAlone",
    "NotOutnumbered",
    "Plan",
    "Puzzle",
    "PuzzleError",
    "Solution",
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
    "save_graph",
    "solve",
    "state_graph",
    "sweep",
    "verify",
]

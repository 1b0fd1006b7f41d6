"""The ``river`` commands."""

import click

from dozen_solver.cli.commands import Group

from .analyze import analyze
from .generate import generate
from .graph import graph
from .play import play
from .solve import list_puzzles, show, solve
from .verify import verify

__all__ = ["river"]


@click.group(cls=Group, examples=["dozen-solve river solve missionaries", "dozen-solve river play"])
def river() -> None:
    """River crossings: solve, count, explain, draw, grade and play.

    PUZZLE is a name from `list` or a TOML file. By default it is the farmer with his wolf, hen
    and corn, from Chris Howard Stone's Cross the River (1984).

    Exit status: 0 done, 1 a definite no, 2 bad input, 3 undecided, 130 Ctrl-C.
    """


for each in (list_puzzles, show, solve, analyze, graph, verify, generate, play):
    river.add_command(each)

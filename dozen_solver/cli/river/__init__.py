"""The ``river`` commands. Each is imported only when it is asked for."""

import click

from dozen_solver.cli.commands import Group, LateCommands

_COMMANDS = {
    "list": "solve:list_puzzles",
    "show": "solve:show",
    "solve": "solve:solve",
    "analyze": "analyze:analyze",
    "graph": "graph:graph",
    "verify": "verify:verify",
    "generate": "generate:generate",
    "play": "play:play",
}


@click.group(
    cls=Group,
    commands=LateCommands({name: f"{__name__}.{at}" for name, at in _COMMANDS.items()}),
    examples=["dozen-solve river solve missionaries", "dozen-solve river play"],
)
def river() -> None:
    """River crossings: solve, count, explain, draw, grade and play.

    PUZZLE is a name from `list` or a TOML file. By default it is the farmer with his wolf, hen
    and corn, from Chris Howard Stone's Cross the River (1984).

    Exit status: 0 done, 1 a definite no, 2 bad input, 3 undecided, 130 Ctrl-C.
    """

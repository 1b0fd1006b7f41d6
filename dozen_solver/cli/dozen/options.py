"""Options that several Dozen commands take."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from dozen_solver.settings import HEURISTICS, MEMORY, METHODS

Function = TypeVar("Function", bound=Callable[..., Any])

repeatable = partial(click.option, multiple=True)
levels = partial(repeatable, metavar="N[-M]")
example_option = click.option(
    "--example", is_flag=True, help="Use the board from the game's instructions."
)
explain_option = click.option(
    "--explain", "explaining", is_flag=True, help="Say what each group of moves achieves."
)
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: all cores]")
seed_option = click.option("--seed", default=0, show_default=True, help="Names the boards.")


_SEARCH_OPTIONS = [
    click.option("--time", type=float, metavar="SECONDS", help="Time for each board."),
    click.option("--width", type=int, help="Beam width, for repeatable results."),
    click.option(
        "--method",
        type=click.Choice(METHODS),
        default="auto",
        help="auto (the default) proves shallow boards; beam never tries; ida always does; "
        "pencil follows rules that a person can learn.",
    ),
    click.option(
        "--heuristic",
        type=click.Choice(HEURISTICS),
        default="learned",
        help="What guides the beam.  [default: learned]",
    ),
    threads_option,
    click.option("--memory", type=int, metavar="MB", help=f"The beam's cap.  [default: {MEMORY}]"),
]


def search_options(command: Function) -> Function:
    """The options that are the fields of ``Settings``."""
    for option in reversed(_SEARCH_OPTIONS):
        command = option(command)
    return command

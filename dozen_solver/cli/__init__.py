"""The ``dozen-solve`` command. A subcommand's module is imported only when it is asked for."""

import atexit
import contextlib
import os
import sys

import click

from solver_common.version import __version__

from .commands import Group, LateCommands

_COMMANDS = {
    "solve": "Solve boards in as few moves as the budget allows.",
    "play": "Play Dozen, with the solver as coach.",
    "analyze": "Bounds and promising moves for a board, or a review of a game.",
    "verify": "Replay moves on a board.",
    "generate": "Deal seeded boards.",
    "tasks": "Write questions for a language model, of either puzzle.",
    "grade": "Score a file of replies to those questions.",
    "census": "Solve many deals and count those under a number of moves.",
    "benchmark": "Compare searches, ours or yours, on the same boards.",
    "dataset": "Write boards with their distances and moves, to learn from.",
    "cache": "Show or clear the compiled code and the block table.",
    "river": "River crossings: solve, count, explain, grade and play.",
}
_PLACES = {name: f"{__name__}.dozen.{name}:{name}" for name in _COMMANDS}
_PLACES["dataset"] = f"{__name__}.dozen.benchmark:dataset"
_PLACES["river"] = f"{__name__}.river:river"


class _Main(Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(
    cls=_Main,
    commands=LateCommands(_PLACES),
    examples=["dozen-solve solve --example", "dozen-solve play", "dozen-solve river solve"],
)
@click.version_option(__version__)
def main() -> None:
    """Solve and analyse Dozen (1984) and river crossings.

    Exit status: 0 done, 1 a definite no, 2 bad input, 3 undecided, 130 Ctrl-C.
    """


def run() -> None:
    """``main`` as a whole process, which then ends without waiting for Python to unload numba."""
    status = None

    @atexit.register  # before any other handler of ours, so that it runs after them
    def leave() -> None:
        if isinstance(status, int):
            with contextlib.suppress(OSError):
                sys.stdout.flush()  # a profiler, for one, prints after main
            os._exit(status)

    try:
        main(prog_name="dozen-solve")
    except SystemExit as ending:
        status = ending.code
        raise

"""The ``dozen-solve`` command. A subcommand's module is imported only when it is asked for."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any

import click

from dozen_solver.errors import InputError

from .dozen.common import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, status_line

__all__ = ["main"]

_COMMANDS = {
    "solve": "Solve boards in as few moves as the budget allows.",
    "play": "Play Dozen, with the solver as coach.",
    "analyze": "Bounds and promising moves for a board, or a review of a game.",
    "verify": "Replay moves on a board.",
    "generate": "Deal seeded boards.",
    "census": "Solve many deals and count those under a number of moves.",
    "benchmark": "Measure the solver on this machine.",
    "cache": "Show or clear the compiled code and the block table.",
    "river": "River crossings: solve, count, explain, grade and play.",
}


class _Main(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = f"{__name__}.river" if cmd_name == "river" else f"{__name__}.dozen.{cmd_name}"
        command: click.Command = getattr(importlib.import_module(module), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            status_line.say("Interrupted.")
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:  # the reader has all it wants, as with `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except InputError as error:
            problem = str(error)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            problem = f"{place}{error.strerror or error}"
        except MemoryError:
            problem = "out of memory; use a smaller --width or --memory"
        finally:
            status_line.clear()
        status_line.say(f"Error: {problem}")
        ctx.exit(BAD_INPUT)


@click.group(cls=_Main, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dozen-solver")
def main() -> None:
    """Solve and analyse Dozen (1984) and river crossings.

    Try: dozen-solve solve --example

    Exit status: 0 done, 1 a definite no, 2 bad input, 3 undecided, 130 Ctrl-C.
    """

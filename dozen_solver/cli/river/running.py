"""Running the river library from a command: its log becomes progress, and its errors statuses."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from dozen_solver.cli import progress
from dozen_solver.cli.commands import Command, command
from dozen_solver.cli.console import say_json, warn
from dozen_solver.cli.exits import BAD_INPUT, UNDECIDED, fail
from river_solver import PuzzleError, TooLargeError


def river_command(
    name: str | None = None, *, examples: Sequence[str]
) -> Callable[[Callable[..., int]], Command]:
    """``command``, for a function that calls ``river_solver``."""

    def decorate(function: Callable[..., int]) -> Command:
        @functools.wraps(function)
        def run(**options: Any) -> int:
            progress.follow_log("river_solver", progress.report)
            try:
                with progress.task("Working"):
                    return function(**options)
            except PuzzleError as error:
                fail(f"Error: {error}", BAD_INPUT)
            except TooLargeError as error:
                return too_large(error, options.get("as_json", False))
            except MemoryError:  # the puzzle's size is to blame, just as when it passes a limit
                fail("Out of memory, so undecided: lower --max-states", UNDECIDED)

        return command(name, examples=examples)(run)

    return decorate


def too_large(error: TooLargeError, as_json: bool, puzzle: str = "") -> int:
    if as_json:
        named = {"puzzle": puzzle} if puzzle else {}
        say_json(named | {"status": "unknown", "reason": str(error)})
    warn(f"Too large, so undecided: {puzzle and f'{puzzle}: '}{error}")
    return UNDECIDED

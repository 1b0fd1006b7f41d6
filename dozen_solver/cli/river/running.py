"""Running the river library from a command: its log becomes progress, and its errors statuses."""

from __future__ import annotations

import functools
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dozen_solver.cli import progress
from dozen_solver.cli.commands import Command, command
from dozen_solver.cli.console import say_json
from dozen_solver.cli.exits import BAD_INPUT, UNDECIDED, fail
from river_solver.errors import PuzzleError, TooLargeError
from river_solver.search.limits import log


def river_command(
    name: str | None = None, *, examples: Sequence[str]
) -> Callable[[Callable[..., int]], Command]:
    """``command``, for a function that calls ``river_solver``."""

    def decorate(function: Callable[..., int]) -> Command:
        @functools.wraps(function)
        def run(**options: Any) -> int:
            with _reporting_failures(options.get("as_json", False)), _showing_log():
                return function(**options)

        return command(name, examples=examples)(run)

    return decorate


@contextmanager
def _reporting_failures(as_json: bool) -> Iterator[None]:
    """The river's own failures. The rest are left to ``exits.reporting_failures``."""
    try:
        yield
    except PuzzleError as error:
        fail(f"Error: {error}", BAD_INPUT)
    except TooLargeError as error:
        if as_json:
            say_json({"status": "unknown", "reason": str(error)})
        fail(f"Too large, so undecided: {error}", UNDECIDED)
    except MemoryError:  # the size of the puzzle is to blame, just as when it passes a limit
        fail("Out of memory, so undecided: lower --max-states", UNDECIDED)


class _LogAsProgress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        progress.report(record.getMessage())


@contextmanager
def _showing_log() -> Iterator[None]:
    handler, level = _LogAsProgress(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with progress.task("Working"):
            yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)

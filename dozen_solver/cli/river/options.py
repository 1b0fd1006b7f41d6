"""What the river commands share: their options, the puzzle that they name, and their errors."""

import functools
import io
import select
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import click

from dozen_solver.cli import progress
from dozen_solver.cli.commands import Command, command
from dozen_solver.cli.console import say_json, warn
from dozen_solver.cli.exits import BAD_INPUT, UNDECIDED, fail
from river_solver import Limits, Puzzle, PuzzleError, TooLargeError, load, load_all
from river_solver.puzzles.catalog import MOST_BYTES
from solver_common.words import brief

F = TypeVar("F", bound=Callable[..., Any])

FARMER = "catalog:farmer"
PIPE_WAIT = 5  # seconds

puzzle_argument = click.argument("source", metavar="[PUZZLE]", required=False)
params_option = click.option(
    "-p", "--param", "params", multiple=True, metavar="KEY=VALUE", help="Set a parameter."
)


def limit_options(command: F) -> F:
    """Add --max-states and --max-loads, and pass them on as ``limits``."""

    @functools.wraps(command)
    def run(max_states: int, max_loads: int, **options: Any) -> Any:
        return command(limits=Limits(max_states, max_loads), **options)

    for name, what in (("loads", "ways to fill the boat"), ("states", "states")):
        click.option(
            f"--max-{name}",
            type=click.IntRange(min=1),
            metavar="N",
            default=getattr(Limits(), name),
            help=f"Give up past N {what} ({getattr(Limits(), name):,}).",
        )(run)
    return run  # type: ignore[return-value]


def pairs(params: Iterable[str]) -> Iterator[tuple[str, str]]:
    for param in params:
        key, equals, value = param.partition("=")
        if not equals:
            raise PuzzleError(f"-p {brief(param)} needs the form KEY=VALUE, as in capacity=3")
        yield key.strip(), value.strip()


def open_puzzle(source: str | None, params: Iterable[str]) -> Puzzle:
    return _warned_of(load(puzzle_source(source), **_values(params)))


def open_puzzles(source: str | None, params: Iterable[str]) -> list[Puzzle]:
    return list(map(_warned_of, load_all(puzzle_source(source), **_values(params))))


def puzzle_source(source: str | None) -> str | io.BytesIO:
    """What the PUZZLE argument means. Left out, it is whatever is piped in, or else the farmer."""
    if source is not None and source != "-":
        return source
    if source is None and (sys.stdin.isatty() or _pipe_stays_silent()):
        return FARMER
    piped = io.BytesIO(data := sys.stdin.buffer.read(MOST_BYTES + 1))
    piped.name = "standard input"
    return piped if source or data.strip() else FARMER


def _pipe_stays_silent() -> bool:
    """A program that starts this one may leave it a pipe that nothing will ever write to."""
    with suppress(OSError, ValueError):  # a stream in memory, or Windows, where this cannot be told
        if not select.select([sys.stdin], [], [], PIPE_WAIT)[0]:
            warn(
                f"Warning: nothing came on standard input in {PIPE_WAIT} s, so the puzzle is the "
                "farmer's. Name a puzzle to skip this wait, or give - to wait longer."
            )
            return True
    return False


def _values(params: Iterable[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for key, value in pairs(params):
        if values.setdefault(key, value) != value:
            raise PuzzleError(f"-p {key} is given twice; only analyze sweeps over several values")
    return values


def _warned_of(puzzle: Puzzle) -> Puzzle:
    for warning in puzzle.warnings:
        warn(f"Warning: {puzzle.name}: {warning}")
    return puzzle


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

"""Options that several river commands take, and the puzzle that they name."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import click

from dozen_solver.cli.console import warn
from river_solver.errors import PuzzleError, brief
from river_solver.model.puzzle import Puzzle
from river_solver.puzzles.catalog import load
from river_solver.search.limits import DEFAULT_LIMITS, Limits

F = TypeVar("F", bound=Callable[..., Any])

puzzle_argument = click.argument("source", metavar="[PUZZLE]", default="farmer")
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
            default=getattr(DEFAULT_LIMITS, name),
            help=f"Give up past N {what} ({getattr(DEFAULT_LIMITS, name):,}).",
        )(run)
    return run  # type: ignore[return-value]


def pairs(params: Iterable[str]) -> Iterator[tuple[str, str]]:
    for param in params:
        key, equals, value = param.partition("=")
        if not equals:
            raise PuzzleError(f"-p {brief(param)} needs the form KEY=VALUE, as in capacity=3")
        yield key.strip(), value.strip()


def open_puzzle(source: str, params: Iterable[str]) -> Puzzle:
    values: dict[str, str] = {}
    for key, value in pairs(params):
        if values.setdefault(key, value) != value:
            raise PuzzleError(f"-p {key} is given twice; only analyze sweeps over several values")
    puzzle = load(source, **values)
    for warning in puzzle.warnings:
        warn(f"Warning: {source}: {warning}")
    return puzzle

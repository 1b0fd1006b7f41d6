"""``analyze``: a puzzle's survey, and sweeps over its parameters."""

import math
import re
from itertools import combinations, islice
from typing import Any

import click

import river_solver
from dozen_solver.cli import progress
from dozen_solver.cli.commands import json_option
from dozen_solver.cli.console import say, say_json, say_result, say_table
from dozen_solver.cli.exits import DONE, UNDECIDED
from river_solver import Limits, PuzzleError
from river_solver.model.rules import SCOPES
from river_solver.model.words import digits
from river_solver.puzzles.catalog import ISLANDS, LISTS
from solver_common.words import readable

from .options import (
    limit_options,
    open_puzzle,
    pairs,
    params_option,
    puzzle_argument,
    puzzle_source,
    river_command,
)

MOST_CELLS = 10_000
MARKS = {"unsolvable": "-", "unknown": "?"}
ALL_VALUES = {
    "island": list(ISLANDS),
    "scope": [",".join(scope) for n in (3, 2, 1) for scope in combinations(SCOPES, n)],
}

Axes = dict[str, list[Any]]
Row = dict[str, Any]


@river_command(
    examples=[
        "dozen-solve river analyze missionaries",
        "dozen-solve river analyze couples --sweep couples=2..7 --sweep capacity=2..4",
        "dozen-solve river analyze couples --sweep scope",
    ]
)
@puzzle_argument
@params_option
@click.option("--sweep", "sweeps", multiple=True, metavar="KEY[=VALUES]", help="Vary a parameter.")
@json_option
@limit_options
def analyze(
    source: str | None,
    params: tuple[str, ...],
    sweeps: tuple[str, ...],
    as_json: bool,
    limits: Limits,
) -> int:
    """Survey a puzzle, or make a table of answers over its parameters.

    VALUES is a range such as 2..6 or a list such as 2,4,8. Values that hold commas are divided
    by "/". With no VALUES, scope and island take every value.
    """
    given: Axes = {}
    whole = [key for key in sweeps if key in ALL_VALUES]
    for key, text in pairs([*(sweep for sweep in sweeps if sweep not in whole), *params]):
        given.setdefault(key, []).extend(_values(key, text))
    given |= {key: list(ALL_VALUES[key]) for key in whole}
    swept = {sweep.partition("=")[0].strip() for sweep in sweeps}
    axes = {key: values for key, values in given.items() if len(values) > 1 or key in swept}
    if not axes:
        result = river_solver.analyze(open_puzzle(source, params), limits=limits)
        say_result(as_json, result.to_dict(), result)
        return DONE
    if (cells := math.prod(map(len, axes.values()))) > MOST_CELLS:
        raise PuzzleError(f"the sweep has {cells:,} cells; the most is {MOST_CELLS:,}")
    fixed = {key: values for key, values in given.items() if key not in axes}
    named = puzzle_source(source)
    puzzle = named if isinstance(named, str) else river_solver.load(named)  # a pipe is read once
    rows: list[Row] = []
    try:
        with progress.task("Sweeping", total=cells, unit="puzzles") as sweeping:
            for row in sweeping.track(river_solver.sweep(puzzle, axes | fixed, limits=limits)):
                rows.append(row)
    finally:  # after Ctrl-C too
        if rows and as_json:
            say_json([row | {"optimal_plans": _count(row, digits)} for row in rows])
        elif rows:
            _say_sweep(axes, rows)
    return UNDECIDED if any(row["status"] == "unknown" for row in rows) else DONE


def _values(key: str, text: str) -> list[Any]:
    if key in LISTS:
        return list(text.split("/"))
    values: list[Any] = []
    for part in re.split(r"[,/]", text):
        if span := re.fullmatch(r"\s*(-?\d{1,9})(?:\.\.|-)(-?\d{1,9})\s*", part):
            numbers = range(int(span[1]), int(span[2]) + 1)
            if not 0 < len(numbers) <= MOST_CELLS:
                raise PuzzleError(f"{key}={part} must run upwards, by at most {MOST_CELLS:,}")
            values += numbers
        else:
            values.append(int(part) if re.fullmatch(r"\s*-?\d{1,18}\s*", part) else part.strip())
    return values


def _count(row: Row, style: Any) -> str | None:
    return None if row["optimal_plans"] is None else str(style(row["optimal_plans"]))


def _say_sweep(axes: Axes, rows: list[Row]) -> None:
    """A grid of costs for two parameters, and otherwise a line for each puzzle."""
    costs = [MARKS.get(row["status"], row["cost"]) for row in rows]
    if len(axes) == 2:
        (down, labels), (across, columns) = axes.items()
        table, cells = [[f"{down} \\ {across}", *columns]], iter(costs)
        table += [[label, *islice(cells, len(columns))] for label in labels]
    else:
        table = [[*axes, "cost", "best plans"]]
        for row, cost in zip(rows, costs, strict=True):
            table.append([*(row[key] for key in axes), cost, _count(row, readable) or "?"])
    say_table(table)
    for mark, meaning in (("-", "unsolvable"), ("?", "past the limits")):
        if mark in costs:
            say(f"{mark} {meaning}")

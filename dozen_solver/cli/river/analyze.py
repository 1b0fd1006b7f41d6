"""``analyze``: a puzzle's survey, and sweeps over its parameters."""

from __future__ import annotations

import math
import re
from itertools import combinations
from typing import Any

import click

import river_solver
from dozen_solver.cli import progress
from dozen_solver.cli.commands import json_option
from dozen_solver.cli.console import say, say_json
from dozen_solver.cli.exits import DONE, UNDECIDED
from river_solver.errors import PuzzleError
from river_solver.model.rules import SCOPES
from river_solver.model.words import digits
from river_solver.puzzles.catalog import ISLANDS, LISTS
from river_solver.search.limits import Limits
from river_solver.views.display import text_table
from solver_common.words import readable

from .options import limit_options, open_puzzle, pairs, params_option, puzzle_argument
from .running import river_command

MOST_CELLS = 10_000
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
    source: str, params: tuple[str, ...], sweeps: tuple[str, ...], as_json: bool, limits: Limits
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
        if as_json:
            say_json(result.to_dict())
        else:
            say(result)
        return DONE
    if (cells := math.prod(map(len, axes.values()))) > MOST_CELLS:
        raise PuzzleError(f"the sweep has {cells:,} cells; the most is {MOST_CELLS:,}")
    fixed = {key: values[0] for key, values in given.items() if key not in axes}
    rows: list[Row] = []
    try:
        single: Axes = {key: [value] for key, value in fixed.items()}
        with progress.task("Sweeping", total=cells, unit="puzzles") as sweeping:
            for row in sweeping.track(river_solver.sweep(source, axes | single, limits=limits)):
                rows.append(row)
    finally:  # after Ctrl-C too
        if rows and as_json:
            say_json([row | {"optimal_plans": _count(row, digits)} for row in rows])
        elif rows:
            say(_grid(axes, rows) if len(axes) == 2 else _rows(axes, rows))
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


def _cost(row: Row) -> str:
    return {"unsolvable": "-", "unknown": "?"}.get(row["status"], str(row["cost"]))


def _rows(axes: Axes, rows: list[Row]) -> str:
    body = [
        [*(str(row[key]) for key in axes), _cost(row), _count(row, readable) or "?"] for row in rows
    ]
    return text_table([[*axes, "cost", "best plans"], *body], ">") + _legend(rows)


def _grid(axes: Axes, rows: list[Row]) -> str:
    (down, labels), (across, columns) = axes.items()
    cells = [*map(_cost, rows), *[""] * (len(labels) * len(columns) - len(rows))]
    body = [
        [str(label), *cells[at * len(columns) : (at + 1) * len(columns)]]
        for at, label in enumerate(labels)
    ]
    return text_table([[f"{down} \\ {across}", *map(str, columns)], *body], ">") + _legend(rows)


def _legend(rows: list[Row]) -> str:
    notes = {"unsolvable": "- unsolvable", "unknown": "? past the limits"}
    present = {row["status"] for row in rows}
    return "".join(f"\n{note}" for status, note in notes.items() if status in present)

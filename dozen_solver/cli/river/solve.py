"""``list``, ``show`` and ``solve``: the catalog, a puzzle's rules, and its best plans."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from dozen_solver.cli.commands import json_option, picture_option
from dozen_solver.cli.console import json_list, say, say_bytes, say_json, say_result, wrapped
from dozen_solver.cli.exits import DONE, NO
from river_solver.errors import PuzzleError, check_number, check_whole
from river_solver.model.plans import Plan
from river_solver.puzzles.catalog import CATALOG, COMMON, defaults
from river_solver.puzzles.files import to_data
from river_solver.search.limits import Limits
from river_solver.search.solver import Solution, best_plans
from river_solver.search.solver import solve as solve_puzzle
from river_solver.views.solutions import save_solution
from solver_common.views.saving import SOLUTION_FORMATS, format_of

from .options import limit_options, open_puzzle, params_option, puzzle_argument
from .running import river_command


@river_command("list", examples=["dozen-solve river list"])
@json_option
def list_puzzles(as_json: bool) -> int:
    """List the catalog, with each puzzle's parameters."""
    entries, lines = [], []
    for name, build in CATALOG.items():
        entries.append({"name": name, "summary": build.__doc__, "params": defaults(name)})
        params = " ".join(f"{key}={value}" for key, value in defaults(name).items())
        lines.append(f"{name:13}{build.__doc__}")
        lines += [" " * 13 + line for line in textwrap.wrap(params, 66)]
    lines.append(f"\nSet a parameter with -p KEY=VALUE. All take {', '.join(COMMON)}.")
    say_result(as_json, entries, "\n".join(lines))
    return DONE


@river_command(
    examples=[
        "dozen-solve river show missionaries",
        "dozen-solve river show couples --toml > mine.toml",
    ]
)
@puzzle_argument
@params_option
@click.option("--toml", "as_toml", is_flag=True, help="Write a puzzle file to start from.")
@json_option
def show(source: str, params: tuple[str, ...], as_toml: bool, as_json: bool) -> int:
    """Print a puzzle's rules in words."""
    if as_toml and as_json:
        raise PuzzleError("choose one of --toml and --json")
    puzzle = open_puzzle(source, params)
    if as_toml:
        say_bytes(puzzle.to_toml().encode())  # TOML is UTF-8 whatever the terminal is
    else:
        text = "\n\n".join(map(wrapped, str(puzzle).splitlines()))
        say_result(as_json, {"text": str(puzzle), "definition": to_data(puzzle)}, text)
    return DONE


@river_command(
    examples=[
        "dozen-solve river solve",
        "dozen-solve river solve missionaries -o replay.html",
        "dozen-solve river solve couples -p couples=5 -p capacity=3",
        "dozen-solve river solve torch -p times=1,2,5,10 --within 2",
    ]
)
@puzzle_argument
@params_option
@click.option("--all", "list_all", is_flag=True, help="List every best plan, one a line.")
@click.option("--within", type=float, metavar="N", help="List plans up to N dearer as well.")
@click.option("--limit", type=int, metavar="N", help="List at most N plans.")
@picture_option
@json_option
@limit_options
def solve(
    source: str,
    params: tuple[str, ...],
    list_all: bool,
    within: float | None,
    limit: int | None,
    out: Path | None,
    as_json: bool,
    limits: Limits,
) -> int:
    """Find a best plan and count them all, or say why there is none."""
    slack = check_number("--within", within or 0)
    if limit is not None:
        check_whole("--limit", limit, 0)
    if out:
        format_of(out, SOLUTION_FORMATS, PuzzleError)
    solution = solve_puzzle(puzzle := open_puzzle(source, params), limits=limits)
    try:
        if list_all or within is not None or limit is not None:
            _list(solution, islice(best_plans(puzzle, within=slack, limits=limits), limit), as_json)
        elif as_json:
            say_json(_report(solution))
        else:
            say(solution)
    finally:  # a listing that is cut short, as by `| head`, must not lose the file
        if out:
            save_solution(solution, out)
    return NO if solution.plan is None else DONE


def _report(solution: Solution) -> dict[str, object]:
    why = solution.explanation
    return solution.to_dict() | ({"explanation": why.to_dict()} if why else {})


def _list(solution: Solution, plans: Iterator[Plan], as_json: bool) -> None:
    if as_json:
        with json_list(_report(solution), "plans") as add:
            for plan in plans:
                add({"crossings": plan.crossings, "cost": plan.cost, "plan": plan.to_list()})
    else:
        say(solution if solution.plan is None else solution.headline)
        for plan in plans:
            say(f"{plan.to_text()}  # {plan.cost}")

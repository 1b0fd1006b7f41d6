"""``list``, ``show`` and ``solve``: the catalog, a puzzle's rules, and its best plans."""

import textwrap
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

import river_solver
from dozen_solver.cli import progress
from dozen_solver.cli.commands import json_option, picture_option
from dozen_solver.cli.console import json_list, say, say_bytes, say_result, wrapped
from dozen_solver.cli.exits import DONE, NO, batch_status
from river_solver import Limits, Plan, PuzzleError, Solution, TooLargeError, best_plans
from river_solver import solve as solve_puzzle
from river_solver.model.values import check_number
from river_solver.puzzles.catalog import CATALOG, COMMON, defaults
from river_solver.puzzles.files import to_data
from solver_common.views.saving import SOLUTION_FORMATS, format_of

from .options import (
    limit_options,
    open_puzzle,
    open_puzzles,
    params_option,
    puzzle_argument,
    river_command,
    too_large,
)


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
def show(source: str | None, params: tuple[str, ...], as_toml: bool, as_json: bool) -> int:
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
@click.option("--limit", type=click.IntRange(0, 10**18), metavar="N", help="List at most N plans.")
@picture_option
@json_option
@limit_options
def solve(
    source: str | None,
    params: tuple[str, ...],
    list_all: bool,
    within: float | None,
    limit: int | None,
    out: Path | None,
    as_json: bool,
    limits: Limits,
) -> int:
    """Find a best plan and count them all, or say why there is none.

    A file or standard input (-) may hold many puzzles, as `river generate` writes them.
    """
    slack = check_number("--within", within or 0)
    listing = list_all or within is not None or limit is not None
    if out:
        format_of(out, SOLUTION_FORMATS, PuzzleError)
    puzzles, statuses = open_puzzles(source, params), list[int]()
    if (several := len(puzzles) > 1) and out:
        raise PuzzleError(f"--out shows one puzzle, but there are {len(puzzles):,}")
    with progress.task("Solving", total=len(puzzles), unit="puzzles") as solving:
        for puzzle in solving.track(puzzles):
            if statuses and not as_json:
                say()
            solution = None
            try:
                solution = solve_puzzle(puzzle, limits=limits)
                plans = best_plans(puzzle, within=slack, limits=limits) if listing else None
                _print(solution, plans and islice(plans, limit), as_json, one_line=several)
                statuses.append(NO if solution.plan is None else DONE)
            except TooLargeError as error:
                statuses.append(too_large(error, as_json, puzzle.name))
            finally:  # a listing that is cut short, as by `| head`, must not lose the file
                if out and solution:
                    river_solver.save_solution(solution, out)
    return batch_status(statuses)


def _print(solution: Solution, plans: Iterator[Plan] | None, as_json: bool, one_line: bool) -> None:
    why = solution.explanation
    fields = {"puzzle": solution.puzzle.name} | solution.to_dict()
    fields |= {"explanation": why.to_dict()} if why else {}
    if plans is None:
        say_result(as_json, fields, solution)
    elif as_json:
        with json_list(fields, "plans", one_line=one_line) as add:
            for plan in plans:
                add({"crossings": plan.crossings, "cost": plan.cost, "plan": plan.to_list()})
    else:
        say(solution if solution.plan is None else solution.headline)
        for plan in plans:
            say(f"{plan.to_text()}  # {plan.cost}")

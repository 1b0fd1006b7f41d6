"""``tasks``: a task set of either puzzle, as JSON Lines."""

from __future__ import annotations

from typing import Any

import click

import river_solver
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command
from dozen_solver.cli.console import say_json, warn
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import DEAL_KINDS
from dozen_solver.errors import InputError
from dozen_solver.tasks.files import task_line
from dozen_solver.tasks.task_set import MOST_OPTIMAL, USUAL_OPTIMAL, Tasks
from river_solver.puzzles.families import FAMILIES
from solver_common.tasks import TaskSet
from solver_common.words import counted

from .searching import start_solver

RIVER_SETTINGS = {"size", "families", "unsolvable"}


@command(
    examples=[
        "dozen-solve tasks --optimal 4 --count 100 --seed 1 > tasks.jsonl",
        "dozen-solve tasks --deal classic",
        "dozen-solve tasks river --size 5 --unsolvable 0.2",
    ]
)
@click.argument("puzzle", type=click.Choice(["dozen", "river"]), required=False)
@click.option("--count", type=int, default=100, show_default=True, help="How many tasks.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed, the same set.")
@click.option(
    "--optimal",
    type=int,
    metavar="N",
    help=f"Dozen: boards that need exactly N moves, 1 to {MOST_OPTIMAL}.  "
    f"[default: {USUAL_OPTIMAL}]",
)
@click.option("--deal", type=click.Choice(DEAL_KINDS), help="Dozen: whole deals, scored by par.")
@click.option("--size", type=int, help="River: travellers, from 4 to 12.  [default: 6]")
@click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(list(FAMILIES)),
    help="River: only this kind of puzzle. May be repeated.",
)
@click.option("--unsolvable", type=float, metavar="SHARE", help="River: the share with no plan.")
@click.option("--json", is_flag=True, expose_value=False, help="Accepted; output is always JSON.")
def tasks(puzzle: str | None, count: int, seed: int, **options: Any) -> int:
    """Write questions for a language model, with their answers, as JSON Lines.

    The puzzle is Dozen, unless you name river or give one of its options. `grade` scores the
    replies.
    """
    settings = {name: value for name, value in options.items() if value not in (None, ())}
    try:
        _write(_task_set(puzzle, count, seed, settings))
    except river_solver.PuzzleError as error:
        raise InputError(str(error)) from None
    return DONE


def _task_set(puzzle: str | None, count: int, seed: int, settings: dict[str, Any]) -> TaskSet:
    if puzzle == "river" or (puzzle is None and settings.keys() & RIVER_SETTINGS):
        if settings.keys() - RIVER_SETTINGS:
            raise InputError("--optimal and --deal are for Dozen, not for river crossings")
        return river_solver.Tasks(count, seed, **settings)
    if settings.keys() & RIVER_SETTINGS:
        raise InputError("--size, --family and --unsolvable are for river crossings, not for Dozen")
    boards = Tasks(count, seed, **settings)
    start_solver()
    return boards


def _write(task_set: TaskSet) -> None:
    questions = set()
    with progress.task("Writing", total=len(task_set), unit="tasks") as writing:
        for entry in writing.track(task_set):
            questions.add(hash(entry["question"]))
            say_json(task_line(entry))
    if repeats := len(task_set) - len(questions):
        warn(f"The set has {counted(repeats, 'repeat')}, as this difficulty has few puzzles.")

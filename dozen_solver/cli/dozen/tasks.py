"""``tasks``: a task set of either puzzle, as JSON Lines."""

from itertools import chain

import click

import river_solver
from dozen_solver.analysis.selection import MOST_OPTIMAL
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command
from dozen_solver.cli.console import say_json, warn
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import DEAL_KINDS, DealKind
from dozen_solver.errors import InputError
from dozen_solver.tasks.files import task_line
from dozen_solver.tasks.task_set import USUAL_OPTIMAL, Tasks
from river_solver.puzzles.families import FAMILIES, USUAL_SIZE
from solver_common.tasks import TaskSet
from solver_common.words import counted

from .searching import start_solver


@command(
    examples=[
        "dozen-solve tasks --optimal 4 --count 100 --seed 1 > tasks.jsonl",
        "dozen-solve tasks --optimal 3 --optimal 6 --deal classic",
        "dozen-solve tasks river --size 5 --unsolvable 0.2",
    ]
)
@click.argument("puzzle", type=click.Choice(["dozen", "river"]), required=False)
@click.option("--count", type=int, default=100, show_default=True, help="Tasks of each difficulty.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed, the same set.")
@click.option(
    "--optimal",
    "lengths",
    type=int,
    multiple=True,
    metavar="N",
    help=f"Dozen: boards that need exactly N moves, 1 to {MOST_OPTIMAL}.  "
    f"[default: {USUAL_OPTIMAL}]",
)
@click.option(
    "--deal",
    "deals",
    multiple=True,
    type=click.Choice(DEAL_KINDS),
    help="Dozen: whole deals, scored by par.",
)
@click.option(
    "--size",
    "sizes",
    type=int,
    multiple=True,
    help=f"River: travellers, from 4 to 12.  [default: {USUAL_SIZE}]",
)
@click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(list(FAMILIES)),
    help="River: only these kinds of puzzle.",
)
@click.option("--unsolvable", type=float, metavar="SHARE", help="River: the share with no plan.")
@click.option("--json", is_flag=True, expose_value=False, help="Accepted; output is always JSON.")
def tasks(
    puzzle: str | None,
    count: int,
    seed: int,
    lengths: tuple[int, ...],
    deals: tuple[DealKind, ...],
    sizes: tuple[int, ...],
    families: tuple[str, ...],
    unsolvable: float | None,
) -> int:
    """Write questions for a language model, with their answers, as JSON Lines.

    The puzzle is Dozen, unless you name river or give one of its options. --optimal, --deal,
    --size and --family may be repeated. `grade` scores the replies.
    """
    is_river = puzzle == "river" or sizes or families or unsolvable is not None
    if is_river and puzzle == "dozen":
        raise InputError("--size, --family and --unsolvable are for river crossings, not for Dozen")
    if is_river and (lengths or deals):
        raise InputError("--optimal and --deal are for Dozen, not for river crossings")
    sets: list[TaskSet]
    try:
        if is_river:
            share = unsolvable or 0
            sets = [
                river_solver.Tasks(count, seed, size=size, families=families, unsolvable=share)
                for size in dict.fromkeys(sizes or [USUAL_SIZE])
            ]
        else:
            sets = [Tasks(count, seed, optimal=length) for length in dict.fromkeys(lengths)]
            sets += [Tasks(count, seed, deal=deal) for deal in dict.fromkeys(deals)]
            sets = sets or [Tasks(count, seed)]
            start_solver()
        _write(sets)
    except river_solver.PuzzleError as error:
        raise InputError(str(error)) from None
    return DONE


def _write(sets: list[TaskSet]) -> None:
    total, questions = sum(map(len, sets)), set()
    with progress.task("Writing", total=total, unit="tasks") as writing:
        for entry in writing.track(chain(*sets)):
            questions.add(hash(entry["question"]))
            say_json(task_line(entry))
    if repeats := total - len(questions):
        warn(f"The set has {counted(repeats, 'repeat')}, as this difficulty has few puzzles.")

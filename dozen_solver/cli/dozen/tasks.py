"""``tasks``: a task set of either puzzle, as JSON Lines."""

import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import click

import river_solver
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command
from dozen_solver.cli.console import say_json, warn
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import DEAL_KINDS, DealKind
from dozen_solver.errors import InputError
from dozen_solver.tasks.task_set import USUAL_OPTIMAL, Tasks
from river_solver.puzzles.families import FAMILIES, USUAL_SIZE
from solver_common.tasks import SPLITS, VERSION, Entry, Split, TaskSet

from .options import levels, repeatable
from .searching import start_solver


@command(
    examples=[
        "dozen-solve tasks --optimal 4 --count 100 --seed 1 > tasks.jsonl",
        "dozen-solve tasks --optimal 3 --optimal 6 --deal classic",
        "dozen-solve tasks --optimal 3-8 --count 6000 --split train",
        "dozen-solve tasks river --size 5 --unsolvable 0.2",
    ]
)
@click.argument("puzzle", type=click.Choice(["dozen", "river"]), required=False)
@click.option("--count", type=int, default=100, show_default=True, help="Tasks of each difficulty.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed, the same set.")
@click.option("--split", type=click.Choice(SPLITS), default="test", help="By default, test.")
@levels("--optimal", "lengths", help=f"Dozen: the moves needed.  [default: {USUAL_OPTIMAL}]")
@repeatable("--deal", "deals", type=click.Choice(DEAL_KINDS), help="Dozen: deals, scored by par.")
@levels("--size", "sizes", help=f"River: travellers, from 4 to 12.  [default: {USUAL_SIZE}]")
@repeatable("--family", "families", type=click.Choice(FAMILIES), help="River: only these kinds.")
@click.option("--unsolvable", type=float, metavar="SHARE", help="River: the share with no plan.")
@click.option("--crossings", metavar="N[-M]", help="River: the length of a best plan.")
@click.option("--unique", is_flag=True, default=None, help="River: with one best plan.")
@click.option("--json", is_flag=True, expose_value=False, help="Accepted; output is always JSON.")
def tasks(
    puzzle: str | None,
    count: int,
    seed: int,
    split: Split,
    lengths: tuple[str, ...],
    deals: tuple[DealKind, ...],
    sizes: tuple[str, ...],
    **river_options: Any,
) -> int:
    """Write questions for a language model, with their answers, as JSON Lines.

    The puzzle is Dozen, unless you name river or give one of its options. --optimal, --deal,
    --size and --family may be repeated. A range is one difficulty, whose numbers take turns.
    The splits never share a puzzle. `grade` scores the replies.
    """
    given = {name: value for name, value in river_options.items() if value not in (None, ())}
    is_river = puzzle == "river" or sizes or given
    if is_river and (puzzle == "dozen" or lengths or deals):
        raise InputError("give the options of Dozen or those of river crossings, not both")
    sets: list[TaskSet]
    try:
        if is_river:
            river = partial(river_solver.Tasks, count, seed, split=split, **given)
            sets = [river(size=size) for size in sizes] or [river()]
        else:
            sets = [Tasks(count, seed, optimal=length, split=split) for length in lengths]
            sets += [Tasks(count, seed, deal=deal, split=split) for deal in deals]
            sets = sets or [Tasks(count, seed, split=split)]
            start_solver()
        for line in lines_of(sets):
            say_json(line)
    except river_solver.PuzzleError as error:
        raise InputError(str(error)) from None
    return DONE


def lines_of(sets: Sequence[TaskSet]) -> Iterator[Entry]:
    """The tasks as lines of their file, with progress and warnings on stderr."""
    total, ids = sum(map(len, sets)), set()
    with progress.task("Writing", total=total, unit="tasks") as writing, warnings.catch_warnings():
        warnings.filterwarnings("always", module="solver_common")
        warnings.showwarning = lambda message, *_: warn(f"Warning: {message}.")
        for entry in writing.track(chain(*sets)):
            if (task_id := entry["metadata"]["id"]) not in ids:  # difficulties may overlap
                ids.add(task_id)
                yield {"version": VERSION, "id": task_id, **entry}

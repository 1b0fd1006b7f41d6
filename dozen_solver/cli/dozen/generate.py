"""``generate``: seeded boards, one a line."""

from __future__ import annotations

import itertools

import click

from dozen_solver.analysis.selection import MOST_OPTIMAL, solvable_only, with_optimum
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_json, stdout_is_pipe
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import DEAL_KINDS, DEFAULT_DEPTH, DealKind, deal_stream
from dozen_solver.errors import InputError

from .options import seed_option
from .searching import start_solver


@command(
    examples=[
        "dozen-solve generate --count 5 --seed 1",
        "dozen-solve generate --optimal 8",
        "dozen-solve generate --count 10 | dozen-solve solve - --time 0.1",
    ]
)
@click.option("--deal", type=click.Choice(DEAL_KINDS), help="How to deal.  [default: classic]")
@click.option("--count", type=click.IntRange(0, 10**12), default=1, show_default=True)
@seed_option
@click.option("--depth", type=int, help=f"Moves of a scramble.  [default: {DEFAULT_DEPTH}]")
@click.option(
    "--optimal",
    type=int,
    metavar="N",
    help=f"Boards proved to need exactly N moves, up to {MOST_OPTIMAL}.",
)
@click.option("--solvable", is_flag=True, help="Keep only boards that the solver solves.")
@json_option
def generate(
    deal: DealKind | None,
    count: int,
    seed: int,
    depth: int | None,
    optimal: int | None,
    solvable: bool,
    as_json: bool,
) -> int:
    """Deal seeded boards, one a line, ready to pipe into `solve -`.

    classic deals as the 1984 program does; uniform draws each cell from 1 to 99; scramble plays
    random legal moves from the goal. A seed gives the same boards in every release, except with
    --optimal or --solvable.
    """
    if optimal is None:
        boards = deal_stream(seed=seed, kind=deal or "classic", depth=depth)
        boards = solvable_only(boards) if solvable else boards
    elif depth is not None or deal not in (None, "scramble"):
        raise InputError("--optimal makes its own scrambles: drop --deal and --depth")
    else:
        boards = with_optimum(optimal, seed, lambda n: progress.report(f"scramble {n:,}"))
    boards = itertools.islice(boards, count)
    vetted = solvable or optimal is not None
    if vetted:
        start_solver()
    with progress.task("Dealing", total=count, unit="boards") as dealing:
        # Plain deals are so quick that a program reading them sets the pace, and has its own bar.
        if vetted or not stdout_is_pipe():
            boards = dealing.track(boards)
        for board in boards:
            if as_json:
                known = {} if optimal is None else {"length": optimal}
                say_json({"board": list(board.cells), **known})
            else:
                say(" ".join(map(str, board.cells)))
    return DONE

"""``generate``: seeded boards, one a line."""

from collections.abc import Iterator
from itertools import islice

import click

from dozen_solver.analysis.selection import MOST_OPTIMAL, solvable_only, with_optimum
from dozen_solver.board import Board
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
    "lengths",
    type=click.IntRange(0, MOST_OPTIMAL),
    multiple=True,
    metavar="N",
    help="Boards proved to need exactly N moves. Repeat it for --count boards of each length.",
)
@click.option("--solvable", is_flag=True, help="Keep only boards that the solver solves.")
@json_option
def generate(
    deal: DealKind | None,
    count: int,
    seed: int,
    depth: int | None,
    lengths: tuple[int, ...],
    solvable: bool,
    as_json: bool,
) -> int:
    """Deal seeded boards, one a line, ready to pipe into `solve -`.

    classic deals as the 1984 program does; uniform draws each cell from 1 to 99; scramble plays
    random legal moves from the goal. A seed gives the same boards in every release, except with
    --optimal or --solvable.
    """
    boards: Iterator[tuple[Board, dict[str, int]]]
    if not lengths:
        dealt = deal_stream(seed=seed, kind=deal or "classic", depth=depth)
        boards = (
            (board, {}) for board in islice(solvable_only(dealt) if solvable else dealt, count)
        )
    elif depth is not None or deal not in (None, "scramble"):
        raise InputError("--optimal makes its own scrambles: drop --deal and --depth")
    else:
        walks = {length: islice(with_optimum(length, seed), count) for length in lengths}
        boards = ((board, {"length": length}) for length in walks for board in walks[length])
    if vetted := solvable or lengths:
        start_solver()
    with progress.task("Dealing", total=count * (len(set(lengths)) or 1), unit="boards") as dealing:
        # Plain deals are so quick that a program reading them sets the pace, and has its own bar.
        if vetted or not stdout_is_pipe():
            boards = dealing.track(boards)
        for board, known in boards:
            if as_json:
                say_json({"board": list(board.cells), **known})
            else:
                say(" ".join(map(str, board.cells)))
    return DONE

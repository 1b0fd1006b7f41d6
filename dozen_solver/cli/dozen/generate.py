from __future__ import annotations

import itertools

import click

from dozen_solver.analysis.selection import MOST_OPTIMAL, solvable_only, with_optimum
from dozen_solver.deals import DEAL_KINDS, DEFAULT_DEPTH, DealKind, deal_stream
from dozen_solver.errors import InputError

from . import common


@click.command()
@click.option("--deal", type=click.Choice(DEAL_KINDS), help="How to deal.  [default: classic]")
@click.option("--count", type=click.IntRange(0, 10**12), default=1, show_default=True)
@common.seed_option
@click.option("--depth", type=int, help=f"Moves of a scramble.  [default: {DEFAULT_DEPTH}]")
@click.option(
    "--optimal",
    type=int,
    metavar="N",
    help=f"Boards proved to need exactly N moves, up to {MOST_OPTIMAL}.",
)
@click.option("--solvable", is_flag=True, help="Keep only boards that the solver solves.")
@common.json_option
def generate(
    deal: DealKind | None,
    count: int,
    seed: int,
    depth: int | None,
    optimal: int | None,
    solvable: bool,
    as_json: bool,
) -> None:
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
        boards = with_optimum(optimal, seed, lambda n: common.status_line.show(f"Scramble {n:,}"))
    if solvable or optimal is not None:
        common.start_solver()
    for number, board in enumerate(itertools.islice(boards, count), 1):
        if as_json:
            known = {} if optimal is None else {"length": optimal}
            common.echo_json({"board": list(board.cells), **known})
        else:
            common.echo(" ".join(map(str, board.cells)))
        if number % 1000 == 0:
            common.status_line.show(f"{number:,} of {count:,} boards")

"""``generate``: seeded boards, one a line."""

import sys
from collections.abc import Iterator
from itertools import chain, cycle, islice
from pathlib import Path

import click

from dozen_solver import Board, InputError, is_solvable
from dozen_solver.analysis.selection import MOST_OPTIMAL, with_optimum
from dozen_solver.cli import progress
from dozen_solver.cli.commands import OUTPUT_FILE, command, json_option
from dozen_solver.cli.console import is_terminal, note, say_json, say_result, stdout_is_pipe
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import DEAL_KINDS, DEFAULT_DEPTH, DealKind, deal_stream
from solver_common.tasks import Entry, span
from solver_common.words import counted

from .options import levels, seed_option
from .searching import start_solver


@command(
    examples=[
        "dozen-solve generate --count 5 --seed 1",
        "dozen-solve generate --optimal 8",
        "dozen-solve generate --optimal 2-5 --count 8 -o sheet.html",
        "dozen-solve generate --count 10 | dozen-solve solve - --time 0.1",
    ]
)
@click.option("--deal", type=click.Choice(DEAL_KINDS), help="How to deal.  [default: classic]")
@click.option("--count", type=click.IntRange(0, 10**12), default=1, show_default=True)
@seed_option
@click.option("--depth", type=int, help=f"Moves of a scramble.  [default: {DEFAULT_DEPTH}]")
@levels("--optimal", "lengths", help="Proved to need N moves. Repeat it for --count of each.")
@click.option("--solvable", is_flag=True, help="Keep only boards that have a solution.")
@click.option("-o", "--out", type=OUTPUT_FILE, help="An .html sheet to print, with its key.")
@json_option
def generate(
    deal: DealKind | None,
    count: int,
    seed: int,
    depth: int | None,
    lengths: tuple[str, ...],
    solvable: bool,
    out: Path | None,
    as_json: bool,
) -> int:
    """Deal seeded boards, one a line, ready to pipe into `solve -`.

    classic deals as the 1984 program does; uniform draws each cell from 1 to 99; scramble plays
    random legal moves from the goal. A seed gives the same boards in every release, except with
    --optimal or --solvable. A sheet has the boards of `tasks`, and `grade` marks answers to it.
    """
    if lengths and (depth is not None or deal not in (None, "scramble")):
        raise InputError("--optimal makes its own scrambles: drop --deal and --depth")
    if out:
        return _write_sheet(count, seed, lengths, out)
    spans = dict.fromkeys(span("--optimal", each, 0, MOST_OPTIMAL, InputError) for each in lengths)
    boards: Iterator[tuple[Board, dict[str, int]]]
    if lengths:
        walks = {length: with_optimum(length, seed) for length in chain(*spans)}
        turns = (length for each in spans for length in islice(cycle(each), count))
        boards = ((next(walks[length]), {"length": length}) for length in turns)
        start_solver()
    else:
        dealt = deal_stream(seed=seed, kind=deal or "classic", depth=depth)
        dealt = filter(is_solvable, dealt) if solvable else dealt
        boards = ((board, {}) for board in islice(dealt, count))
    with progress.task("Dealing", total=count * (len(spans) or 1), unit="boards") as dealing:
        # Plain deals are so quick that a program reading them sets the pace, and has its own bar.
        if lengths or not stdout_is_pipe():
            boards = dealing.track(boards)
        for board, known in boards:
            say_result(as_json, {"board": board.cells, **known}, " ".join(map(str, board.cells)))
    return DONE


def _write_sheet(count: int, seed: int, lengths: tuple[str, ...], out: Path) -> int:
    # These load the river's library, which plain deals should not wait for.
    from dozen_solver.tasks.sheet import MOST_BOARDS, save_sheet
    from dozen_solver.tasks.task_set import Tasks
    from solver_common.views.saving import format_of

    from .tasks import lines_of

    sets = [Tasks(count, seed, optimal=length) for length in lengths]
    format_of(out, ["html"], InputError)
    if not 0 < sum(map(len, sets)) <= MOST_BOARDS:
        raise InputError(f"a sheet needs --optimal, and holds from 1 to {MOST_BOARDS} boards")
    start_solver()
    tasks: list[Entry] = []
    try:
        tasks.extend(lines_of(sets))
    finally:  # a set that was cut short still has its sheet
        tasks.sort(key=lambda task: task["metadata"]["best_cost"])
        if tasks:
            save_sheet(tasks, out)
            note(f"{out}: {counted(len(tasks), 'board')}, and the key")
    for task in [] if is_terminal(sys.stdout) else tasks:
        say_json(task)
    return DONE

"""``solve``: solve one board or a batch, or list every shortest solution."""

import itertools
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

import click

import dozen_solver
from dozen_solver import InputError, Solution, shortest_solutions
from dozen_solver.batch import Batch
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option, picture_option
from dozen_solver.cli.console import warn
from dozen_solver.cli.exits import BAD_INPUT, UNDECIDED, batch_status
from dozen_solver.notation.boards import Entry
from dozen_solver.settings import Settings
from solver_common.views.saving import SOLUTION_FORMATS, format_of

from .options import example_option, explain_option, search_options
from .printers import Form, Printer
from .searching import EXIT_STATUS, show_search, start_solver
from .sources import chosen_source, entries_as_they_come, place_of, running_total


@command(
    examples=[
        "dozen-solve solve --example",
        "dozen-solve solve --example --time 10 --steps",
        "dozen-solve solve --example --method pencil --explain",
        "dozen-solve solve --example -o replay.html",
        "dozen-solve solve boards.txt --time 0.1 --json",
        "dozen-solve solve boards.txt --width 16 --csv",
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE | -]")
@example_option
@search_options
@click.option("--steps", is_flag=True, help="Show the board after each move.")
@explain_option
@click.option("--keys", is_flag=True, help="Print the moves as keystrokes for 12.com.")
@click.option("--all", "every", is_flag=True, help="List every shortest solution.")
@click.option("--limit", type=click.IntRange(1, 10**18), metavar="N", help="With --all, stop at N.")
@picture_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a table, with a row for each board.")
def solve(
    source: tuple[str, ...],
    example: bool,
    steps: bool,
    explaining: bool,
    keys: bool,
    every: bool,
    limit: int | None,
    out: Path | None,
    as_json: bool,
    as_csv: bool,
    **search: Any,
) -> int:
    """Solve boards in as few moves as the budget allows.

    A board is 25 numbers, on one line or in five rows. A file or standard input may hold many.
    With no budget a board takes about a second, and up to 30 if it is not yet under 60 moves.
    Ctrl-C prints the best so far.
    """
    settings, source = Settings(**search), chosen_source(source, example)
    if limit and not every:
        raise InputError("--limit goes with --all")
    if every and settings.method in ("beam", "pencil"):
        raise InputError(f"--all needs a proof: drop --method {settings.method}")
    if every and (steps or explaining):
        raise InputError("--all prints moves only: drop --steps or --explain")
    if as_csv and (as_json or steps or explaining or every):
        raise InputError("--csv prints a row a board: drop --json, --steps, --explain or --all")
    if out:
        format_of(out, SOLUTION_FORMATS, InputError)
    if every:
        settings = replace(settings, method="ida")
    entries, ready = entries_as_they_come(source)
    if out:
        only, *others = itertools.islice(entries, 2)
        if others:
            raise InputError(f"--out shows one board, but another starts on line {others[0].line}")
        entries = iter([only])
    form: Form = "csv" if as_csv else "json" if as_json else "text"
    printer = Printer(form, place_of(source), keys, steps, explaining)
    unlisted = set[int]()

    def answer(found: Solution | Entry, may_list: bool = every) -> None:
        if isinstance(found, Entry):
            printer.invalid(found.line, found.error)
            return
        try:
            if may_list and found.optimal:
                listing = shortest_solutions(found, threads=settings.threads)
                printer.all_solutions(found, listing, limit)
            else:
                printer.solution(found)
                if may_list and not found.proof:
                    warn("The shortest length is not proved, so --all cannot list solutions.")
                    unlisted.add(UNDECIDED)
        finally:  # a listing that is cut short, as by `| head`, must not lose the file
            if out:
                dozen_solver.save_solution(found, out)

    # The solver starts at the first good board, so that bad input is refused quickly.
    while (first := next(entries, None)) and not first.board:
        answer(first)
    if first:
        start_solver(settings)
        printer.started = monotonic()
        items = (entry.board or entry for entry in itertools.chain([first], entries))
        batch = Batch[Entry](items, settings, show_search, ready, one_by_one=every)
        answers, totals = iter(batch), running_total(source)
        try:
            with batch, progress.task("Solving", total=next(totals), unit="boards") as solving:
                solving.update(printer.statuses.total())
                while True:
                    with progress.task("Searching", total=settings.time):
                        if not (found := next(answers, None)):
                            break
                    answer(found)
                    solving.done += 1
                    if total := next(totals):  # or else the user may be about to type a board
                        solving.update(solving.done, total)
        except KeyboardInterrupt:
            for found in batch.stop():
                answer(found, may_list=False)
            printer.summary()
            raise
    printer.summary()
    return batch_status([*unlisted, *(EXIT_STATUS.get(s, BAD_INPUT) for s in printer.statuses)])

"""``solve``: solve one board or a batch, or list every shortest solution."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from time import monotonic
from typing import Any

import click

from dozen_solver.batch import Batch
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option, picture_option
from dozen_solver.cli.console import warn
from dozen_solver.cli.exits import BAD_INPUT, UNDECIDED, batch_status
from dozen_solver.errors import InputError
from dozen_solver.notation.boards import Entry
from dozen_solver.settings import Settings
from dozen_solver.solution import Solution
from dozen_solver.solver import shortest_solutions
from solver_common.views.saving import SOLUTION_FORMATS, format_of

from .explaining import explain_option
from .options import example_option, search_options
from .printers import Printer
from .searching import EXIT_STATUS, Watch, start_solver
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
    With no budget a board takes about a second, and up to 30 if it has no verdict by then.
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
    printer = Printer(
        "csv" if as_csv else "json" if as_json else "text",
        place_of(source),
        keys,
        steps,
        explaining,
    )
    run = _Run(replace(settings, method="ida") if every else settings, printer, every, limit, out)
    entries, ready = entries_as_they_come(source)
    try:
        run.answer_all(_only_one(entries) if out else entries, ready, running_total(source))
    except KeyboardInterrupt:
        printer.summary()
        raise
    printer.summary()
    return batch_status(run.statuses)


@dataclass
class _Run:
    """Has boards solved, and prints the answers in order, each as soon as it can."""

    settings: Settings
    printer: Printer
    list_all: bool
    limit: int | None
    out: Path | None
    statuses: set[int] = field(default_factory=set)

    def answer_all(
        self, entries: Iterator[Entry], ready: Callable[[], bool], totals: Iterator[int | None]
    ) -> None:
        for first in entries:  # the solver starts at a good board, so bad input is refused quickly
            if first.board:
                break
            self._print(first, None)
        else:
            return
        start_solver(self.settings)
        total, watch, entries = next(totals), Watch(), itertools.chain([first], entries)
        progress.expect((self.settings.time or 0) * (total or 1))
        self.printer.started = monotonic()
        # A listing needs all the threads, so its boards go one by one.
        batch = Batch(
            entries,
            attrgetter("board"),
            self.settings,
            watch,
            ready=ready,
            one_by_one=self.list_all,
        )
        with batch, progress.task("Solving", total=total, unit="boards") as solving:
            answers = iter(batch)
            solving.update(self.printer.statuses.total())
            while True:
                try:
                    with watch.searching(self.settings.time):
                        answer = next(answers, None)
                except KeyboardInterrupt:
                    for entry, best in batch.stop():
                        self._print(entry, best)
                    raise
                if answer is None:
                    return
                self._answer(*answer)
                solving.done += 1
                if total := next(totals):  # or else the user may be about to type the next board
                    solving.update(solving.done, total)

    def _answer(self, entry: Entry, solution: Solution | None) -> None:
        if not (solution and self.list_all) or solution.proof:
            self._print(entry, solution)
        elif solution.optimal:
            self._save(solution)
            found = shortest_solutions(solution, threads=self.settings.threads)
            self.printer.all_solutions(solution, found, self.limit)
        else:
            self._print(entry, solution)
            warn("The shortest length is not proved, so --all cannot list solutions.")
            self.statuses.add(UNDECIDED)

    def _print(self, entry: Entry, solution: Solution | None) -> None:
        self.statuses.add(EXIT_STATUS[solution.status] if solution else BAD_INPUT)
        if solution:
            self.printer.solution(solution)
            self._save(solution)
        else:
            self.printer.invalid(entry.line, entry.error)

    def _save(self, solution: Solution) -> None:
        if self.out:
            from dozen_solver.views.solutions import save_solution

            save_solution(solution, self.out)


def _only_one(entries: Iterator[Entry]) -> Iterator[Entry]:
    first_two = list(itertools.islice(entries, 2))
    if len(first_two) > 1:
        raise InputError(f"--out shows one board, but another starts on line {first_two[1].line}")
    return iter(first_two)

"""``solve``: solve one board or a batch, or list every shortest solution."""

from __future__ import annotations

import contextlib
import itertools
import sys
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import click

from dozen_solver.batch import Batch
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option, picture_option
from dozen_solver.cli.console import warn
from dozen_solver.cli.exits import BAD_INPUT, DONE, UNDECIDED, batch_status
from dozen_solver.errors import InputError
from dozen_solver.notation.boards import Entry
from dozen_solver.settings import Settings, check_count
from dozen_solver.solution import Solution
from dozen_solver.solver import shortest_solutions
from solver_common.views.saving import SOLUTION_FORMATS, format_of

from .explaining import explain_option
from .options import example_option, search_options
from .printers import CsvPrinter, JsonPrinter, Printer, Summary, TextPrinter
from .reading import BackgroundReader
from .searching import EXIT_STATUS, Watch, start_solver
from .sources import board_entries, place_of, second_reading

Answer = tuple[Entry, Solution | None]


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
@click.option("--limit", type=int, metavar="N", help="With --all, stop after N solutions.")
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
    settings, source = Settings(**search), _chosen_source(source, example)
    check_count("limit", limit, 10**18)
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
    printer: Printer
    if as_csv:
        printer = CsvPrinter(keys=keys)
    elif as_json:
        printer = JsonPrinter(keys=keys, explaining=explaining)
    else:
        printer = TextPrinter(place_of(source), keys=keys, steps=steps, explaining=explaining)
    settings = replace(settings, method="ida") if every else settings
    return _Run(settings, printer, every, limit, out).answer_all(source)


def _chosen_source(source: tuple[str, ...], example: bool) -> tuple[str, ...]:
    if example and source:
        raise InputError("give a board or --example, not both")
    if example:
        return ("example",)
    if not source and sys.stdin.isatty():
        raise InputError("give a board, a file, - for standard input, or --example")
    return source or ("-",)


@dataclass
class _Run:
    """One run of the command: it reads the boards, has them solved and prints the answers."""

    settings: Settings
    printer: Printer
    list_all: bool
    limit: int | None
    out: Path | None
    summary: Summary = field(default_factory=Summary)

    def answer_all(self, source: tuple[str, ...]) -> int:
        """Answer the boards in order, each as soon as it can be. Returns the exit status."""
        statuses = set()
        try:
            with (
                _reading(source) as (entries, ready),
                progress.task("Solving", unit="boards") as solving,
                contextlib.closing(self._answers(entries, ready, solving)) as answers,
            ):
                for entry, solution in solving.track(answers, copy=second_reading(source)):
                    statuses.add(self._answer(entry, solution))
        except KeyboardInterrupt:
            self.summary.show()
            raise
        self.summary.show()
        return batch_status(statuses)

    def _answers(
        self, entries: Iterator[Entry], ready: Callable[[], bool], solving: progress.Task
    ) -> Generator[Answer, None, None]:
        """The solver is started at the first good board, so that bad input is refused quickly."""
        if self.out:
            entries = _only_one(entries)
        for entry in entries:
            if entry.board is None:
                yield entry, None
                continue
            with solving.paused():
                start_solver(self.settings)
                progress.expect((self.settings.time or 0) * (solving.total or 1))
            self.summary.start_clock()
            yield from self._solved(itertools.chain([entry], entries), ready)

    def _solved(self, entries: Iterator[Entry], ready: Callable[[], bool]) -> Iterator[Answer]:
        """Each entry with its solution. At Ctrl-C, this prints the best so far of those begun."""
        watch = Watch()
        with Batch(
            entries,
            lambda entry: entry.board,
            self.settings,
            watch,
            ready=ready,
            one_by_one=self.list_all,  # the listing needs all the threads
        ) as batch:
            answers = iter(batch)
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
                yield answer

    def _answer(self, entry: Entry, solution: Solution | None) -> int:
        """Print what the options ask for about one entry, and return its exit status."""
        if solution and self.list_all and solution.optimal:
            assert not isinstance(self.printer, CsvPrinter)
            self.summary.add(solution)
            self._save(solution)
            found = shortest_solutions(solution, threads=self.settings.threads)
            self.printer.all_solutions(solution, found, self.limit)
            return DONE
        self._print(entry, solution)
        if solution is None:
            return BAD_INPUT
        if self.list_all and not solution.proof:
            warn("The shortest length is not proved, so --all cannot list solutions.")
            return UNDECIDED
        return EXIT_STATUS[solution.status]

    def _print(self, entry: Entry, solution: Solution | None) -> None:
        if solution is None:
            self.printer.invalid(entry.line, entry.error)
        else:
            self.printer.solution(solution)
            self._save(solution)
        self.summary.add(solution)

    def _save(self, solution: Solution) -> None:
        if self.out:
            from dozen_solver.views.solutions import save_solution

            save_solution(solution, self.out)


def _only_one(entries: Iterator[Entry]) -> Iterator[Entry]:
    first_two = list(itertools.islice(entries, 2))
    if len(first_two) > 1:
        raise InputError(f"--out shows one board, but another starts on line {first_two[1].line}")
    return iter(first_two)


@contextlib.contextmanager
def _reading(source: tuple[str, ...]) -> Iterator[tuple[Iterator[Entry], Callable[[], bool]]]:
    """The source's entries, and a function that says whether the next can be had at once."""
    entries = board_entries(source)
    if progress.can_read_twice(source[0]):  # an ordinary file
        yield entries, lambda: True
        return
    with contextlib.closing(BackgroundReader(entries)) as reader:
        yield iter(reader), reader.ready

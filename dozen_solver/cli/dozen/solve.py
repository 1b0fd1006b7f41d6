"""``solve``: solve one board or a batch, or list every shortest solution."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import click

from dozen_solver.board import Board, Move
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import json_list, say, say_json, warn, wrapped
from dozen_solver.cli.exits import BAD_INPUT, DONE, UNDECIDED, batch_status
from dozen_solver.errors import InputError
from dozen_solver.notation.boards import Entry
from dozen_solver.notation.display import board_text, steps_text
from dozen_solver.notation.moves import keystrokes
from dozen_solver.settings import Settings, check_count
from dozen_solver.solution import Solution
from dozen_solver.solver import shortest_solutions, solve_with

from .options import example_option, search_options
from .searching import EXIT_STATUS, Watch, start_solver
from .sources import board_entries, place_of, second_reading


@dataclass(frozen=True)
class _Output:
    as_json: bool
    steps: bool
    keys: bool
    list_all: bool
    limit: int | None

    def moves(self, moves: tuple[Move, ...]) -> str:
        return keystrokes(moves) if self.keys else " ".join(map(str, moves))

    def fields(self, solution: Solution) -> dict[str, Any]:
        keys = None if solution.moves is None else keystrokes(solution.moves)
        return solution.to_dict() | ({"keys": keys} if self.keys else {})

    def heading(self, solution: Solution) -> None:
        say(board_text(solution.board) + "\n")
        say(wrapped(str(solution)))

    def one(self, solution: Solution) -> None:
        if self.as_json:
            return say_json(self.fields(solution))
        self.heading(solution)
        if solution.moves and self.steps:
            say("\n" + steps_text(solution.board, solution.moves))
            if self.keys:
                say(f"\n# keys: {self.moves(solution.moves)}")
        elif solution.moves:
            say(wrapped(self.moves(solution.moves)))

    def every(self, solution: Solution, found: Iterator[tuple[Move, ...]]) -> None:
        """Print solutions as they come, so that Ctrl-C loses none."""
        if self.as_json:
            fields = self.fields(solution)
            with json_list(fields, "solutions", one_line=True) as add:
                fields["complete"] = False
                for moves in itertools.islice(found, self.limit):
                    add([str(move) for move in moves])
                fields["complete"] = next(found, None) is None
            return
        self.heading(solution)
        count, complete = 0, False
        try:
            for moves in itertools.islice(found, self.limit):
                count += 1
                say(self.moves(moves))
            complete = next(found, None) is None
        finally:
            say(f"# {'all' if complete else 'the first'} {count:,} of the shortest solutions")

    def invalid(self, entry: Entry, place: str) -> None:
        if self.as_json:
            say_json({"status": "invalid", "line": entry.line, "error": entry.error})
        else:
            warn(f"Error: {place}line {entry.line}: {entry.error}")


@command(
    examples=[
        "dozen-solve solve --example",
        "dozen-solve solve --example --time 10 --steps",
        "dozen-solve solve boards.txt --time 0.1 --json",
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE | -]")
@example_option
@search_options
@click.option("--steps", is_flag=True, help="Show the board after each move.")
@click.option("--keys", is_flag=True, help="Print the moves as keystrokes for 12.com.")
@click.option("--all", "every", is_flag=True, help="List every shortest solution.")
@click.option("--limit", type=int, metavar="N", help="With --all, stop after N solutions.")
@json_option
def solve(
    source: tuple[str, ...],
    example: bool,
    steps: bool,
    keys: bool,
    every: bool,
    limit: int | None,
    as_json: bool,
    **search: Any,
) -> int:
    """Solve boards in as few moves as the budget allows.

    A board is 25 numbers, on one line or in five rows. A file or standard input may hold many.
    With no budget a board takes about a second, and up to 30 if it has no verdict by then.
    Ctrl-C prints the best so far.
    """
    settings, output = Settings(**search), _Output(as_json, steps, keys, every, limit)
    if example and source:
        raise InputError("give a board or --example, not both")
    if not example and not source and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("give a board, a file, - for standard input, or --example")
    check_count("limit", limit, 10**18)
    if limit and not every:
        raise InputError("--limit goes with --all")
    if every and (steps or settings.method == "beam"):
        raise InputError("--all needs a proof and prints moves only: drop --method beam or --steps")
    settings = replace(settings, method="ida") if every else settings
    return _solve_batch(("example",) if example else source or ("-",), settings, output)


def _solve_batch(source: tuple[str, ...], settings: Settings, output: _Output) -> int:
    """Answer each board before reading the next, and return the exit status of them all."""
    statuses, started = set(), False
    with progress.task("Solving", unit="boards") as solving:
        for entry in solving.track(board_entries(source), copy=second_reading(source)):
            if entry.board is None:
                output.invalid(entry, place_of(source))
                statuses.add(BAD_INPUT)
                continue
            if not started:
                with solving.paused():
                    start_solver(settings.heuristic == "learned")
                    progress.expect((settings.time or 0) * (solving.total or 1))
                started = True
            elif not output.as_json:
                say()
            statuses.add(_answer(entry.board, settings, output))
    return batch_status(statuses)


def _answer(board: Board, settings: Settings, output: _Output) -> int:
    """Solve a board and print the result, or after Ctrl-C the best so far."""
    watch = Watch()
    try:
        with watch.searching(settings.time):
            solution = solve_with(board, settings, watch)
    except KeyboardInterrupt:
        if watch.best:
            output.one(watch.best)
        raise
    if output.list_all and solution.optimal:
        output.every(solution, shortest_solutions(solution, threads=settings.threads))
        return DONE
    output.one(solution)
    if output.list_all and not solution.proof:
        warn("The shortest length is not proved, so --all cannot list solutions.")
        return UNDECIDED
    return EXIT_STATUS[solution.status]

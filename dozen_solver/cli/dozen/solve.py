from __future__ import annotations

import itertools
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import click

from dozen_solver.board import Board, Move
from dozen_solver.errors import InputError
from dozen_solver.notation.display import board_text, steps_text
from dozen_solver.notation.moves import keystrokes
from dozen_solver.settings import Settings, check_count
from dozen_solver.solution import Solution
from dozen_solver.solver import shortest_solutions, solve_with

from . import common
from .common import echo, echo_json, status_line, wrapped
from .sources import board_entries, place_of


@dataclass(frozen=True)
class _Output:
    as_json: bool
    steps: bool
    keys: bool

    def moves(self, moves: tuple[Move, ...]) -> str:
        return keystrokes(moves) if self.keys else " ".join(map(str, moves))

    def fields(self, solution: Solution) -> dict[str, Any]:
        keys = None if solution.moves is None else keystrokes(solution.moves)
        return solution.to_dict() | ({"keys": keys} if self.keys else {})

    def heading(self, solution: Solution) -> None:
        echo(board_text(solution.board) + "\n")
        echo(wrapped(str(solution)))

    def one(self, solution: Solution) -> None:
        if self.as_json:
            return echo_json(self.fields(solution))
        self.heading(solution)
        if solution.moves and self.steps:
            echo("\n" + steps_text(solution.board, solution.moves))
            if self.keys:
                echo(f"\n# keys: {self.moves(solution.moves)}")
        elif solution.moves:
            echo(wrapped(self.moves(solution.moves)))

    def every(
        self, solution: Solution, found: Iterator[tuple[Move, ...]], limit: int | None
    ) -> None:
        """Print solutions as they come, so that Ctrl-C loses none."""
        count, complete = 0, False
        if self.as_json:
            click.echo(json.dumps(self.fields(solution))[:-1] + ', "solutions": [', nl=False)
        else:
            self.heading(solution)
        try:
            for count, moves in enumerate(itertools.islice(found, limit), 1):
                if self.as_json:
                    click.echo(", " * (count > 1) + json.dumps(list(map(str, moves))), nl=False)
                else:
                    echo(self.moves(moves))
            complete = next(found, None) is None
        finally:
            if self.as_json:
                click.echo(f'], "complete": {json.dumps(complete)}}}')
            else:
                echo(f"# {'all' if complete else 'the first'} {count:,} of the shortest solutions")


@click.command()
@click.argument("source", nargs=-1, metavar="[BOARD | FILE | -]")
@click.option("--example", is_flag=True, help="Solve the board from the game's instructions.")
@common.search_options
@click.option("--steps", is_flag=True, help="Show the board after each move.")
@click.option("--keys", is_flag=True, help="Print the moves as keystrokes for 12.com.")
@click.option("--all", "every", is_flag=True, help="List every shortest solution.")
@click.option("--limit", type=int, metavar="N", help="With --all, stop after N solutions.")
@common.json_option
def solve(
    source: tuple[str, ...],
    example: bool,
    steps: bool,
    keys: bool,
    every: bool,
    limit: int | None,
    as_json: bool,
    **search: Any,
) -> None:
    """Solve boards in as few moves as the budget allows.

    A board is 25 numbers, on one line or in five rows. A file or standard input may hold many.
    With no budget a board takes about a second, and up to 30 if it has no verdict by then.
    Ctrl-C prints the best so far.
    """
    settings, output = Settings(**search), _Output(as_json, steps, keys)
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
    source, statuses = ("example",) if example else source or ("-",), set()
    for number, (line, board, error) in enumerate(board_entries(source), 1):
        if board is None:
            statuses.add(common.BAD_INPUT)
            if as_json:
                echo_json({"status": "invalid", "line": line, "error": error})
            else:
                status_line.say(f"Error: {place_of(source)}line {line}: {error}")
            continue
        if not statuses - {common.BAD_INPUT}:
            common.start_solver(settings.heuristic == "learned")
        elif not as_json:
            echo()
        solution = _solve(board, settings, output, f"board {number}, " * (number > 1))
        statuses.add(common.EXIT_STATUS[solution.status])
        if every and solution.optimal:
            output.every(solution, shortest_solutions(solution, threads=settings.threads), limit)
            continue
        output.one(solution)
        if every and not solution.proof:
            status_line.say("The shortest length is not proved, so --all cannot list solutions.")
            statuses.add(common.UNDECIDED)
    sys.exit(common.batch_status(statuses))


def _solve(board: Board, settings: Settings, output: _Output, prefix: str) -> Solution:
    best = None

    def progress(so_far: Solution) -> None:
        nonlocal best
        best = so_far
        common.show_search(so_far, prefix)

    try:
        return solve_with(board, settings, progress)
    except KeyboardInterrupt:
        if best:
            output.one(best)
        raise

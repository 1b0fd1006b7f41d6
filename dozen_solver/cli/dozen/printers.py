"""How ``solve`` prints its answers: as text, JSON or CSV, and a batch's closing summary."""

from __future__ import annotations

import csv
import io
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any

from dozen_solver.board import Move, cell_name
from dozen_solver.cli.console import json_list, note, say, say_json, warn, wrapped
from dozen_solver.explanation import explain
from dozen_solver.notation.display import board_text, steps_text
from dozen_solver.notation.moves import keystrokes
from dozen_solver.solution import Solution
from solver_common.words import counted

from .explaining import explanation_text

Moves = tuple[Move, ...]

CELL_COLUMNS = tuple(map(cell_name, range(25)))
RESULT_COLUMNS = ("status", "length", "lower_bound", "optimal", "moves", "nodes", "seconds")
CSV_COLUMNS = (*CELL_COLUMNS, *RESULT_COLUMNS, "error")


def _moves_text(moves: Moves, keys: bool) -> str:
    return keystrokes(moves) if keys else " ".join(map(str, moves))


class TextPrinter:
    """For people. ``place`` is how an error names the source, before the line."""

    def __init__(self, place: str, *, keys: bool, steps: bool, explaining: bool) -> None:
        self._place, self._keys, self._steps, self._explaining = place, keys, steps, explaining
        self._first = True

    def solution(self, solution: Solution) -> None:
        lines = self._heading(solution)
        if solution.moves and self._steps:
            lines += ["", steps_text(solution.board, solution.moves)]
            if self._keys:
                lines += ["", f"# keys: {keystrokes(solution.moves)}"]
        elif solution.moves:
            lines.append(wrapped(_moves_text(solution.moves, self._keys)))
        if solution.moves and self._explaining:
            explanation = explain(solution.board, solution.moves)
            lines += ["", explanation_text(explanation, solution.reasons)]
        say("\n".join(lines))

    def all_solutions(self, solution: Solution, found: Iterator[Moves], limit: int | None) -> None:
        """Print solutions as they come, so that Ctrl-C loses none."""
        say("\n".join(self._heading(solution)))
        count, complete = 0, False
        try:
            for moves in itertools.islice(found, limit):
                count += 1
                say(_moves_text(moves, self._keys))
            complete = next(found, None) is None
        finally:
            say(f"# {'all' if complete else 'the first'} {count:,} of the shortest solutions")

    def invalid(self, line: int, error: str) -> None:
        warn(f"Error: {self._place}line {line}: {error}")

    def _heading(self, solution: Solution) -> list[str]:
        gap = [] if self._first else [""]
        self._first = False
        return [*gap, board_text(solution.board), "", wrapped(str(solution))]


class JsonPrinter:
    """An object for each board, on a line of its own."""

    def __init__(self, *, keys: bool, explaining: bool) -> None:
        self._keys, self._explaining = keys, explaining

    def solution(self, solution: Solution) -> None:
        say_json(self._fields(solution))

    def all_solutions(self, solution: Solution, found: Iterator[Moves], limit: int | None) -> None:
        fields = self._fields(solution)
        with json_list(fields, "solutions", one_line=True) as add:
            fields["complete"] = False
            for moves in itertools.islice(found, limit):
                add([str(move) for move in moves])
            fields["complete"] = next(found, None) is None

    def invalid(self, line: int, error: str) -> None:
        say_json({"status": "invalid", "line": line, "error": error})

    def _fields(self, solution: Solution) -> dict[str, Any]:
        fields = solution.to_dict()
        if self._keys:
            fields["keys"] = None if solution.moves is None else keystrokes(solution.moves)
        if self._explaining:
            moves = solution.moves
            fields["explanation"] = (
                None if moves is None else explain(solution.board, moves).to_list()
            )
        return fields


class CsvPrinter:
    """A row for each board, under a header that lets the table be read back as boards."""

    def __init__(self, *, keys: bool) -> None:
        self._keys = keys
        self._first = True

    def solution(self, solution: Solution) -> None:
        fields = solution.to_dict() | {
            "optimal": "true" if solution.optimal else "false",
            "moves": _moves_text(solution.moves or (), self._keys),
        }
        self._row([*solution.board.cells, *(fields[name] for name in RESULT_COLUMNS), ""])

    def invalid(self, line: int, error: str) -> None:
        # The error quotes the user's text. A spreadsheet takes a cell for a formula by how it
        # starts, so ours starts with a word, and has nothing at which another could be split off.
        text = f"line {line}: {error}".replace(";", ",").replace("\t", " ")
        fields = {"status": "invalid", "error": " ".join(text.splitlines())}
        self._row(fields.get(name) for name in CSV_COLUMNS)

    def _row(self, cells: Iterable[object]) -> None:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        if self._first:
            writer.writerow(CSV_COLUMNS)
            self._first = False
        writer.writerow(cells)
        say(text.getvalue(), end="")


Printer = TextPrinter | JsonPrinter | CsvPrinter


class Summary:
    """What became of a batch's boards. It keeps only counts, however many there are."""

    def __init__(self) -> None:
        self._statuses = Counter[str]()
        self._moves = self._proved = 0
        self._started = monotonic()

    def start_clock(self) -> None:
        self._started = monotonic()

    def add(self, solution: Solution | None) -> None:
        self._statuses[solution.status if solution else "invalid"] += 1
        if solution:
            self._moves += solution.length or 0
            self._proved += solution.optimal

    def show(self) -> None:
        """Write it to stderr, unless there was only one board."""
        if self._statuses.total() < 2:
            return
        parts = []
        if solved := self._statuses["solved"]:
            lengths = f"mean {self._moves / solved:.2f} moves, {self._proved:,} proved shortest"
            parts.append(f"{solved:,} solved ({lengths})")
        for status in ("unsolvable", "unknown", "invalid"):
            if self._statuses[status]:
                parts.append(f"{self._statuses[status]:,} {status}")
        boards = counted(self._statuses.total(), "board")
        note(f"{boards} in {monotonic() - self._started:.1f} s: {', '.join(parts)}.")

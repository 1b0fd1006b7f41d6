"""How ``solve`` prints its answers: as text, JSON or CSV, and a batch's closing summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from time import monotonic
from typing import Any, Literal

from dozen_solver import Explanation, Reason, Solution, explain
from dozen_solver.board import Move, cell_name
from dozen_solver.cli.console import json_list, note, say, say_csv, say_json, warn, wrapped
from dozen_solver.notation.display import board_text, steps_text
from dozen_solver.notation.moves import keystrokes

Moves = tuple[Move, ...]
Form = Literal["text", "json", "csv"]

CELL_COLUMNS = tuple(map(cell_name, range(25)))
RESULT_COLUMNS = ("status", "length", "lower_bound", "optimal", "moves", "nodes", "seconds")
CSV_COLUMNS = (*CELL_COLUMNS, *RESULT_COLUMNS, "error")


@dataclass
class Printer:
    """Prints a batch's answers. It keeps only counts of them, however many there are."""

    form: Form
    place: str
    """How an error names the source, before the line."""
    keys: bool
    steps: bool
    explaining: bool
    started: float = field(default_factory=monotonic)
    statuses: Counter[str] = field(default_factory=Counter)
    total_moves: int = 0
    proved: int = 0

    def solution(self, solution: Solution) -> None:
        if self.form == "json":
            say_json(self._fields(solution))
        elif self.form == "csv":
            cells = dict(zip(CELL_COLUMNS, solution.board.cells, strict=True))
            words = {
                "optimal": str(solution.optimal).lower(),
                "moves": self._written(solution.moves),
            }
            self._row(cells | solution.to_dict() | words)
        else:
            say("\n".join([self._heading(solution), *self._details(solution)]))
        self._count(solution)

    def all_solutions(self, solution: Solution, found: Iterator[Moves], limit: int | None) -> None:
        """Print solutions as they come, so that Ctrl-C loses none."""
        heading = self._heading(solution)
        self._count(solution)
        if self.form == "json":
            with json_list(fields := self._fields(solution), "solutions", one_line=True) as add:
                fields["complete"] = False
                for moves in islice(found, limit):
                    add([str(move) for move in moves])
                fields["complete"] = next(found, None) is None
            return
        say(heading)
        count, complete = 0, False
        try:
            for moves in islice(found, limit):
                count += 1
                say(self._written(moves))
            complete = next(found, None) is None
        finally:
            say(f"# {'all' if complete else 'the first'} {count:,} of the shortest solutions")

    def invalid(self, line: int, error: str) -> None:
        if self.form == "json":
            say_json({"status": "invalid", "line": line, "error": error})
        elif self.form == "csv":
            # The error quotes the user's text, so it has nothing at which a spreadsheet could
            # split off a cell that starts like a formula.
            text = f"line {line}: {error}".replace(";", ",")
            self._row({"status": "invalid", "error": " ".join(text.split())})
        else:
            warn(f"Error: {self.place}line {line}: {error}")
        self.statuses["invalid"] += 1

    def summary(self) -> None:
        """Write to stderr what became of the boards, unless there was only one."""
        parts = []
        if solved := self.statuses["solved"]:
            lengths = f"mean {self.total_moves / solved:.2f} moves, {self.proved:,} proved shortest"
            parts.append(f"{solved:,} solved ({lengths})")
        for status in ("unsolvable", "unknown", "invalid"):
            if self.statuses[status]:
                parts.append(f"{self.statuses[status]:,} {status}")
        if (boards := self.statuses.total()) > 1:
            note(f"{boards:,} boards in {monotonic() - self.started:.1f} s: {', '.join(parts)}.")

    def _count(self, solution: Solution) -> None:
        self.statuses[solution.status] += 1
        self.total_moves += solution.length or 0
        self.proved += solution.optimal

    def _written(self, moves: Moves | None) -> str:
        return keystrokes(moves or ()) if self.keys else " ".join(map(str, moves or ()))

    def _heading(self, solution: Solution) -> str:
        gap = "\n" if self.statuses.total() > self.statuses["invalid"] else ""
        return f"{gap}{board_text(solution.board)}\n\n{wrapped(str(solution))}"

    def _details(self, solution: Solution) -> Iterator[str]:
        if not (moves := solution.moves):
            return
        yield (
            f"\n{steps_text(solution.board, moves)}"
            if self.steps
            else wrapped(self._written(moves))
        )
        if self.steps and self.keys:
            yield f"\n# keys: {keystrokes(moves)}"
        if self.explaining:
            yield f"\n{explanation_text(explain(solution.board, moves), solution.reasons)}"

    def _fields(self, solution: Solution) -> dict[str, Any]:
        fields, board, moves = solution.to_dict(), solution.board, solution.moves
        if self.keys:
            fields["keys"] = None if moves is None else keystrokes(moves)
        if self.explaining:
            fields["explanation"] = None if moves is None else explain(board, moves).to_list()
        return fields

    def _row(self, fields: dict[str, Any]) -> None:
        if not self.statuses:  # the header lets the table be read back as boards
            say_csv(CSV_COLUMNS)
        say_csv(map(fields.get, CSV_COLUMNS))


def explanation_text(explanation: Explanation, reasons: Sequence[Reason] | None = None) -> str:
    """Comments, so that ``verify`` reads past them. A pencil solution's stages are headings."""
    lines, stage = [], None
    for group in explanation.groups:
        if reasons and reasons[group.first - 1].stage != stage:
            stage = reasons[group.first - 1].stage
            lines.append(f"# {stage.capitalize()}")
        lines.append(wrapped(f"# {group.numbers + '.':>6} {group.text}", "#" + " " * 8))
    return "\n".join(lines) or "# There is no move to explain."

"""Generated puzzles as a sheet to print for a class."""

from collections.abc import Sequence
from typing import Any

from river_solver.model.describe import rule_words, trip_words
from river_solver.model.positions import afloat, start
from river_solver.puzzles.files import from_data
from river_solver.puzzles.generator import HOW_TO_ANSWER
from river_solver.search.solver import Solution, solve
from solver_common.views import sheet
from solver_common.views.saving import FileName

from .display import with_arrows
from .scene import Scene

SPARE_LINES, COLUMNS = 2, 3


def save_sheet(records: Sequence[dict[str, Any]], path: FileName) -> None:
    """Puzzles of one size get the same room to work, so that it tells nothing of the answer."""
    solutions = [solve(from_data(record)) for record in records]
    longest: dict[int, int] = {}
    for solution in solutions:
        size = solution.puzzle.size
        longest[size] = max(longest.get(size, 2 * size), solution.crossings or 0)
    exercises = [
        _exercise(record, solution, longest[solution.puzzle.size] + SPARE_LINES)
        for record, solution in zip(records, solutions, strict=True)
    ]
    sheet.save_sheet(path, "River crossings", [HOW_TO_ANSWER], exercises)


def _exercise(record: dict[str, Any], solution: Solution, lines: int) -> sheet.Exercise:
    puzzle, position = solution.puzzle, start(solution.puzzle)
    return sheet.Exercise(
        record,
        str(puzzle).splitlines(),
        Scene(puzzle, []).at_rest(position.banks, afloat(puzzle, position.moorings)),
        lines + -lines % COLUMNS,
        _verdict(solution),
        [with_arrows(trip_words(puzzle, trip)) for trip in solution.plan or ()],
    )


def _verdict(solution: Solution) -> str:
    if not solution.explanation:
        unit = "minutes" if solution.puzzle.light else "crossings"
        return f"A best plan takes {solution.cost} {unit}."
    if solution.puzzle.deadline:
        return "Impossible. The fastest plan takes too long."
    blamed = " ".join(rule_words(solution.puzzle, rule) for rule in solution.explanation.rules)
    return f"Impossible. What stands in the way: {blamed}" if blamed else "Impossible."

"""The last stage: with all the rows in step, additions finish. No move here can be illegal."""

from dozen_solver.board import COLUMNS, ROWS, TARGET
from dozen_solver.solution import Reason

from .paper import FIVE, Paper, jotted, moves_for_all


def level(paper: Paper) -> None:
    """Rule 7: make every row a copy of one of them, and then every column twelve."""
    kept = min(FIVE, key=lambda row: _moves_if_kept(paper, row))
    paper.working = f"Rule 7: keep row {ROWS[kept]}, {jotted(paper.rows[kept])}. The target is 12."
    for row, amount in enumerate(_row_amounts(paper, kept)):
        purpose = f"helps make row {ROWS[row]} equal to row {ROWS[kept]}"
        paper.add_to_row(row, amount, Reason("level", purpose))
    for column, amount in enumerate(_column_amounts(paper, kept)):
        purpose = f"helps make column {COLUMNS[column]} all twelves"
        paper.add_to_column(column, amount, Reason("level", purpose))


def _moves_if_kept(paper: Paper, kept: int) -> int:
    return moves_for_all(_row_amounts(paper, kept) + _column_amounts(paper, kept))


def _row_amounts(paper: Paper, kept: int) -> list[int]:
    return [paper.rows[kept][0] - cells[0] for cells in paper.rows]


def _column_amounts(paper: Paper, kept: int) -> list[int]:
    return [TARGET - cell for cell in paper.rows[kept]]

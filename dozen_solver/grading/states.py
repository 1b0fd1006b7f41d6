"""A plan given as boards alone, each one move from the last."""

from __future__ import annotations

import re
from itertools import pairwise

from dozen_solver.board import CELLS_OF, MOVES, Board, Move
from dozen_solver.errors import InputError
from solver_common.replies import Line, UnreadableError

FEWEST_BOARDS = 3
"""Two boards may be just the start and the goal, copied from the question."""

_CELLS = re.compile(r"(?:(?:[Rr]ow )?[F-J]\b|[^\w]|\d{1,2}\b)+")


def read(board: Board, lines: list[Line]) -> list[Move] | None:
    """The moves, if the lines hold a sequence of boards that opens with the one given."""
    boards = _boards(lines)
    if len(boards) < FEWEST_BOARDS or boards[0][1] != board:
        return None
    moves: list[Move] = []
    for (_, before), (line, after) in pairwise(boards):
        if not (move := _move_between(before, after)):
            raise UnreadableError("no one legal move leads to this board", len(moves) + 1, line)
        moves.append(move)
    return moves


def _boards(lines: list[Line]) -> list[tuple[int, Board]]:
    """Each board with the number of its last line, or none at all if any is not whole."""
    boards = []
    cells: list[int] = []
    for line in lines:
        numbers = re.findall(r"\d+", line.text) if _CELLS.fullmatch(line.text) else []
        if len(numbers) not in (0, 5, 25):
            return []
        cells += map(int, numbers)
        if len(cells) >= 25:
            try:
                boards.append((line.number, Board(cells)))
            except InputError:
                return []
            cells = []
    return [] if cells else boards


def _move_between(before: Board, after: Board) -> Move | None:
    changed = tuple(at for at in range(25) if before.cells[at] != after.cells[at])
    moves = (move for move in MOVES if CELLS_OF[move.line] == changed and before.allows(move))
    return next((move for move in moves if before.after(move) == after), None)

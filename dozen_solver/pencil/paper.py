"""The player's paper: the board as it stands, and the moves so far with their reasons.

Rows and columns are both numbered from 0 to 4.
"""

import operator
from collections.abc import Iterable, Sequence

from dozen_solver.board import COLUMNS, HIGHEST, LOWEST, ROWS, Board, Move
from dozen_solver.solution import Reason

FIVE = range(5)
LARGEST_DIGIT = 9


class StuckError(Exception):
    """No rule of the method applies."""


def spread(numbers: Sequence[int]) -> int:
    return max(numbers) - min(numbers)


def jotted(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def moves_for(amount: int) -> int:
    """The number of moves that it takes to add an amount, a digit at a time."""
    return (abs(amount) + LARGEST_DIGIT - 1) // LARGEST_DIGIT


def moves_for_all(amounts: Iterable[int]) -> int:
    return sum(map(moves_for, amounts))


def room(cells: Sequence[int]) -> range:
    """The amounts that can be added to all of these cells, so that they end from 1 to 99."""
    return range(LOWEST - min(cells), HIGHEST - max(cells) + 1)


def room_around(row: Sequence[int], amounts: Sequence[int]) -> range:
    """What can be added to a row so that it is legal before and after the columns' amounts."""
    return room([*row, *map(operator.add, row, amounts)])


def clearance(allowed: range) -> int:
    """Rule 6: the row move that makes room. It is 9 or -9, or a multiple, if the row allows."""
    if 0 in allowed:
        return 0
    if allowed[0] > 0:
        return min(LARGEST_DIGIT * moves_for(allowed[0]), allowed[-1])
    return max(-LARGEST_DIGIT * moves_for(allowed[-1]), allowed[0])


class Paper:
    """It trusts the rules to give it legal moves. The finished solution is replayed."""

    def __init__(self, board: Board) -> None:
        self.rows = [list(row) for row in board.rows]
        self.moves: list[Move] = []
        self.reasons: list[Reason] = []
        self.working = ""
        """The sums behind the moves that are being written, as a person would jot them down."""
        self.workings: list[str] = []

    def column(self, column: int) -> list[int]:
        return [row[column] for row in self.rows]

    def excesses(self) -> list[list[int]]:
        """Each cell less the smallest in its column.

        Column moves do not change them. So a choice that rests on them is made the same way again
        when the method is asked for a hint halfway through carrying it out.
        """
        least = [min(column) for column in zip(*self.rows, strict=True)]
        return [[row[column] - least[column] for column in FIVE] for row in self.rows]

    def gaps(self, row: int, model: int) -> list[int]:
        """A row less the model, cell by cell."""
        return list(map(operator.sub, self.rows[row], self.rows[model]))

    def in_step_with(self, model: int) -> list[int]:
        """The rows whose five gaps to the model are equal. The model is one of them."""
        return [row for row in FIVE if spread(self.gaps(row, model)) == 0]

    def add_to_row(self, row: int, amount: int, reason: Reason) -> None:
        self.rows[row] = [cell + amount for cell in self.rows[row]]
        self._write_addition(ROWS[row], amount, reason)

    def add_to_column(self, column: int, amount: int, reason: Reason) -> None:
        for row in self.rows:
            row[column] += amount
        self._write_addition(COLUMNS[column], amount, reason)

    def add_to_columns(self, amounts: Sequence[int], reason: Reason) -> None:
        for column, amount in enumerate(amounts):
            self.add_to_column(column, amount, reason)

    def divide_row(self, row: int, divisor: int, reason: Reason) -> None:
        self.rows[row] = [cell // divisor for cell in self.rows[row]]
        self._write(Move(ROWS[row], "/", divisor), reason)

    def _write_addition(self, line: str, amount: int, reason: Reason) -> None:
        for left in range(abs(amount), 0, -LARGEST_DIGIT):
            self._write(Move(line, "+" if amount > 0 else "-", min(left, LARGEST_DIGIT)), reason)

    def _write(self, move: Move, reason: Reason) -> None:
        self.moves.append(move)
        self.reasons.append(reason)
        self.workings.append(self.working)

"""The rules of Dozen in plain Python: the oracle that every kernel is tested against.

A *board* has 25 *cells*, kept row by row. A *line* is a column (A-E) or a row (F-J).
A *step* is an operation with a digit, and a *move* is a step on a line.

Text, labelled data and pictures are the business of ``notation``. The conveniences here that take
or give them are single calls to it.
"""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from solver_common.words import brief, counted

from .errors import IllegalMoveError, InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

COLUMNS, ROWS = "ABCDE", "FGHIJ"
LINES = COLUMNS + ROWS
LOWEST, HIGHEST, TARGET = 1, 99, 12
_DIGITS = range(1, 10)
_NUMBER = (int, numbers.Real)  # int comes first because it is much quicker to test
_MOST_COUNTED = 10_000  # an iterable of cells may be endless

CELLS_OF = {
    **{name: tuple(range(at, 25, 5)) for at, name in enumerate(COLUMNS)},
    **{name: tuple(range(5 * at, 5 * at + 5)) for at, name in enumerate(ROWS)},
}
OPPOSITE = {"+": "-", "-": "+", "*": "/", "/": "*"}

# Players may multiply or divide by 1. It changes nothing, so a solver has 34 steps, not 36.
STEPS = tuple((op, digit) for op in "+-*/" for digit in range(1 if op in "+-" else 2, 10))


def cell_name(index: int) -> str:
    """A cell's row and column: ``"FA"`` is the top left."""
    return ROWS[index // 5] + COLUMNS[index % 5]


def step_result(value: int, op: str, digit: int) -> int | None:
    """What a step makes of one cell, or None if the rules refuse it."""
    if op == "/":
        return None if value % digit else value // digit
    result = value + digit if op == "+" else value - digit if op == "-" else value * digit
    return result if LOWEST <= result <= HIGHEST else None


class Move(NamedTuple):
    """One operation on one line, written ``F+2`` or ``A/3``."""

    line: str
    """A-E is a column and F-J a row."""
    op: str
    """One of ``+ - * /``."""
    digit: int

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read one move, in any notation that ``dozen-solve verify`` reads."""
        moves = as_moves(text)
        if len(moves) != 1:
            raise InputError(f"expected one move, but {brief(text)} has {len(moves)}")
        return moves[0]

    @property
    def inverse(self) -> Move:
        """The move that takes this one back."""
        return Move(self.line, OPPOSITE[self.op], self.digit)

    def __str__(self) -> str:
        return f"{self.line}{self.op}{self.digit}"


MOVES = tuple(Move(line, op, digit) for line in LINES for op, digit in STEPS)
"""The 340 moves, in the order of ``legal_move_mask``'s columns."""


def as_moves(moves: Move | str | Iterable[Move | str]) -> list[Move]:
    """Checked moves, from one or several, or from their text."""
    if isinstance(moves, str):
        from .notation.moves import parse_moves

        return parse_moves(moves)
    if isinstance(moves, Move) or not isinstance(moves, Iterable):
        return [_as_move(moves)]
    return [_as_move(move) for move in moves]


def _as_move(move: object) -> Move:
    if isinstance(move, str):
        return Move.parse(move)
    if isinstance(move, tuple | list) and len(move) == 3:
        line, op, digit = move
        typed = isinstance(line, str) and isinstance(op, str) and isinstance(digit, _NUMBER)
        if typed and line in CELLS_OF and op in OPPOSITE and digit in _DIGITS:
            if type(move) is Move and type(digit) is int:
                return move
            return Move(line, op, int(digit))
    raise InputError(f"{brief(move)} is not a move: it needs a line A-J, one of + - * /, and 1-9")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board:
    """An immutable board, made from 25 numbers or from five rows of five.

    In a DataFrame, a Series or a dict, the labels say which cell is which.
    """

    cells: tuple[int, ...]

    def __init__(self, cells: Iterable[Any]) -> None:
        object.__setattr__(self, "cells", _checked(cells))

    @classmethod
    def parse(cls, text: str) -> Board:
        """Read exactly one board, as a line or a grid."""
        from .notation.boards import only_board, text_entries

        return only_board(text_entries(text), by_line="\n" in text.strip())

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        return tuple(self.cells[at : at + 5] for at in range(0, 25, 5))

    @property
    def is_solved(self) -> bool:
        return self.cells == GOAL.cells

    def canonical(self) -> Board:
        """The least of the 28,800 boards that reordering rows or columns, or transposing, makes.

        They are all one puzzle, so two boards are the same but for symmetry if these are equal.
        """
        # Once the columns are in place, the least order of the rows is the sorted one.
        orders = (
            set(itertools.permutations(lines))
            for lines in (self.rows, zip(*self.rows, strict=True))
        )
        return Board(min(sorted(zip(*each, strict=True)) for each in itertools.chain(*orders)))

    def allows(self, move: Move | str) -> bool:
        """Whether every cell of the line stays a whole number from 1 to 99.

        Raises ``InputError`` if it is not given one move.
        """
        return self._allows(_as_move(move))

    def _allows(self, move: Move) -> bool:
        line, op, digit = move
        return all(step_result(self.cells[at], op, digit) for at in CELLS_OF[line])

    def legal_moves(self) -> list[Move]:
        """Every legal move that changes the board, in the order of ``MOVES``."""
        return [move for move in MOVES if self._allows(move)]

    def after(self, moves: Move | str | Iterable[Move | str]) -> Board:
        """The board after one move or several. Raises ``IllegalMoveError`` at a refused one."""
        cells = list(self.cells)
        for move in as_moves(moves):
            for at in CELLS_OF[move.line]:
                result = step_result(cells[at], move.op, move.digit)
                if result is None:
                    raise _refusal(move, at, cells[at])
                cells[at] = result
        return Board(cells)

    def __str__(self) -> str:
        return " / ".join(" ".join(map(str, row)) for row in self.rows)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        return np.array(self.rows, dtype=dtype or np.int64)

    def _repr_html_(self) -> str:
        from .notation.display import board_html

        return board_html(self)


if TYPE_CHECKING:
    BoardLike = Board | str | Iterable[Any] | NDArray[np.integer[Any]]
else:
    BoardLike = Any


def as_board(board: BoardLike) -> Board:
    """A board from a board, its text or its numbers."""
    if isinstance(board, Board):
        return board
    return Board.parse(board) if isinstance(board, str) else Board(board)


def _checked(given: Any) -> tuple[int, ...]:
    if isinstance(given, Board):
        return given.cells
    if not _is_sequence(given):
        raise InputError("a board is 25 numbers or five rows of five; Board.parse reads text")
    if has_labels(given):
        return _read_labelled(given)
    cells = list(itertools.islice(given, _MOST_COUNTED + 1))
    if len(cells) == 25 and all(type(v) is int and LOWEST <= v <= HIGHEST for v in cells):
        return tuple(cells)
    if len(cells) > _MOST_COUNTED:
        raise InputError(f"a board has 25 cells, not over {_MOST_COUNTED:,}")
    if any(map(has_labels, cells)):
        return _read_labelled(cells)
    if cells and len(cells) != 25 and all(map(_is_sequence, cells)):
        rows = [list(row) for row in cells]
        if fault := shape_fault(rows):
            raise InputError(fault)
        cells = [value for row in rows for value in row]
    if len(cells) != 25:
        raise InputError(f"a board has 25 cells, not {len(cells)}")
    for at, value in enumerate(cells):
        number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not (number and LOWEST <= value <= HIGHEST and value == int(value)):
            shown = value if number else brief(value)
            raise InputError(f"cell {cell_name(at)} is {shown}, not a whole number from 1 to 99")
    return tuple(map(int, cells))


def has_labels(data: object) -> bool:
    """Whether this is like a DataFrame, a Series, a dict or a structured array."""
    fields = getattr(getattr(data, "dtype", None), "names", None)
    return hasattr(data, "columns") or hasattr(data, "keys") or fields is not None


def _read_labelled(data: object) -> tuple[int, ...]:
    from .notation.boards import labelled_entries, only_board

    return only_board(labelled_entries(data), by_line=False).cells


def _is_sequence(data: object) -> bool:
    is_scalar = isinstance(data, str | bytes) or getattr(data, "ndim", None) == 0
    return isinstance(data, Iterable) and not is_scalar and not isinstance(data, AbstractSet)


def shape_fault(rows: Sequence[Sequence[object]]) -> str:
    """Why these are not five rows of five, or nothing if they are."""
    if len(rows) != 5:
        shape = f"{counted(sum(map(len, rows)), 'cell')} in {counted(len(rows), 'row')}"
        return f"a board has 25 cells in 5 rows, but this has {shape}"
    for name, row in zip(ROWS, rows, strict=True):
        if len(row) != 5:
            return f"row {name} has {counted(len(row), 'cell')}, not 5"
    return ""


def _refusal(move: Move, at: int, value: int) -> IllegalMoveError:
    if move.op == "/":
        reason = f"holds {value}, which {move.digit} does not divide"
    else:
        result = {"+": value + move.digit, "-": value - move.digit, "*": value * move.digit}
        reason = f"would go from {value} to {result[move.op]}"
    name = cell_name(at)
    return IllegalMoveError(f"{move} is illegal: cell {name} {reason}", name)


GOAL = Board([TARGET] * 25)

EXAMPLE = Board(
    [
        [6, 12, 56, 88, 96],
        [22, 44, 9, 91, 18],
        [3, 34, 18, 90, 45],
        [61, 70, 93, 38, 77],
        [88, 14, 33, 72, 62],
    ]
)
"""The board printed in the game's instructions."""

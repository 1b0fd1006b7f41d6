"""Moves in words: grouped by what they achieve, with every statement read off the boards.

Two parallel lines are *in step* if they differ by the same amount all along. Additions never
change that, so a solution's progress lies in its multiplications and divisions (its *scalings*).
A group is therefore one scaling with the additions that lead up to it, or the last additions.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver_common.words import listed

from .board import CELLS_OF, COLUMNS, ROWS, TARGET, Board, BoardLike, Move, as_board, as_moves
from .errors import IllegalMoveError


class MoveGroup(NamedTuple):
    """Consecutive moves, and one sentence on what they achieve."""

    first: int
    """The number of the group's first move, counted from 1."""
    moves: tuple[Move, ...]
    text: str

    @property
    def numbers(self) -> str:
        """The moves' numbers, such as ``4-7``."""
        last = self.first + len(self.moves) - 1
        return f"{self.first}-{last}" if last > self.first else str(last)


@dataclass(frozen=True)
class Explanation:
    """The groups of a game, in order. Every move is in exactly one."""

    groups: tuple[MoveGroup, ...]

    def to_list(self) -> list[dict[str, Any]]:
        """The ``explanation`` field of ``--json``."""
        return [
            {"first": first, "moves": [str(move) for move in moves], "text": text}
            for first, moves, text in self.groups
        ]

    def __str__(self) -> str:
        return "\n".join(f"{group.numbers}. {group.text}" for group in self.groups)


def explain(board: BoardLike, moves: Move | str | Iterable[Move | str]) -> Explanation:
    """Say what the moves achieve. They need not be good moves, nor reach the goal.

    Raises:
        InputError: a move is illegal.
    """
    moves = as_moves(moves)
    boards = positions_of(as_board(board), moves)
    groups, start = [], 0
    for end in (n for n, move in enumerate(moves, 1) if move.op in "*/" or n == len(moves)):
        text = _sentence(boards[start], moves[start:end], boards[end - 1], boards[end])
        groups.append(MoveGroup(start + 1, tuple(moves[start:end]), text))
        start = end
    return Explanation(tuple(groups))


def positions_of(board: Board, moves: Sequence[Move]) -> list[Board]:
    """The first board, and the board after each move. An illegal move is named by its number."""
    boards = [board]
    for number, move in enumerate(moves, 1):
        try:
            boards.append(boards[-1].after(move))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}", error.cell) from None
    return boards


def _sentence(start: Board, moves: Sequence[Move], ready: Board, end: Board) -> str:
    """``ready`` is the board before the last of the moves."""
    *additions, last = moves
    if last.op in "+-":
        return _additions_alone(start, moves, end) + "."
    clauses = list(_preparation(start, additions, last, end)) if additions else []
    clauses.append(_scaling(ready, last, end))
    clauses += _outcome(ready, last.line, end)
    return "; ".join(clauses) + "."


def _additions_alone(start: Board, moves: Sequence[Move], end: Board) -> str:
    if end == start:
        return f"{_subject(moves, 'leave')} the board as it was"
    if end.is_solved:
        return f"{_subject(moves, 'make')} every cell 12"
    before, after = start.cells.count(TARGET), end.cells.count(TARGET)
    if before != after:
        return f"{_subject(moves, 'take')} the number of twelves from {before} to {after}"
    return _shifting(moves)


def _preparation(start: Board, additions: list[Move], scaling: Move, end: Board) -> Iterator[str]:
    """What the additions do for the scaling that follows them."""
    line, op, digit = scaling
    partners = [other for other in in_step_with(end, line) if other != line]
    if partners and digit > 1:
        ready = end.after(scaling.inverse)
        model = min(partners, key=lambda other: _cells(start, other))  # as the pencil method does
        large, small = (line, model) if op == "/" else (model, line)
        if len(set(_gaps(start, large, small, digit))) > 1:
            multiple = _multiple(small, digit, _gaps(ready, large, small, digit)[0])
            yield f"{_subject(additions, 'make')} {line_names(large)} {multiple}"
            return
    if start.allows(scaling):
        yield _shifting(additions)
        return
    touching = [move for move in additions if move.line == line or move.line not in _side(line)]
    if beside := [move for move in additions if move not in touching]:
        try:
            start.after(touching)
            yield _shifting(beside)
        except IllegalMoveError:
            yield f"{_subject(beside, 'make')} room"
    state = f"divisible by {digit}" if op == "/" else f"small enough to multiply by {digit}"
    yield f"{_subject(touching, 'make')} {line_names(line)} {state}"


def _scaling(ready: Board, move: Move, end: Board) -> str:
    if move.digit == 1:
        return f"{move} changes nothing"
    old, new = _cells(ready, move.line), _cells(end, move.line)
    what = ("" if len(set(old)) == 1 else "the largest cell of ") + line_names(move.line)
    return f"{move} takes {what} from {max(old)} {'down' if move.op == '/' else 'up'} to {max(new)}"


def _outcome(ready: Board, line: str, end: Board) -> list[str]:
    """Which lines the scaling of ``line`` has brought into step, or out of it."""
    if end == ready:
        return []
    if end.is_solved:
        return ["every cell is now 12"]
    if len(in_step_with(end, line)) == 5 > len(in_step_with(ready, line)):
        return [f"all five {_kind(line)}s are now in step, so additions can finish"]
    groups = dict.fromkeys(in_step_with(end, each) for each in line + _crossing(line))
    joined = [lines for lines in groups if not set(lines) <= set(in_step_with(ready, lines[0]))]
    clauses = [f"{line_names(lines)} are now in step" for lines in joined]
    if left := sorted(set(in_step_with(ready, line)) - set(in_step_with(end, line))):
        clauses.append(f"{line_names(line)} is no longer in step with {line_names(left)}")
    return clauses


def _cells(board: Board, line: str) -> tuple[int, ...]:
    return tuple(board.cells[at] for at in CELLS_OF[line])


def _gaps(board: Board, line: str, other: str, times: int = 1) -> list[int]:
    """By how much each cell of ``line`` exceeds so many times the cell of ``other`` beside it."""
    return [a - times * b for a, b in zip(_cells(board, line), _cells(board, other), strict=True)]


def in_step_with(board: Board, line: str) -> str:
    """The parallel lines that are in step with this one, and the line itself."""
    return "".join(other for other in _side(line) if len(set(_gaps(board, line, other))) == 1)


def _side(line: str) -> str:
    return ROWS if line in ROWS else COLUMNS


def _crossing(line: str) -> str:
    return COLUMNS if line in ROWS else ROWS


def _kind(line: str) -> str:
    return "row" if line in ROWS else "column"


def line_names(lines: Sequence[str]) -> str:
    """``row F``, or ``columns A and C``."""
    return f"{_kind(lines[0])}{'s' if len(lines) > 1 else ''} {listed(lines)}"


def _subject(moves: Sequence[Move], verb: str) -> str:
    """``A+3 makes``, or ``A+3 and C-2 make``."""
    return f"{listed([str(move) for move in moves])} {verb}{'' if len(moves) > 1 else 's'}"


def _shifting(moves: Sequence[Move]) -> str:
    moved = {move.line for move in moves}
    sides = [[line for line in side if line in moved] for side in (COLUMNS, ROWS)]
    return f"{_subject(moves, 'shift')} {', and '.join(map(line_names, filter(None, sides)))}"


def _multiple(line: str, times: int, rest: int) -> str:
    """``twice row F less 4``."""
    multiple = f"{'twice' if times == 2 else f'{times} times'} {line_names(line)}"
    if rest == 0:
        return f"exactly {multiple}"
    return f"{multiple} {'plus' if rest > 0 else 'less'} {abs(rest)}"

"""The verdict on an answer: its moves are replayed through the plain rules."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from dozen_solver.board import TARGET, Board, BoardLike, Move, as_board
from dozen_solver.errors import IllegalMoveError, InputError
from dozen_solver.notation.moves import MOST_MOVES
from dozen_solver.notation.text import LONGEST_LINE, split_lines
from dozen_solver.solution import Solution, Status
from solver_common.replies import Mark, UnreadableError, read_reply
from solver_common.words import counted

from . import printed
from .plans import find_plans
from .solvable import status_of

__all__ = ["Verdict", "verify"]

Grade = Literal[
    "solved", "unfinished", "illegal", "unsolvable", "wrongly_impossible", "unknown", "unreadable"
]

_STARRED_CORRECTION = re.compile(
    r"^[^*\n].*\n\n?\*[A-J] ?\S ?\d *\n*\Z", re.MULTILINE | re.IGNORECASE
)
"""A last line such as "*B/2", as in a chat. Without its markup it would be one more move."""

_ON_IMPOSSIBLE: dict[Status, tuple[Grade, str]] = {
    "unsolvable": ("unsolvable", "Right: the board is proved unsolvable."),
    "solved": ("wrongly_impossible", "Wrong: the board has a solution."),
    "unknown": ("unknown", "Undecided: neither a solution nor a proof of none was found."),
}


@dataclass(frozen=True)
class Verdict:
    """The grade of one answer, with the reason for it."""

    verdict: Grade
    reason: str
    moves: tuple[Move, ...] | None = None
    """The moves as they were read. None for "impossible", and for an unreadable answer."""
    board: Board | None = None
    """The board after the last legal move."""
    step: int | None = None
    """The illegal move's place in ``moves``, counted from 1."""
    move: Move | None = None
    cell: str | None = None
    """The first cell that forbids the illegal move."""

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    def to_dict(self) -> dict[str, Any]:
        """The fields of ``dozen-solve verify --json``."""
        return {
            "verdict": self.verdict,
            "length": self.length,
            "step": self.step,
            "move": None if self.move is None else str(self.move),
            "cell": self.cell,
            "reason": self.reason,
            "board": None if self.board is None else list(self.board.cells),
            "moves": None if self.moves is None else [str(move) for move in self.moves],
        }

    def __str__(self) -> str:
        return self.reason


def verify(board: BoardLike, answer: object) -> Verdict:
    """Grade an answer: text, from bare moves to a model's whole reply, a list, or a Solution.

    A bad answer gets a verdict, never an exception.

    Raises:
        InputError: the board cannot be used.
    """
    return judge(as_board(board), answer, status_of)


def judge(board: Board, answer: object, status: Callable[[Board], Status]) -> Verdict:
    """``status`` is asked whether the board can be solved, if the answer says that it cannot."""
    try:
        moves = _read(board, _as_text(answer))
    except UnreadableError as error:
        return Verdict("unreadable", str(error))
    if moves is None:
        return Verdict(*_ON_IMPOSSIBLE[status(board)])
    return _replay(board, tuple(moves))


def mark(board: Board, reply: object, best: int | None, proved: bool = True) -> Mark:
    """Grade a reply to a task. ``best`` is the fewest moves, or par, or None if there are none."""
    if reply is None or (isinstance(reply, str) and not reply.strip()):
        return Mark("unreadable", "the reply holds no answer", answered=False)
    verdict = judge(board, reply, lambda _: "unsolvable" if best is None else "solved")
    if verdict.verdict == "unreadable":
        return Mark("unreadable", verdict.reason)
    if verdict.moves is None:
        grade = "optimal" if best is None else "wrongly_impossible"
        return Mark(grade, verdict.reason, read="impossible")
    length, read = len(verdict.moves), " ".join(map(str, verdict.moves))
    if verdict.verdict == "illegal":
        return Mark("illegal", verdict.reason, None, read)
    if verdict.verdict == "unfinished":
        return Mark("unfinished", verdict.reason, length, read)
    if best is None or (proved and length < best):
        raise InputError("a legal answer beats the entry's best, so it was altered")
    return Mark("optimal" if proved and length == best else "valid", verdict.reason, length, read)


def _as_text(answer: object) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, Move):
        return str(answer)
    if isinstance(answer, Solution):
        answer = answer.to_dict()
    elif isinstance(answer, bytes) or not isinstance(answer, Iterable):
        raise UnreadableError("an answer is text or a list of moves")
    elif not isinstance(answer, dict):
        answer = [str(item) if isinstance(item, Move) else item for item in answer]
    try:
        return json.dumps(answer, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        raise UnreadableError("an answer is text or a list of moves") from None


def _read(board: Board, text: str) -> list[Move] | None:
    """The moves, or None for a claim that the board is impossible."""
    if len(text) > LONGEST_LINE:
        raise UnreadableError(f"the limit for an answer is {LONGEST_LINE:,} characters")
    text = "\n".join(split_lines(re.sub(r"\x1b\[[0-9;]*m|[\ufeff\x1a]", "", text)))
    if printed.says_unsolvable(text):
        return None
    if (moves := printed.read(board, text)) is not None:
        return moves
    if correction := _STARRED_CORRECTION.search(text):
        line = text.count("\n", 0, correction.end()) + 1
        raise UnreadableError("the starred move seems to correct the one above", line=line)
    if (found := read_reply(text, partial(find_plans, board))) is None:
        return None
    if len(found.steps) > MOST_MOVES:
        raise UnreadableError(f"the limit is {MOST_MOVES:,} moves")
    return list(found.steps)


def _replay(board: Board, moves: tuple[Move, ...]) -> Verdict:
    for step, move in enumerate(moves, 1):
        try:
            board = board.after(move)
        except IllegalMoveError as error:
            reason = f"Move {step}: {error}."
            return Verdict("illegal", reason, moves, board, step, move, error.cell)
    played = counted(len(moves), "move")
    if left := 25 - board.cells.count(TARGET):
        reason = f"Unfinished: legal, but {counted(left, 'cell')} not 12 after {played}."
        return Verdict("unfinished", reason, moves, board)
    return Verdict("solved", f"Valid: solved in {played}.", moves, board)

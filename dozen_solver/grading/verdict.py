"""The verdict on an answer: its moves are replayed through the plain rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from dozen_solver.board import TARGET, Board, BoardLike, Move, as_board
from dozen_solver.errors import IllegalMoveError, InputError
from dozen_solver.notation.moves import moves_in_data, read_moves
from dozen_solver.solution import Solution
from dozen_solver.solver import is_solvable
from solver_common.replies import Grade, Mark, NoAnswerError, UnreadableError, read_answer
from solver_common.words import counted

Outcome = Grade | Literal["solved", "unsolvable", "unknown"]
"""`verify` does not know the shortest length, so a right answer gets the solver's own word."""

_ON_IMPOSSIBLE: dict[bool | None, tuple[Outcome, str]] = {
    False: ("unsolvable", "Right: the board is proved unsolvable."),
    True: ("wrongly_impossible", "Wrong: the board has a solution."),
    None: ("unknown", "Undecided: neither a solution nor a proof of none was found."),
}


@dataclass(frozen=True)
class Verdict:
    """The grade of one answer, with the reason for it."""

    verdict: Outcome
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
    error: UnreadableError | None = field(default=None, compare=False, repr=False)
    """Why the answer is unreadable."""

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    def to_dict(self) -> dict[str, Any]:
        """The fields of ``dozen-solve verify --json``."""
        fields = {key: value for key, value in vars(self).items() if key != "error"}
        fields |= {"length": self.length, "move": self.move and str(self.move)}
        fields["board"] = self.board and list(self.board.cells)
        fields["moves"] = None if self.moves is None else [str(move) for move in self.moves]
        return fields | (self.error.fields if self.error else {})

    def __str__(self) -> str:
        return self.reason


def verify(board: BoardLike, answer: object) -> Verdict:
    """Grade an answer: text, from bare moves to a model's whole reply, a list, or a Solution.

    A bad answer gets a verdict, never an exception. A bad board raises InputError.
    """
    return _judge(as_board(board), answer, is_solvable)


def mark(board: Board, reply: object, best: int | None, proved: bool = True) -> Mark:
    """Grade a reply to a task. ``best`` is the fewest moves, or par, or None if there are none."""
    verdict = _judge(board, reply, lambda _: best is not None)
    if verdict.error:
        return Mark("unreadable", verdict.reason, **verdict.error.fields)
    if verdict.moves is None:
        grade: Grade = "optimal" if best is None else "wrongly_impossible"
        return Mark(grade, verdict.reason, read="impossible")
    length, read = len(verdict.moves), " ".join(map(str, verdict.moves))
    if verdict.verdict == "illegal" or verdict.verdict == "unfinished":
        return Mark(verdict.verdict, verdict.reason, None if verdict.step else length, read)
    if best is None or (proved and length < best):
        raise InputError("a legal answer beats the entry's best, so it was altered")
    return Mark("optimal" if proved and length == best else "valid", verdict.reason, length, read)


def _judge(board: Board, answer: object, solvable: Callable[[Board], bool | None]) -> Verdict:
    """``solvable`` is asked about the board only if the answer says that it cannot be solved."""
    try:  # the board has no say in how the answer is read
        if answer is None:
            raise NoAnswerError
        if isinstance(answer, str | Move):
            moves = read_answer(str(answer), read_moves)
        else:
            moves = moves_in_data(answer.to_dict() if isinstance(answer, Solution) else answer)
    except UnreadableError as error:
        return Verdict("unreadable", str(error), error=error)
    if moves is None:
        return Verdict(*_ON_IMPOSSIBLE[solvable(board)])
    return _replay(board, tuple(moves))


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

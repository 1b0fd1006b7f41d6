"""The plans in the lines of an answer: the reader that `read_reply` is given."""

from __future__ import annotations

from dozen_solver.board import Board, Move
from dozen_solver.errors import IllegalMoveError
from dozen_solver.notation.text import quoted
from solver_common.replies import Found, Line, UnreadableError

from . import states
from .clauses import Clause, clauses, mentions
from .doubts import Doubts
from .fields import expanded
from .runs import Run, gather


def find_plans(board: Board, lines: list[Line]) -> list[Found[Move]]:
    said = [clause for line in expanded(lines) for clause in clauses(line)]
    runs = [half for run in gather(said) for half in _halves(board, run)]
    if not runs:
        return _without_moves(board, lines, said)
    plans = _whole_plans(board, runs)
    found = [_found(board, plan) for plan in plans]
    if all(plan.grade == found[0].grade for plan in found):
        Doubts(said, [clause for plan in plans for clause in plan.clauses], found[0].solves).check()
    return found


def _without_moves(board: Board, lines: list[Line], said: list[Clause]) -> list[Found[Move]]:
    if stray := next((clause for clause in said if mentions(clause.text)), None):
        raise UnreadableError(
            f"{quoted(stray.text)} names a move, but does not plainly play it",
            line=stray.line.number,
        )
    if (moves := states.read(board, lines)) is None:
        return []
    return [Found(moves, lines[0].number, lines[-1].number, _solves(board, moves))]


def _halves(board: Board, run: Run) -> list[Run]:
    """An unnumbered run that gives one plan twice is two runs."""
    moves = run.moves
    half = moves[: len(moves) // 2]
    if run.item or len(half) < 2 or half * 2 != moves or _solves(board, moves):
        return [run]
    taken = 0
    for at, clause in enumerate(run.clauses):
        if taken == len(half) and clause.line is not run.clauses[at - 1].line:
            is_reworded = len(clause.moves) != len(run.clauses[0].moves)
            if not (is_reworded or _solves(board, half)):
                raise clause.unreadable("the moves may be played twice, or only given twice")
            return [Run(run.clauses[:at]), Run(run.clauses[at:])]
        taken += len(clause.moves)
    return [run]


def _whole_plans(board: Board, runs: list[Run]) -> list[Run]:
    """Runs may be the parts of one plan, the same plan again, or comments on it."""
    if len(runs) == 1:
        return runs
    joined, all_but_last = _joined(runs), _joined(runs[:-1])
    if all_but_last.moves == runs[-1].moves and not _solves(board, joined.moves):
        return [all_but_last, runs[-1]]
    solving = [run for run in runs if _solves(board, run.moves)]
    if not solving and _solves(board, joined.moves):
        return [joined]
    return [run for run in runs if not run.is_comment or _solves(board, run.moves)] or runs


def _joined(runs: list[Run]) -> Run:
    return Run([clause for run in runs for clause in run.clauses])


def _found(board: Board, run: Run) -> Found[Move]:
    moves = run.moves
    solves = _solves(board, moves)
    first, last = run.clauses[0].line.number, run.clauses[-1].line.number
    return Found(moves, first, last, solves, grade=len(moves) if solves else tuple(moves))


def _solves(board: Board, moves: list[Move]) -> bool:
    try:
        return board.after(moves).is_solved
    except IllegalMoveError:
        return False

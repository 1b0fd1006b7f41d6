"""The plans in the lines of an answer: the reader that `read_reply` is given."""

from __future__ import annotations

import re
from itertools import pairwise

from dozen_solver.board import Board, Move
from dozen_solver.errors import IllegalMoveError
from dozen_solver.notation.text import quoted
from solver_common.replies import Found, Line, UnreadableError

from . import states
from .clauses import Clause, clauses
from .doubts import Doubts
from .fields import expanded
from .mentions import mentions
from .runs import GOES_ON, Run, gather

LONGEST_RECHECKED = 100
"""Moves. Trying each remark's other meanings takes time that grows with the square of this."""

_MORE = re.compile(r"\b(?:two|2 of|pair|couple|more|another|second|double)\b", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d]{2}|[\u2600-\U0001faff]")  # or an emoji


def find_plans(board: Board, lines: list[Line]) -> list[Found[Move]]:
    said = [clause for line in expanded(lines) for clause in clauses(line)]
    named = [move for clause in said for move in clause.moves]
    runs = [half for run in gather(said) for half in _halves(board, run)]
    if not runs:
        return _without_moves(board, lines, said)
    plans = _whole_plans(board, runs)
    found = [_found(board, plan) for plan in plans]
    if not any(plan.solves for plan in found) and _solves(board, named):
        raise UnreadableError("a move may be played twice, or only said twice", line=found[0].first)
    if not found[0].solves:
        _check_remarks(board, plans[0])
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
    """Unnumbered lines that give a plan twice, or give two plans, are two runs."""
    said, moves = run.clauses, run.moves
    if run.item or len(said) < 2 or _solves(board, moves):
        return [run]
    taken = 0
    for at, (before, clause) in enumerate(pairwise(said), 1):
        taken += len(before.moves)
        if taken < 2 or clause.line is before.line or GOES_ON.search(clause.lead):
            continue
        halves = [Run(said[:at]), Run(said[at:])] if _may_part(said, at, taken, moves) else []
        is_twice = bool(halves) and halves[0].moves == halves[1].moves
        is_reworded = len(clause.moves) != len(said[0].moves)
        if any(_solves(board, half.moves) for half in halves) or (is_twice and is_reworded):
            return halves
        if is_twice:
            raise clause.unreadable("the moves may be played twice, or only given twice")
    return [run]


def _may_part(said: list[Clause], at: int, taken: int, moves: list[Move]) -> bool:
    """Whether this is the middle, or a whole plan could stand on the first or the last line."""
    return 2 * taken == len(moves) or (at in (1, len(said) - 1) and len(said[at].moves) > 1)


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


def _check_remarks(board: Board, run: Run) -> None:
    """A remark may repeat or drop its move in words that no list foresees. So a failing plan is
    declined if a remark stands out, and either of those would solve the board."""
    remarked = [at for at, clause in enumerate(run.clauses) if _WORDS.search(clause.remark)]
    if len(run.moves) > LONGEST_RECHECKED:
        return
    for at in remarked:
        before, after = Run(run.clauses[: at + 1]).moves, Run(run.clauses[at + 1 :]).moves
        clause, meanings = run.clauses[at], []
        if len(remarked) == 1:
            meanings.append(before[:-1] + after)
        if len(remarked) == 1 or _MORE.search(clause.remark):
            meanings.append(before + before[-1:] + after)
        if any(_solves(board, moves) for moves in meanings):
            raise clause.unreadable(f"{quoted(clause.remark.strip())} may change the move")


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

"""A solution as a replay: the board after each move, and what the moves achieve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from dozen_solver.board import COLUMNS, Board, Move
from dozen_solver.errors import InputError
from dozen_solver.explanation import explain, positions_of
from dozen_solver.notation.display import board_html
from solver_common.views.replay import Passage, Replay, Step
from solver_common.views.saving import FileName, save_replay
from solver_common.words import brief

from .boards import board_drawing, board_words

if TYPE_CHECKING:
    from dozen_solver.solution import Solution

RULES = (
    "Make every cell 12. A move adds, subtracts, multiplies or divides by one digit, in all five "
    "cells of a column (A to E) or of a row (F to J). Every cell must stay a whole number from "
    "1 to 99."
)
STAGES = {
    "shrink": "Make a row of big numbers divisible, through the columns, and divide it.",
    "match": "Bring the rows into step, so that any two differ by the same amount all along: make "
    "a row twice a model row, give or take an even number, and halve it.",
    "level": "The rows are in step, so add and subtract until they are equal, and then all 12.",
}
"""What each stage of the pencil method does."""
_ORDERS = {
    "+": "Add {digit} to {line}.",
    "-": "Subtract {digit} from {line}.",
    "*": "Multiply {line} by {digit}.",
    "/": "Divide {line} by {digit}.",
}


def save_solution(solution: Solution, path: FileName) -> None:
    """Write a picture of every move as .svg or .png, or a page that replays them as .html."""
    if not hasattr(solution, "proof"):  # a Solution calls this module, so it is not imported here
        raise InputError(f"expected a Solution, as solve gives, not {brief(solution)}")
    save_replay(lambda: replay_of(solution), solution.length or 0, path, InputError)


def save_game(
    board: Board,
    moves: Sequence[Move],
    notes: Sequence[str],
    summary: Sequence[str],
    path: FileName,
) -> None:
    """The same for any legal moves. ``notes`` has a remark on each, which may be empty."""
    passages = (Passage([s], note) for s, note in zip(_steps(board, moves), notes, strict=True))
    save_replay(lambda: _replay(board, summary, list(passages)), len(moves), path, InputError)


def notebook_output(solution: Solution) -> str:
    moves = " ".join(map(str, solution.moves or ()))
    fallback = f"<p>{escape(str(solution))}</p>{board_html(solution.board)}<p>{moves}</p>"
    return replay_of(solution).notebook_output(fallback)


def replay_of(solution: Solution) -> Replay:
    marked = solution.proof.rows + solution.proof.columns if solution.proof else ""
    return _replay(solution.board, [str(solution)], list(_passages(solution)), marked)


def _replay(
    board: Board, summary: Sequence[str], passages: Sequence[Passage], marked: str = ""
) -> Replay:
    scene = board_drawing(board, marked=marked)
    start = Step("Start", "Make every cell 12.", scene, board_words(board))
    return Replay(
        "Dozen", summary, [RULES], noun="Move", seconds=1.2, start=start, passages=passages
    )


def _passages(solution: Solution) -> Iterator[Passage]:
    """The moves in groups, under the stages of the pencil method if that found them."""
    board, moves = solution.board, solution.moves or ()
    stages = [str(reason.stage) for reason in solution.reasons or ()] or [""] * len(moves)
    for stage, pairs in groupby(zip(stages, moves, strict=True), key=lambda pair: pair[0]):
        part = [move for _, move in pairs]
        steps = _steps(board, part)
        if stage in STAGES:
            name = stage.capitalize()
            yield Passage([], STAGES[stage], heading=name)
            steps = [step._replace(caption=f"{name} stage. {step.caption}") for step in steps]
        for first, group, text in explain(board, part).groups:
            yield Passage(steps[first - 1 : first - 1 + len(group)], text)
        board = board.after(part)


def _steps(board: Board, moves: Sequence[Move]) -> list[Step]:
    return list(map(_step, moves, positions_of(board, moves)[1:]))


def _step(move: Move, after: Board) -> Step:
    line = f"column {move.line}" if move.line in COLUMNS else f"row {move.line}"
    caption = _ORDERS[move.op].format(digit=move.digit, line=line)
    if after.is_solved:
        caption += " Solved: every cell is 12."
    return Step(str(move), caption, board_drawing(after, move), board_words(after))

"""A solution as a replay: the board after each move, and what the moves achieve."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from dozen_solver.board import COLUMNS, Board, Move
from dozen_solver.errors import InputError
from dozen_solver.explanation import explain
from dozen_solver.notation.display import board_html, positions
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


def notebook_output(solution: Solution) -> str:
    moves = " ".join(map(str, solution.moves or ()))
    fallback = f"<p>{escape(str(solution))}</p>{board_html(solution.board)}<p>{moves}</p>"
    return replay_of(solution).notebook_output(fallback)


def replay_of(solution: Solution) -> Replay:
    board, proof = solution.board, solution.proof
    scene = board_drawing(board, marked=proof.rows + proof.columns if proof else "")
    return Replay(
        title="Dozen",
        summary=[str(solution)],
        rules=[RULES],
        noun="Move",
        seconds=1.2,
        start=Step("Start", "Make every cell 12.", scene, board_words(board)),
        passages=list(_passages(solution)),
    )


def _passages(solution: Solution) -> Iterator[Passage]:
    board, moves = solution.board, solution.moves or ()
    steps = [_step(move, after) for _, move, after in positions(board, moves)]
    for at, (stage, _) in enumerate(solution.reasons or ()):
        steps[at] = steps[at]._replace(caption=f"{stage.capitalize()} stage. {steps[at].caption}")
    for first, group, text in explain(board, moves).groups:
        yield Passage(steps[first - 1 : first - 1 + len(group)], text)


def _step(move: Move, after: Board) -> Step:
    line = f"column {move.line}" if move.line in COLUMNS else f"row {move.line}"
    caption = _ORDERS[move.op].format(digit=move.digit, line=line)
    if after.is_solved:
        caption += " Solved: every cell is 12."
    return Step(str(move), caption, board_drawing(after, move), board_words(after))

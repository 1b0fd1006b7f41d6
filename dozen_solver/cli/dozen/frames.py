"""What ``play`` shows: a frame of at most 80 by 24, as styled lines."""

import functools
import re
from collections.abc import Iterator

from dozen_solver.board import CELLS_OF, TARGET, Board, Move
from dozen_solver.cli.console import wrapped
from dozen_solver.cli.screen import Frame, Line, unstyled
from dozen_solver.explanation import explain
from dozen_solver.game.coach import Coach
from dozen_solver.game.sitting import Sitting
from dozen_solver.notation.display import grid
from dozen_solver.solution import Solution
from solver_common.words import counted

_OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply by", "/": "divide by"}
_KEYS = [
    "Line A-J, operation, digit. Add: A + =  Subtract: S -  Multiply: M * .",
    "Divide: D /  A further digit repeats.",
    "Backspace undo  ? hint  P pencil hint  W save  Q menu",
]
_MOVES_SHOWN, _SLIPS_SHOWN = 7, 6


def frame(sitting: Sitting, coach: Coach, patient: bool = False) -> Frame:
    """The lines of the screen, of which the last is the prompt.

    A transcript cannot be amended, so it is ``patient``: it waits for the coach's answers.
    """
    if sitting.mode == "playing":
        coach.drop("review")
    if patient:
        frame(sitting, coach)  # puts the questions
        coach.wait()
    return [
        [("DOZEN", "bold"), "  Make every cell 12."],
        [],
        *_board(sitting),
        [],
        [_score(sitting, coach)],
        [(sitting.message, "yellow")],
        *([text] for text in _foot(sitting, coach)),
    ]


def without_keys(lines: Frame) -> Frame:
    """What is worth leaving on the terminal: neither the prompt nor the list of keys."""
    kept = [line for line in lines[:-1] if unstyled(line) not in _KEYS]
    while kept and not unstyled(kept[-1]):
        kept.pop()
    return kept


def _board(sitting: Sitting) -> Iterator[Line]:
    """The grid, with its twelves in green and the line chosen or last moved in brackets."""
    game, marked = sitting.shown, sitting.line
    if not marked and game.moves and sitting.mode != "playing":
        marked = game.moves[-1].line
    for row in grid(game.board, CELLS_OF.get(marked, ())):
        pieces = re.split(r"(\d+)", f"  {row}".rstrip())
        yield [(piece, "bold green") if piece == str(TARGET) else piece for piece in pieces]


def _score(sitting: Sitting, coach: Coach) -> str:
    game = sitting.shown
    par = coach.par(game.start)
    text = f"Moves: {len(game.moves)}   Par: "
    text += "..." if par is None else str(par.length or "unknown")
    if par and par.optimal:
        text += " (proved)"
    text += f"   Hints: {game.hints}"
    if game.moves:
        text += "   Last: " + " ".join(map(str, game.moves[-_MOVES_SHOWN:]))
    return text


def _foot(sitting: Sitting, coach: Coach) -> list[str]:
    """The keys while playing, the place in a history, or else the review and the menu."""
    game = sitting.shown
    if sitting.mode == "playing":
        return [*_hint(sitting, coach), *_KEYS, "", _prompt(sitting)]
    if sitting.mode == "history":
        place = f"History, {len(game.moves)} of {len(sitting.game.moves)}."
        return [f"{place} Enter for the next move, Q for the menu: "]
    lines: list[str] = []
    if game.moves:
        review = coach.review(game)
        lines += review.lines(_SLIPS_SHOWN) if review else ["Reviewing the game..."]
        if review and review.lost and coach.has_used_pencil:
            lines.append(
                "The pencil method is longer than the solver's, so its moves lose ground too."
            )
    back = "" if game.board.is_solved else ", Esc back to this game"
    return [*lines, "", f"C(ontinue with a new board, H(istory, R(eplay, Q(uit{back}: "]


def _hint(sitting: Sitting, coach: Coach) -> list[str]:
    """The move to play, and under it the reason."""
    if sitting.hint is None:
        return [""]
    if sitting.hint == "pencil":
        sentences = _pencil_hint(coach.pencil_hint(sitting.game.board))
    else:
        sentences = _solver_hint(coach.hint(sitting.game.board))
    return [*(line for text in sentences for line in wrapped(text).splitlines()), ""]


def _solver_hint(plan: Solution | None) -> list[str]:
    if plan is None:
        return ["Hint: thinking..."]
    if not plan.moves:
        return ["Hint: the solver found no way on from here."]
    known = "proved shortest" if plan.optimal else "the best found"
    return [
        f"Hint: {plan.moves[0]}, to finish in {counted(len(plan.moves), 'move')} ({known}).",
        f"Why: {_first_group(plan.board, plan.moves)}",
    ]


def _pencil_hint(plan: Solution) -> list[str]:
    if not plan.moves or not plan.reasons:
        return ["Pencil hint: the method is stuck here. Press ? to ask the solver."]
    stage, purpose = plan.reasons[0]
    return [
        f"Pencil hint: {plan.moves[0]} {purpose}.",
        f"This is the {stage} stage. The method finishes in {counted(len(plan.moves), 'move')}.",
    ]


@functools.lru_cache(1)  # a frame is made twenty times a second
def _first_group(board: Board, moves: tuple[Move, ...]) -> str:
    return explain(board, moves).groups[0].text


def _prompt(sitting: Sitting) -> str:
    if sitting.repeating:
        return f"Line (A-J), or a digit for {sitting.line}{sitting.op} again: "
    if not sitting.line:
        return "Line (A-J): "
    name = f"{'Column' if sitting.line < 'F' else 'Row'} {sitting.line}"
    return f"{name}, {_OPERATIONS[sitting.op]} (1-9): " if sitting.op else f"{name}, operation: "

"""What ``play`` shows: a frame of at most 80 by 24, as styled lines."""

import re
from collections.abc import Iterator

from dozen_solver.analysis.mistakes import first_aim
from dozen_solver.board import CELLS_OF, TARGET
from dozen_solver.cli.console import wrapped
from dozen_solver.cli.screen import Frame, Line
from dozen_solver.game.sitting import Sitting
from dozen_solver.notation.display import grid
from dozen_solver.solution import Solution
from solver_common.words import counted

_OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply by", "/": "divide by"}
_RULES = "A move changes a whole line. Cells must stay whole numbers from 1 to 99."
_LEARN = "Press M to see each mistake and the better move, and to play on from it."
_KEYS = [
    "A move is a line, an operation and a digit, such as F+2, with no Enter.",
    "Add: + A =   Subtract: - S   Multiply: * M .   Divide: / D",
    "Backspace or U undo   > redo   ? hint   P pencil hint   W save   Q review, quit",
]
_MOVES_SHOWN = 7


def frame(sitting: Sitting, patient: bool = False) -> Frame:
    """The lines of the screen, of which the last is the prompt.

    A transcript cannot be amended, so it is ``patient``: it waits for the coach's answers.
    """
    game = sitting.game
    deal = f"   --level {game.level} --seed {game.seed}" if game.level else ""
    if sitting.mode == "playing":
        sitting.coach.drop("review")
    if patient:
        frame(sitting)  # puts the questions
        sitting.coach.wait()
    return [
        [("DOZEN", "bold"), "  Make every cell 12.", (deal, "dim")],
        [(_RULES, "dim")],
        [],
        *_board(sitting),
        [],
        [_score(sitting)],
        [(sitting.message, "yellow")],
        *([line] for text in _foot(sitting) for line in wrapped(text).split("\n")),
        [_prompt(sitting)],
    ]


def _board(sitting: Sitting) -> Iterator[Line]:
    """The grid, with its twelves in green and the line chosen or last moved in brackets."""
    game, marked = sitting.shown, sitting.line
    if not marked and game.moves and sitting.mode != "playing":
        marked = game.moves[-1].line
    for row in grid(game.board, CELLS_OF.get(marked, ())):
        pieces = re.split(r"(\d+)", f"  {row}".rstrip())
        yield [(piece, "bold green") if piece == str(TARGET) else piece for piece in pieces]


def _score(sitting: Sitting) -> str:
    game = sitting.shown
    par = sitting.coach.par(game.start)
    text = f"Moves: {len(game.moves)}   Par: "
    text += "..." if par is None else str(par.length or "unknown")
    if par and par.optimal:
        text += " (proved)"
    text += f"   Hints: {game.hints}"
    if game.moves:
        text += "   Last: " + " ".join(map(str, game.moves[-_MOVES_SHOWN:]))
    return text


def _foot(sitting: Sitting) -> list[str]:
    """Paragraphs: a hint and the keys while playing, and otherwise the review."""
    game, coach = sitting.game, sitting.coach
    if sitting.mode == "playing":
        hint = _solver_hint(coach.hint(game.board)) if sitting.hint == "solver" else []
        if sitting.hint == "pencil":
            hint = f"Pencil hint: {coach.pencil_hint(game.board)}".splitlines()
        return [*hint, "", *_KEYS, ""]
    if not game.moves:
        return []
    if (review := coach.review(game)) is None:
        return ["Reviewing the game...", ""]
    if sitting.mode == "history":
        coming = review.turns[len(sitting.shown.moves) :][:1]
        return [*(f"From here: {turn.note}" for turn in coming if turn.lost), ""]
    return [*review.summary.splitlines(), *([_LEARN] if review.lost else []), ""]


def _solver_hint(plan: Solution | None) -> list[str]:
    if plan is None:
        return ["Hint: thinking..."]
    if not plan.moves:
        return ["Hint: the solver found no way on from here."]
    known = "proved shortest" if plan.optimal else "the best found"
    return [
        f"Hint: {plan.moves[0]}, to finish in {counted(len(plan.moves), 'move')} ({known}).",
        f"Why: {first_aim(plan.board, plan.moves)}",
    ]


def _prompt(sitting: Sitting) -> str:
    if sitting.mode == "history":
        place = f"History, {len(sitting.shown.moves)} of {len(sitting.game.moves)}."
        return f"{place} Arrows step, M next mistake, P play on from here, Q menu: "
    if sitting.mode != "playing":
        back = "" if sitting.game.board.is_solved else ", Esc back"
        return f"M mistakes, H history, C new board, R replay this board, Q quit{back}: "
    if sitting.repeating:
        return f"Line (A-J), or a digit for {sitting.line}{sitting.op} again: "
    if not sitting.line:
        return "Line (A-J): "
    name = f"{'Column' if sitting.line < 'F' else 'Row'} {sitting.line}"
    return f"{name}, {_OPERATIONS[sitting.op]} (1-9): " if sitting.op else f"{name}, operation: "

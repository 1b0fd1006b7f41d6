"""What ``play`` shows: a frame of at most 80 by 24, redrawn on a terminal or else printed."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from dozen_solver.board import TARGET
from dozen_solver.game.coach import Coach
from dozen_solver.game.sitting import Sitting
from dozen_solver.notation.display import grid
from solver_common.words import counted

_OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply by", "/": "divide by"}
_KEYS = [
    "Line A-J, operation, digit. Add: A + =  Subtract: S -  Multiply: M * .",
    "Divide: D /  A further digit repeats.  Backspace undo  ? hint  W save  Q menu",
]
_MOVES_SHOWN, _SLIPS_SHOWN = 10, 6


def frame(sitting: Sitting, coach: Coach, hinting: bool) -> list[str]:
    """The lines of the screen. The last is the prompt."""
    game, playing = sitting.shown, sitting.mode == "playing"
    last = game.moves[-1] if game.moves else None
    rows = grid(game.board, sitting.line or (last.line if last and not playing else None))
    rows = [
        re.sub(rf"\b{TARGET}\b", click.style(str(TARGET), fg="green", bold=True), r) for r in rows
    ]
    par = coach.par(game.start)
    par_text = "..." if par is None else f"{par.length or 'unknown'}{' (proved)' * par.optimal}"
    recent = " ".join(map(str, game.moves[-_MOVES_SHOWN:]))
    lines = [
        f"{click.style('DOZEN', bold=True)}  Make every cell 12.",
        "",
        *(f"  {row}".rstrip() for row in rows),
        "",
        f"Moves: {len(game.moves)}   Par: {par_text}{'   Last: ' * bool(recent)}{recent}",
        click.style(sitting.message, fg="yellow") if sitting.message else "",
    ]
    if playing:
        return [*lines, _hint(sitting, coach) if hinting else "", *_KEYS, "", _prompt(sitting)]
    if sitting.mode == "history":
        place = f"History, {len(game.moves)} of {len(sitting.game.moves)}."
        return [*lines, f"{place} Enter for the next move, Q for the menu: "]
    if game.moves:
        review = coach.review(game)
        lines += review.lines(_SLIPS_SHOWN) if review else ["Reviewing the game..."]
    back = "" if game.board.is_solved else ", Esc back to this game"
    return [*lines, "", f"C(ontinue with a new board, H(istory, R(eplay, Q(uit{back}: "]


def _hint(sitting: Sitting, coach: Coach) -> str:
    plan = coach.hint(sitting.game.board)
    if plan is None:
        return "Hint: thinking..."
    if not plan.moves:
        return "Hint: the solver found no way on from here."
    known = "proved shortest" if plan.optimal else "the best found"
    return f"Hint: {plan.moves[0]}, to finish in {counted(len(plan.moves), 'move')} ({known})."


def _prompt(sitting: Sitting) -> str:
    if sitting.repeating:
        return f"Line (A-J), or a digit for {sitting.line}{sitting.op} again: "
    if not sitting.line:
        return "Line (A-J): "
    name = f"{'Column' if sitting.line < 'F' else 'Row'} {sitting.line}"
    return f"{name}, {_OPERATIONS[sitting.op]} (1-9): " if sitting.op else f"{name}, operation: "


@contextmanager
def display(live: bool) -> Iterator[Callable[[list[str]], None]]:
    """Yields the function that shows a frame. A live screen leaves its last frame behind."""
    last: list[str] = []
    colour = False if os.environ.get("NO_COLOR") else None

    def show(lines: list[str]) -> None:
        if live and lines != last:
            text = "\x1b[K\n".join(map(click.unstyle, lines) if colour is False else lines)
            click.echo(f"\x1b[H{text}\x1b[J", nl=False)
        elif lines[:-1] != last[:-1]:
            click.echo("\n".join(lines) + "\n", color=colour)
        last[:] = lines

    if live:
        click.echo("\x1b[?1049h", nl=False)
    try:
        yield show
    finally:
        if live:
            click.echo("\x1b[?1049l", nl=False)
            kept = [line for line in last[:-1] if line not in _KEYS]
            click.echo("\n".join(kept).rstrip(), color=colour)


def can_redraw() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"

"""``play``: the loop that feeds keys to a game, draws it and saves it."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path

import click

from dozen_solver.cli.commands import command
from dozen_solver.cli.console import is_terminal, say, wrapped
from dozen_solver.cli.exits import DONE, NO
from dozen_solver.cli.keys import Keyboard, keyboard
from dozen_solver.cli.screen import Frame, full_screen, print_frame
from dozen_solver.errors import InputError
from dozen_solver.game.coach import Coach
from dozen_solver.game.levels import FULL_DEAL, boards_of_level
from dozen_solver.game.saves import USUAL_NAME, SaveFile, load
from dozen_solver.game.sitting import Sitting
from dozen_solver.game.state import Game
from dozen_solver.solver import solve

from .frames import frame, without_keys
from .options import example_option
from .searching import start_solver
from .sources import one_board

_FILE = click.Path(dir_okay=False, path_type=Path)


@command(
    examples=[
        "dozen-solve play",
        "dozen-solve play --level 1",
        "dozen-solve play --example --save game.json",
        "dozen-solve play --resume game.json",
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE]")
@example_option
@click.option(
    "--level",
    type=click.IntRange(1, FULL_DEAL),
    default=FULL_DEAL,
    show_default=True,
    help=f"From 1, a board of two moves, to {FULL_DEAL}, a full deal.",
)
@click.option("--seed", type=int, help="Names the deals.  [default: a random one]")
@click.option("--save", type=_FILE, help="Keep the game in this new file, move by move.")
@click.option("--resume", type=_FILE, help="Go on with a saved game, and keep saving it.")
def play(
    source: tuple[str, ...],
    example: bool,
    level: int,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
) -> int:
    """Play Dozen with single keys: a line, an operation, a digit.

    The operations are A S M D, or = - . / as in 12.com, or + and *. A further digit repeats the
    operation. Backspace takes a move back, ? gives a hint, P gives a hint by the pencil method,
    W saves and Q opens the menu.
    """
    if bool(source) + example + bool(resume) > 1:
        raise InputError("give one of a board, --example and --resume")
    if source == ("-",):
        raise InputError("standard input carries the keys: give the board as text or as a file")
    if save and resume and save.resolve() == resume.resolve():
        save = None
    if save and save.exists():
        raise InputError(f"{save} exists: go on with it by --resume, or choose another name")
    seed = secrets.randbits(32) if seed is None else seed
    deals = boards_of_level(level, seed)
    game = load(resume) if resume else None
    file = SaveFile(resume, game) if resume else None
    if source or example:
        game = Game.new(one_board(source or ["example"]))
    with keyboard() as keys, closing(Coach()) as coach:
        start_solver(abrupt=False)
        game = game or Game.new(next(deals))
        if (verdict := solve(game.start, width=64, method="beam")).proof:
            say(wrapped(str(verdict)))
            return NO
        if save:
            file = SaveFile(save)
            file.write(game)
        _sit(Sitting(game, deals), keys, coach, file)
    return DONE


def _sit(sitting: Sitting, keys: Keyboard, coach: Coach, file: SaveFile | None) -> None:
    live = keys.interactive and is_terminal(sys.stdout)
    with full_screen(keep=without_keys) if live else nullcontext(_transcript()) as show:
        while sitting.mode != "ended":
            if sitting.mode == "playing":
                coach.drop("review")
            lines = frame(sitting, coach)
            if not live:  # a transcript cannot be amended, so it waits for the coach
                coach.wait()
                lines = frame(sitting, coach)
            show(lines)
            try:
                key = keys.read(timeout=0.05 if live else None)
            except EOFError:
                return
            before = sitting.game
            request = sitting.press(key) if key else None
            if request == "save":
                file = file or SaveFile(USUAL_NAME)
                _save(sitting, file, asked=True)
            elif file and request == "new game":
                file.leave()
            elif file and sitting.game != before:
                _save(sitting, file, asked=False)


def _save(sitting: Sitting, file: SaveFile, asked: bool) -> None:
    """Say where the game is if the player asked to save it, or if it has gone to another file."""
    before = file.path
    try:
        file.write(sitting.game)
    except OSError as error:
        news = f"Not saved: {error.strerror}."
    else:
        if not asked and file.path == before:
            return
        news = f"Saved. To go on later: dozen-solve play --resume {file.path}"
    sitting.message = f"{sitting.message} {news}".lstrip()


def _transcript() -> Callable[[Frame], None]:
    """A function that prints a frame, unless only its prompt has changed."""
    last: Frame = []

    def show(lines: Frame) -> None:
        nonlocal last
        if lines[:-1] != last[:-1]:
            print_frame(lines)
        last = lines

    return show

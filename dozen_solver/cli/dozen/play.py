"""``play``: the loop that feeds keys to a game, draws it and saves it."""

from __future__ import annotations

import itertools
import secrets
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path

import click

from dozen_solver.analysis.selection import solvable_only
from dozen_solver.cli.commands import command
from dozen_solver.cli.console import is_terminal, say, wrapped
from dozen_solver.cli.exits import DONE, NO
from dozen_solver.cli.keys import Keyboard, keyboard
from dozen_solver.cli.screen import Frame, full_screen, print_frame
from dozen_solver.deals import deal_stream
from dozen_solver.errors import InputError
from dozen_solver.game.coach import Coach
from dozen_solver.game.sitting import Game, Sitting
from dozen_solver.solver import solve
from solver_common.files import write_atomically

from .frames import frame, without_keys
from .options import example_option
from .searching import start_solver
from .sources import file_text, one_board

_FILE = click.Path(dir_okay=False, path_type=Path)


@command(
    examples=[
        "dozen-solve play",
        "dozen-solve play --example --save game.json",
        "dozen-solve play --resume game.json",
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE]")
@example_option
@click.option("--seed", type=int, help="Names the deals.  [default: a random one]")
@click.option("--save", type=_FILE, help="Keep the game in this new file, move by move.")
@click.option("--resume", type=_FILE, help="Go on with a saved game, and keep saving it.")
def play(
    source: tuple[str, ...], example: bool, seed: int | None, save: Path | None, resume: Path | None
) -> int:
    """Play Dozen with single keys: a line, an operation, a digit.

    The operations are A S M D, or = - . / as in 12.com, or + and *. A further digit repeats the
    operation. Backspace takes a move back, ? gives a hint, W saves and Q opens the menu.
    """
    if bool(source) + example + bool(resume) > 1:
        raise InputError("give one of a board, --example and --resume")
    if source == ("-",):
        raise InputError("standard input carries the keys: give the board as text or as a file")
    if save and save.exists() and not (resume and resume.exists() and save.samefile(resume)):
        raise InputError(f"{save} exists: go on with it by --resume, or choose another name")
    seed = secrets.randbits(32) if seed is None else seed
    deals = solvable_only(deal_stream(seed=seed, kind="classic"))
    game = _resumed(resume) if resume else None
    if source or example:
        game = Game.new(one_board(source or ["example"]))
    with keyboard() as keys, closing(Coach()) as coach:
        start_solver(abrupt=False)
        game = game or Game.new(next(deals))
        if (verdict := solve(game.start, width=64, method="beam")).proof:
            say(wrapped(str(verdict)))
            return NO
        if save:
            write_atomically(save, game.to_json().encode())
        _sit(Sitting(game, deals), keys, coach, save or resume)
    return DONE


def _resumed(path: Path) -> Game:
    try:
        return Game.from_json(file_text(str(path)))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _sit(sitting: Sitting, keys: Keyboard, coach: Coach, path: Path | None) -> None:
    live = keys.interactive and is_terminal(sys.stdout)
    hinted, saved = None, sitting.game
    with full_screen(keep=without_keys) if live else nullcontext(_transcript()) as show:
        while sitting.mode != "ended":
            if sitting.mode == "playing":
                coach.drop("review")
            lines = frame(sitting, coach, hinted is sitting.game)
            if not live:  # a transcript cannot be amended, so it waits for the coach
                coach.wait()
                lines = frame(sitting, coach, hinted is sitting.game)
            show(lines)
            try:
                key = keys.read(timeout=0.05 if live else None)
            except EOFError:
                return
            request = sitting.press(key) if key else None
            if request == "hint":
                hinted = sitting.game
            elif request == "save" or (path and sitting.game is not saved):
                path, saved = path or _unused_name(), sitting.game
                try:
                    write_atomically(path, saved.to_json().encode())
                except OSError as error:
                    sitting.message = f"Not saved: {error.strerror}."
                else:
                    if request:
                        sitting.message = f"Saved. To go on later: dozen-solve play --resume {path}"


def _transcript() -> Callable[[Frame], None]:
    """A function that prints a frame, unless only its prompt has changed."""
    last: Frame = []

    def show(lines: Frame) -> None:
        nonlocal last
        if lines[:-1] != last[:-1]:
            print_frame(lines)
        last = lines

    return show


def _unused_name() -> Path:
    names = (Path(f"dozen-game-{number}.json") for number in itertools.count(1))
    return next(name for name in names if not name.exists())

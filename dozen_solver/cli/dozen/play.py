"""``play``: the loop that feeds keys to a game and draws it."""

import itertools
import secrets
from contextlib import closing
from pathlib import Path

import click

from dozen_solver.cli.commands import command, page_option
from dozen_solver.cli.console import say, wrapped
from dozen_solver.cli.exits import DONE, NO
from dozen_solver.cli.keys import keyboard
from dozen_solver.cli.screen import game_screen, is_live
from dozen_solver.errors import InputError
from dozen_solver.game.coach import PLAN_WIDTH
from dozen_solver.game.saves import SaveFile, load
from dozen_solver.game.sitting import Sitting
from dozen_solver.game.state import FULL_DEAL, SEEDS, Game
from dozen_solver.solver import is_solvable, solve
from solver_common.views.saving import format_of
from solver_common.words import whole_number

from .frames import frame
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
        "dozen-solve play --level 3 -o game.html",
    ]
)
@click.argument("source", nargs=-1, metavar="[BOARD | FILE]")
@example_option
@click.option(
    "--level",
    type=click.IntRange(1, FULL_DEAL),
    default=FULL_DEAL,
    help=f"From 1, a board of two moves, to {FULL_DEAL}, a full deal (the default).",
)
@click.option("--seed", type=int, help="Names the first deal.  [default: a random one]")
@click.option("--save", type=_FILE, help="Keep the game in this new file, move by move.")
@click.option("--resume", type=_FILE, help="Go on with a saved game, and keep saving it.")
@page_option
def play(
    source: tuple[str, ...],
    example: bool,
    level: int,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
    out: Path | None,
) -> int:
    """Play Dozen with single keys: a line, an operation, a digit.

    The operations are A S M D, or = - . / as in 12.com, or + and *. A further digit repeats the
    operation. Backspace takes a move back and > plays it again, ? gives a hint, P gives a hint by
    the pencil method, W saves, and Q opens the review and the menu.
    """
    if bool(source) + example + bool(resume) > 1:
        raise InputError("give one of a board, --example and --resume")
    if out and save:
        raise InputError("a page keeps its game in its address, so --save does not go with --out")
    if source == ("-",) and not out:
        raise InputError("standard input carries the keys: give the board as text or as a file")
    if save and resume and save.resolve() == resume.resolve():
        save = None
    if save and save.exists():
        raise InputError(f"{save} exists: go on with it by --resume, or choose another name")
    seed = secrets.randbelow(10**6) if seed is None else seed
    whole_number("seed", seed, 0, SEEDS - 1, InputError)
    game = load(resume) if resume else None
    file = SaveFile(resume, game) if resume else None
    if source or example:
        game = Game.new(one_board(source or ["example"]))
    deals = (Game.dealt(level, each % SEEDS) for each in itertools.count(seed))
    if out:
        return _write_page(game or next(deals), out)
    with keyboard() as keys:
        start_solver(abrupt=False)
        game = game or next(deals)
        if is_solvable(game.start) is False:
            say(wrapped(str(solve(game.start))))
            return NO
        if save:
            file = SaveFile(save)
            file.write(game)
        sitting = Sitting(game, deals, file)
        with closing(sitting.coach), game_screen() as show:
            while sitting.mode != "ended":
                show(frame(sitting, patient=not is_live()))
                if (key := next(keys, None)) is None:
                    break
                sitting.press(key)
    return DONE


def _write_page(game: Game, out: Path) -> int:
    from dozen_solver.browser.page import save_page

    format_of(out, ["html"], InputError)
    solution = None
    if game.level is None:  # a deal has the same par on every page, so the page finds that
        start_solver(abrupt=False)
        solution = solve(game.start, width=PLAN_WIDTH, threads=1)
        if solution.proof:
            say(wrapped(str(solution)))
            return NO
    save_page(game, out, solution.moves if solution else None)
    say(f"{out}: open it in a browser to play.")
    return DONE

"""``play``: the loop that feeds keys to a game and draws it."""

import shutil
from pathlib import Path

import click

from dozen_solver.cli.commands import page_option
from dozen_solver.cli.console import say
from dozen_solver.cli.exits import DONE
from dozen_solver.cli.keys import keyboard
from dozen_solver.cli.screen import Frame, game_screen, is_live
from river_solver import PuzzleError
from river_solver.game import Game

from .frames import Screen
from .options import FARMER, open_puzzle, open_puzzles, params_option, river_command

SCROLLS = {"up": -1, "down": 1}


@river_command(
    examples=["dozen-solve river play", "dozen-solve river play missionaries -o game.html"]
)
@click.argument("source", metavar="[PUZZLE]", default=FARMER)
@params_option
@page_option
def play(source: str, params: tuple[str, ...], out: Path | None) -> int:
    """Play a puzzle, with hints and undo.

    The farmer is played as in Chris Howard Stone's Cross the River (1984): W, H or C carries the
    wolf, the hen or the corn, and F crosses alone. Keys can be piped in too. With --out, a file
    of several puzzles makes one page of levels.
    """
    if out:
        from river_solver.browser.page import save_page

        save_page(open_puzzles(source, params), out)
        say(f"{out}: open it in a browser to play.")
        return DONE
    if source == "-":
        raise PuzzleError("standard input carries the keys: give the puzzle as a name or a file")
    puzzle = open_puzzle(source, params)
    with keyboard() as keys:  # before solving for par, so that early keys are not echoed
        screen = Screen(game := Game(puzzle))
        with game_screen() as show:
            show(_fitted(screen))
            for key in filter(None, keys):
                screen.top += SCROLLS.get(key, 0)
                if (key in SCROLLS or game.press(key)) and not game.has_quit:
                    show(_fitted(screen))
                if game.won or game.has_quit:
                    break
    return DONE


def _fitted(screen: Screen) -> Frame:
    if not is_live():
        return screen.frame(79, rows=None)
    columns, rows = shutil.get_terminal_size()
    return screen.frame(max(40, min(columns, 100)) - 1, rows - 1)

"""``play``: the loop that feeds keys to a game and draws it."""

from __future__ import annotations

import shutil
import sys
from contextlib import nullcontext

from dozen_solver.cli.console import is_terminal, live_line, unstyled
from dozen_solver.cli.exits import DONE
from dozen_solver.cli.keys import keyboard
from dozen_solver.cli.screen import Frame, full_screen, print_frame
from river_solver.game import Game

from .frames import Screen
from .options import open_puzzle, params_option, puzzle_argument
from .running import river_command


@river_command(examples=["dozen-solve river play", "dozen-solve river play missionaries"])
@puzzle_argument
@params_option
def play(source: str, params: tuple[str, ...]) -> int:
    """Play a puzzle, with hints and undo.

    The farmer is played as in Chris Howard Stone's Cross the River (1984): W, H or C carries the
    wolf, the hen or the corn, and F crosses alone. Keys can be piped in too.
    """
    puzzle = open_puzzle(source, params)
    with keyboard() as keys:  # before solving for par, so that early keys are not echoed
        game = Game(puzzle)
        live_line.erase()  # the search for par may have shown progress
        screen, live = Screen(game), is_terminal(sys.stdout)
        with full_screen() if live else nullcontext(_print_trimmed) as show:
            show(_fitted(screen, live))
            while not game.over:
                key = next(iter(keys), "q")
                if (screen.scroll(key) or game.press(key)) and not game.has_quit:
                    show(_fitted(screen, live))
    return DONE


def _fitted(screen: Screen, live: bool) -> Frame:
    if not live:
        return screen.frame(79, rows=None)
    columns, rows = shutil.get_terminal_size()
    return screen.frame(max(40, min(columns, 100)) - 1, rows - 1)


def _print_trimmed(lines: Frame) -> None:
    print_frame([[unstyled(line).rstrip()] for line in lines])

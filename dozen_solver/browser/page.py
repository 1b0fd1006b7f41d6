"""Writing the page: the board's drawing, the levels and the network's weights."""

import base64
import itertools
from pathlib import Path
from typing import Any

import numpy as np

from dozen_solver.board import HIGHEST, OPPOSITE, Board, Move
from dozen_solver.game.state import DEALT_ROWS, SCRAMBLED_LINES, Game
from dozen_solver.network import weights
from dozen_solver.network.layout import BORDERS
from dozen_solver.network.rectangles import KINDS
from dozen_solver.notation.display import tint
from dozen_solver.notation.moves import OPERATION_KEYS
from dozen_solver.views.boards import SIGNS, playable_board
from dozen_solver.views.solutions import RULES
from solver_common.views.page import contents, paragraphs, write_game
from solver_common.views.saving import FileName

HERE = Path(__file__).parent
LETTERS = dict(zip(OPPOSITE, "asmd", strict=True))
"""A link writes operations as the 1984 game's keys, since an address would escape the signs."""


def save_page(game: Game, path: FileName, solution: tuple[Move, ...] | None = None) -> None:
    """Write a page that opens at this game. ``solution`` is one for its first board.

    Every move can be taken back, so with that there is a hint for all that the player can reach,
    even on a board that is too tight for the page's own search.
    """
    opening = {"board": _digits(game.start), "level": game.level, "seed": game.seed}
    opening |= {"moves": _codes(game.moves) or None, "hints": game.hints}
    levels = {level: {"lines": lines} for level, lines in SCRAMBLED_LINES.items()}
    data = {
        "opening": {key: str(value) for key, value in opening.items() if value is not None},
        "solution": _codes(solution or ()),
        "levels": levels | {level: {"rows": rows} for level, rows in DEALT_ROWS.items()},
        "tints": [tint(value) for value in range(HIGHEST + 1)],
        "signs": SIGNS,
        "letters": LETTERS,
        "operationKeys": OPERATION_KEYS,
        "network": _network(),
    }
    write_game(
        path,
        "Dozen",
        HERE / "dozen.html",
        data,
        contents(HERE / "dozen.js"),
        board=playable_board().element('role="group" aria-label="The board"'),
        rules=paragraphs([RULES]),
        solver=contents(HERE / "rules.js", HERE / "network.js", HERE / "search.js"),
    )


def _digits(board: Board) -> str:
    return "".join(f"{value:02}" for value in board.cells)


def _codes(moves: tuple[Move, ...]) -> str:
    return "_".join(f"{line}{LETTERS[op]}{digit}" for line, op, digit in moves)


def _network() -> dict[str, Any]:
    def packed(*arrays: Any) -> str:
        flat = np.concatenate([array.ravel() for array in arrays])
        return base64.b64encode(flat.astype("<i2").tobytes()).decode()

    phases = weights.read(weights.SHIPPED)
    names = [name for name in phases[0] if "_int8" not in name]
    ends = itertools.accumulate((phases[0][name].size for name in names), initial=0)
    return {
        "shapes": dict(zip(names, itertools.pairwise(ends), strict=True)),
        "phases": [packed(*(phase[name] for name in names)) for phase in phases],
        "kinds": packed(KINDS),
        "borders": BORDERS,
    }

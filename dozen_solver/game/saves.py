"""Saving a sitting's games. A file is only ever replaced by a later state of its own game."""

import itertools
import re
from contextlib import suppress
from pathlib import Path

from dozen_solver.errors import InputError
from solver_common.files import write_atomically
from solver_common.text import read_text

from .state import Game

USUAL_NAME = Path("dozen-game-1.json")


def load(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            return Game.from_json(read_text(file, InputError))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


class SaveFile:
    """Where the game in hand is kept. ``saved`` is the game that the file holds already."""

    def __init__(self, path: Path, saved: Game | None = None) -> None:
        self.path = path
        self._saved = saved

    def leave(self) -> None:
        """Another game has begun, so the next ``write`` takes a new file beside this one."""
        self._saved = None

    def write(self, game: Game) -> None:
        if self._is_ours():
            write_atomically(self.path, game.to_json().encode())
        else:
            self.path = _write_new(self.path, game.to_json().encode())
        self._saved = game

    def _is_ours(self) -> bool:
        """Not if something else has written to it, such as a second sitting at the same game."""
        with suppress(InputError):
            return bool(self._saved) and self.path.is_file() and load(self.path) == self._saved
        return False


def _write_new(wanted: Path, data: bytes) -> Path:
    """Write ``game.json``, or if that is taken ``game-2.json``, and so on. Returns the file."""
    stem = re.sub(r"-[0-9]{1,3}$", "", wanted.stem)
    numbered = (wanted.with_name(f"{stem}-{n}{wanted.suffix}") for n in itertools.count(2))
    for path in itertools.chain([wanted], numbered):
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # of two programs that try at once, one succeeds
            break
    try:
        write_atomically(path, data)
    except BaseException:
        path.unlink()
        raise
    return path

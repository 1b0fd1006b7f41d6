"""Opening and reading users' files, within a limit of size."""

from __future__ import annotations

from pathlib import Path
from typing import BinaryIO

from river_solver.errors import PuzzleError
from solver_common.text import decode

MOST_BYTES = 8 << 20  # of a puzzle file, a plan, or one line of JSON Lines
DOS_END_OF_FILE = "\x1a"


def open_bytes(path: Path) -> BinaryIO:
    try:
        return path.expanduser().open("rb")
    except (OSError, ValueError, RuntimeError) as error:
        raise PuzzleError(f"cannot read it: {getattr(error, 'strerror', error)}") from None


def read_text(source: Path | BinaryIO, most: int = MOST_BYTES) -> str:
    if isinstance(source, Path):
        with open_bytes(source) as file:
            return read_text(file, most)
    data = source.read(most + 1)
    if len(data) > most:
        raise PuzzleError(f"it is larger than the limit of {most >> 20} MB")
    text = decode(data, PuzzleError)
    if "\0" in text:
        raise PuzzleError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip(DOS_END_OF_FILE)

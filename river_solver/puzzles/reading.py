"""Opening and reading users' files, within a limit of size."""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from river_solver.errors import PuzzleError
from solver_common.text import decode

MOST_BYTES = 8 << 20
DOS_END_OF_FILE = "\x1a"


def read_text(source: Path | BinaryIO, most: int = MOST_BYTES) -> str:
    try:
        opened = source.expanduser().open("rb") if isinstance(source, Path) else nullcontext(source)
        with opened as file:
            data = file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise PuzzleError(f"cannot read it: {getattr(error, 'strerror', error)}") from None
    if len(data) > most:
        raise PuzzleError(f"it is larger than the limit of {most >> 20} MB")
    text = decode(data, PuzzleError)
    if "\0" in text:
        raise PuzzleError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip(DOS_END_OF_FILE)

"""The one place where bytes become text, however they were saved."""

from __future__ import annotations

import codecs
from pathlib import Path
from typing import BinaryIO

from river_solver.errors import PuzzleError

MOST_BYTES = 8 << 20  # of a puzzle file, a plan, or one line of JSON Lines

MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def encoding_of(head: bytes) -> str:
    """The Unicode encoding that a file's first bytes suggest."""
    for mark, encoding in MARKS:
        if head.startswith(mark):
            return encoding
    if head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8-sig"


def decode(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    if "\0" in text:
        raise PuzzleError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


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
    return decode(data)

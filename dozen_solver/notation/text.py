"""Users' files as lines of text, whatever their encoding and line ends."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from dozen_solver.errors import InputError
from solver_common.text import decode, decode_stream

LONGEST_LINE = 4_000_000
LARGEST_HELD_FILE = 16 << 20
"""Bytes. A larger file is read as a pipe is, a line at a time."""

_ENDLESS_LINE = 64 * LONGEST_LINE
NOT_TEXT = "this is not text; save it as plain text or CSV"


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, so that a pipe can be answered board by board."""
    if stream.seekable() and _is_worth_holding(stream):
        return _lines(io.StringIO(decode(stream.read()), newline=None))
    return _lines(decode_stream(stream))


def _is_worth_holding(file: BinaryIO) -> bool:
    """Only a whole file can be decoded as Windows-1252, and plain ASCII has no need to be."""
    start, size, is_ascii = file.tell(), 0, True
    while size <= LARGEST_HELD_FILE and (block := file.read(io.DEFAULT_BUFFER_SIZE)):
        size += len(block)
        is_ascii = is_ascii and block.isascii()
    file.seek(start)
    return size <= LARGEST_HELD_FILE and not is_ascii


def _lines(text: TextIO) -> Iterator[str]:
    """A line over the limit is cut just past it, and its rest is skipped without being held."""
    while line := text.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n")
        length = len(line)
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE) if length > LONGEST_LINE else ""
            length += len(line)
            if length > _ENDLESS_LINE:
                raise InputError(NOT_TEXT)


def read_text(stream: BinaryIO) -> str:
    """All of a file or pipe of moves."""
    data = stream.read(LARGEST_HELD_FILE + 1)
    text = decode(data)
    if "\0" in text:
        raise InputError(NOT_TEXT)
    if len(data) > LARGEST_HELD_FILE or len(text) > LONGEST_LINE:
        raise InputError(f"the limit for a file of moves is {LONGEST_LINE:,} characters")
    return "\n".join(split_lines(text))


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def quoted(text: str) -> str:
    """A piece of input for a message: short, and with no control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")

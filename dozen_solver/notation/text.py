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

_NOT_TEXT = "this is not text; save it as plain text or CSV"


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, so that a pipe can be answered board by board."""
    if stream.seekable():
        start = stream.tell()
        data = stream.read(LARGEST_HELD_FILE + 1)
        if len(data) <= LARGEST_HELD_FILE:
            yield from _checked_lines(io.StringIO(decode(data), newline=None))
            return
        stream.seek(start)
    for number, line in enumerate(_checked_lines(decode_stream(stream)), 1):
        if "\N{REPLACEMENT CHARACTER}" in line:  # a board so damaged could pass for a title
            raise InputError(
                f"line {number}: a character cannot be read; a pipe, or a file over "
                f"{LARGEST_HELD_FILE >> 20} MB, must be UTF-8, UTF-16 or UTF-32"
            )
        yield line


def _checked_lines(text: TextIO) -> Iterator[str]:
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        if "\0" in line:
            raise InputError(f"line {number}: {_NOT_TEXT}")
        if len(line) > LONGEST_LINE:
            raise InputError(f"line {number}: the limit is {LONGEST_LINE:,} characters a line")
        yield line.removesuffix("\n")


def read_text(stream: BinaryIO) -> str:
    """All of a file or pipe of moves."""
    data = stream.read(LARGEST_HELD_FILE + 1)
    text = decode(data)
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    if len(data) > LARGEST_HELD_FILE or len(text) > LONGEST_LINE:
        raise InputError(f"the limit for a file of moves is {LONGEST_LINE:,} characters")
    return "\n".join(split_lines(text))


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def quoted(text: str) -> str:
    """A piece of input for a message: short, and with no control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")

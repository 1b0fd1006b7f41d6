"""Users' files as lines of text, whatever their line ends, and within limits of size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import BinaryIO

from dozen_solver.errors import InputError
from solver_common.text import decode, decode_stream

LONGEST_LINE = 4_000_000
_ENDLESS_LINE = 64 * LONGEST_LINE
NOT_TEXT = "this is not text; save it as plain text or CSV"


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, so that a pipe can be answered board by board.

    A line over the limit is cut just past it, and its rest is skipped without being held.
    """
    text = decode_stream(stream)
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
    data = stream.read(LONGEST_LINE + 1)
    if len(data) > LONGEST_LINE:
        raise InputError(f"the limit for a file of moves is {LONGEST_LINE:,} bytes")
    text = decode(data, InputError)
    if "\0" in text:
        raise InputError(NOT_TEXT)
    return "\n".join(split_lines(text))


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)

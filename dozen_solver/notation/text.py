"""Users' files as lines of text, whatever their encoding and line ends."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from dozen_solver.errors import InputError

LONGEST_LINE = 4_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("dozen_solver.cp1252", _as_windows_text)


def _encoding(head: bytes) -> tuple[str, str]:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name, "replace"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and not min(even, odd):
        return "utf-16-le" if odd else "utf-16-be", "replace"
    return "utf-8-sig", "dozen_solver.cp1252"


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, so that a pipe can be answered board by board."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, *_encoding(buffered.peek(64)[:64]))
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        if "\0" in line:
            raise InputError(f"line {number}: this is not text; save it as plain text or CSV")
        if len(line) > LONGEST_LINE:
            raise InputError(f"line {number}: the limit is {LONGEST_LINE:,} characters a line")
        yield line.removesuffix("\n")


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def quoted(text: str) -> str:
    """A piece of input for a message: short, and with no control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")

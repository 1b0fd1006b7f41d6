"""The one place where bytes become text.

``json.detect_encoding`` tells UTF-8, UTF-16 and UTF-32 apart by their first four bytes, with or
without a byte-order mark. Older encodings are not guessed at: a damaged UTF-8 file is also valid
Windows-1252, and would be misread from its first line to its last.
"""

import io
import json
import re
from typing import BinaryIO, TextIO

BAD_BYTE = "\ufffd"
SAVE_AS_UTF8 = 'save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8")'
NOT_TEXT = "this is not text; save it as plain text or CSV"
MOST_BYTES = 8 << 20


def read_text(stream: BinaryIO, error: type[Exception], most: int = MOST_BYTES) -> str:
    """A whole file, with LF for any line end. Raises `error` unless it is Unicode text."""
    data = stream.read(most + 1)
    if len(data) > most:
        raise error(f"it is larger than the limit of {most >> 20} MB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise error(f"line {line} is not Unicode text; {SAVE_AS_UTF8}") from None
    if "\0" in text:
        raise error(NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")  # DOS's end of file


def decode_stream(stream: BinaryIO) -> TextIO:
    """Text as it arrives. Any line end becomes LF, and a bad byte spoils its own line only.

    Such a byte becomes `BAD_BYTE`, for the reader of that line to refuse.
    """
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")


def records_in(text: str) -> str:
    """The JSON Lines that a sheet carries, on the lines where they stand. Other text is kept."""
    found = re.match(r'(?s)(\s*<!DOCTYPE.*?<script type="application/jsonl"[^>]*>)([^<]*)', text)
    return "\n" * found[1].count("\n") + found[2] if found else text

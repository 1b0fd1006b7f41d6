"""The one place where bytes become text. Libraries choose the encoding.

``json.detect_encoding`` tells UTF-8, UTF-16 and UTF-32 apart by their first four bytes, with or
without a byte-order mark, so it serves a stream. Telling UTF-8 from Windows-1252 takes all the
bytes, and is left to Beautiful Soup's ``UnicodeDammit``. The statistical detectors are no use
here: charset_normalizer misreads short plans, and chardet takes coloured output for binary data.
"""

from __future__ import annotations

import io
import json
from typing import BinaryIO, TextIO


def decode(data: bytes) -> str:
    """A whole file in UTF-8, UTF-16, UTF-32 or Windows-1252, with its line ends as they are."""
    unicode = json.detect_encoding(data)
    if data.isascii():  # most files are, and Beautiful Soup takes 50 ms to import
        return data.decode(unicode, errors="replace")

    from bs4.dammit import UnicodeDammit

    # Latin-1 takes the five bytes that Windows-1252 lacks, so the library never has to guess.
    return UnicodeDammit(data, user_encodings=[unicode, "cp1252", "latin-1"]).unicode_markup or ""


def decode_stream(stream: BinaryIO) -> TextIO:
    """UTF-8, UTF-16 or UTF-32 as it arrives. Any line end becomes LF, and a bad byte U+FFFD."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")

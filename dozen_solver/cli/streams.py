"""Files that arguments name, and the standard streams, which may be closed, full or unbuffered."""

import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from dozen_solver.errors import InputError
from solver_common.text import read_text
from solver_common.words import brief


def is_file(name: str) -> bool:
    return name == "-" or os.path.exists(name)  # noqa: PTH110  # Path raises on a long text


def opened(name: str) -> contextlib.AbstractContextManager[BinaryIO]:
    return contextlib.nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")


def answer_text(words: Sequence[str]) -> str:
    """Moves or a plan, given as text, a file's name or ``-``."""
    if is_file(text := " ".join(words)):
        with opened(text) as file:
            return read_text(file, InputError)
    if re.fullmatch(r".*\.(txt|jsonl?|md|csv|plan)", text):
        raise InputError(f"{brief(text)} is neither a file nor a list of moves")
    return text


@contextlib.contextmanager
def dependable_streams() -> Iterator[None]:
    """In this block all three streams exist, and results that cannot be written raise an error.

    What is redirected is UTF-8, as every reader of ours expects.
    Afterwards nothing is left in their buffers, where it would fail again as Python exits.
    """
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:  # opened for reading, it refuses writes as a closed one does
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode))
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # Unbuffered, Python does not notice when a full disk takes only part of a write.
        old = sys.stdout
        sys.stdout = os.fdopen(os.dup(old.fileno()), "w", encoding=old.encoding, errors=old.errors)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # only a terminal is bound to its encoding
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # every write is flushed as it is made, so this was reported already
                with contextlib.suppress(OSError):  # a stream in memory has no descriptor
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

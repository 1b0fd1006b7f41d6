"""Arguments that may be text, a file's name or ``-``."""

import itertools
import queue
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from dozen_solver import EXAMPLE, Board, InputError
from dozen_solver.cli.streams import is_file, opened
from dozen_solver.notation.boards import Entry, only_board, read_boards, text_entries
from dozen_solver.notation.nested import read_lines
from solver_common.words import brief

READ_AHEAD = 256
COUNTED_AT_ONCE = 1_000


def chosen_source(words: tuple[str, ...], example: bool) -> tuple[str, ...]:
    if example and words:
        raise InputError("give a board or --example, not both")
    if not (example or words) and sys.stdin.isatty():
        raise InputError("give a board, a file, - for standard input, or --example")
    return ("example",) if example else words or ("-",)


def _file_lines(name: str) -> Iterator[str]:
    with opened(name) as file:
        yield from read_lines(file)


def _is_stream(name: str) -> bool:
    """On macOS even two readings of a redirected /dev/stdin would take lines from each other."""
    return name == "-" or (is_file(name) and (name.startswith("/dev/") or not Path(name).is_file()))


def place_of(words: Sequence[str]) -> str:
    """How an error names the source, before the line."""
    return f"{words[0]}, " if len(words) == 1 and words[0] != "-" and is_file(words[0]) else ""


def board_entries(words: Sequence[str]) -> Iterator[Entry]:
    text = " ".join(words)
    if len(words) == 1 and is_file(text):
        return read_boards(_file_lines(text))
    if text == "example":
        return iter([Entry(1, EXAMPLE)])
    if len(words) > 1 and any(
        is_file(word) and not word.isdigit() for word in words if word != "/"
    ):
        raise InputError("give one file, or one board")
    if text and len(re.findall(r"\d+", text)) < 4:
        raise InputError(f"{brief(text)} is neither a file nor a board of 25 numbers")
    return text_entries(text)


def entries_as_they_come(words: Sequence[str]) -> tuple[Iterator[Entry], Callable[[], bool]]:
    """The entries, and a function that says whether the next can be had at once.

    A pipe is read on a thread of its own, so that waiting for a board never holds up an answer.
    """
    entries = board_entries(words)
    if not _is_stream(" ".join(words)):
        return entries, lambda: True
    arrived: queue.Queue[Entry | Exception | None] = queue.Queue(READ_AHEAD)

    def read(_stdin: object) -> None:
        """Holding ``_stdin`` keeps Python from closing it at exit, which aborts during a read."""
        try:
            for entry in itertools.chain(entries, [None]):
                arrived.put(entry)
        except Exception as error:
            arrived.put(error)

    def take() -> Entry | None:
        while True:
            with suppress(queue.Empty):  # on Windows, Ctrl-C does not end a wait
                if isinstance(entry := arrived.get(timeout=0.1), Exception):
                    raise entry
                return entry

    threading.Thread(target=read, args=[sys.stdin], daemon=True).start()
    return iter(take, None), lambda: not arrived.empty()


def running_total(words: Sequence[str]) -> Iterator[int | None]:
    """Endlessly, the number of entries, or None while it is unknown.

    Each step counts a little further, so that a huge file does not hold up its first results.
    """
    count = 0
    if not _is_stream(" ".join(words)):
        with suppress(ValueError, OSError):  # the work will stop at the same place, and say why
            for count, _ in enumerate(board_entries(words), 1):
                if count % COUNTED_AT_ONCE == 0:
                    yield None
    yield from itertools.repeat(count or None)


def one_board(words: Sequence[str]) -> Board:
    try:
        return only_board(board_entries(words), by_line=True)
    except InputError as error:
        raise InputError(f"{place_of(words)}{error}") from None

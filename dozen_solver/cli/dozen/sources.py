"""Arguments that may be text, a file's name or ``-``."""

from __future__ import annotations

import io
import os.path
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from dozen_solver.board import EXAMPLE, Board, Move
from dozen_solver.cli.progress import can_read_twice
from dozen_solver.errors import InputError
from dozen_solver.notation.boards import Entry, only_board, read_boards
from dozen_solver.notation.moves import parse_moves
from dozen_solver.notation.text import quoted, read_lines, read_text, split_lines


def opened(name: str) -> AbstractContextManager[BinaryIO]:
    if name != "-":
        return Path(name).open("rb")
    return nullcontext(io.BytesIO() if sys.stdin is None else sys.stdin.buffer)


def _file_lines(name: str) -> Iterator[str]:
    with opened(name) as file:
        yield from read_lines(file)


def _is_file(name: str) -> bool:
    return name == "-" or os.path.exists(name)  # noqa: PTH110  # Path raises on a long board


def place_of(words: Sequence[str]) -> str:
    """How an error names the source, before the line."""
    return f"{words[0]}, " if len(words) == 1 and words[0] != "-" and _is_file(words[0]) else ""


def board_entries(words: Sequence[str]) -> Iterator[Entry]:
    text = " ".join(words)
    if len(words) == 1 and _is_file(text):
        return read_boards(_file_lines(text))
    if text == "example":
        return iter([Entry(1, EXAMPLE)])
    if len(words) > 1 and any(
        _is_file(word) and not word.isdigit() for word in words if word != "/"
    ):
        raise InputError("give one file, or one board")
    if text and len(re.findall(r"\d+", text)) < 4:
        raise InputError(f"{quoted(text)} is neither a file nor a board of 25 numbers")
    return read_boards(split_lines(text))


def second_reading(words: Sequence[str]) -> Iterator[Entry] | None:
    """The boards again, to be counted, if they are in a file."""
    if len(words) == 1 and can_read_twice(words[0]):
        return board_entries(words)
    return None


def one_board(words: Sequence[str]) -> Board:
    try:
        return only_board(board_entries(words), by_line=True)
    except InputError as error:
        raise InputError(f"{place_of(words)}{error}") from None


def moves_from(words: Sequence[str]) -> list[Move]:
    return parse_moves(answer_text(words))


def answer_text(words: Sequence[str]) -> str:
    if len(words) != 1 or not _is_file(words[0]):
        if len(words) == 1 and re.fullmatch(r"[^\n]*\.[a-z]{2,4}", words[0]):
            raise InputError(f"{quoted(words[0])} is neither a file nor a list of moves")
        return " ".join(words)
    return file_text(words[0])


def file_text(name: str) -> str:
    with opened(name) as file:
        return read_text(file)

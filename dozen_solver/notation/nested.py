"""Boards in brackets: JSON, JSON Lines, Python lists and printed NumPy arrays."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from dozen_solver.board import as_board
from dozen_solver.errors import InputError

from .frames import table_rows
from .headers import read_header
from .rows import Entry, Row
from .text import quoted

_OPENING = re.compile(
    r"""[\s\ufeff]*(?:\w+\s*=\s*)?(?:[\w.]*(?:array|Board)\()?(?=\[\s*(?:[\[{("]|$)|\[[^\]]*$|\{)"""
)
_MORE_TO_COME = re.compile(r"""(?:[\[{(:]|[\]})"'],)$""")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def opening(text: str) -> str | None:
    """The line from its first bracket on, if it opens more than one flat list."""
    match = _OPENING.match(text)
    return text[match.end() :] if match else None


def depth_change(text: str) -> int:
    bare = _STRING.sub("", text)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def is_cut_off(line: str, following: str) -> bool:
    """Whether an open bracket ends here, because the following line is a record of its own."""
    if following[:1].isspace() or depth_change(following) or _MORE_TO_COME.search(line.rstrip()):
        return False
    return following.startswith("{") or len(re.findall(r"\d+", following)) >= 25


def parse(text: str) -> Any:
    try:
        try:
            return json.loads(text, object_pairs_hook=_unique)
        except json.JSONDecodeError:
            if '"' in text:
                raise
        # Python and NumPy print nearly JSON.
        text = text[: max(map(text.rfind, "]}")) + 1].translate(str.maketrans("({;)}", "[[,]]"))
        text = re.sub(r"(?<=\d)\.(?!\d)", "", text)
        text = re.sub(r"(?<=[\w\]])\s+(?=[-\w\[])", ",", text)
        return json.loads(re.sub(r",\s*\]", "]", text))
    except json.JSONDecodeError as error:
        near = re.search(r"[\w.-]*$", text[max(error.pos - 9, 0) : error.pos])
        piece = (near[0] if near else "") + text[error.pos : error.pos + 9]
        raise InputError(f"cannot read the brackets near {piece!r}") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("the brackets are too deep, or a number is too long") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    counts = Counter(key for key, _ in pairs)
    for key in ["board"] if "board" in counts else counts:
        if counts[key] > 1:
            raise InputError(f"the object has two fields named {quoted(key)}")
    return dict(pairs)


def contents(value: Any, line: int) -> Iterator[Row | Entry]:
    """A board, an object with a ``board`` or ``boards`` field, a list of these, or a table."""
    if isinstance(value, dict) and "board" not in value:
        value = value.get("boards", value)
    many = isinstance(value, list) and len(value) > 0 and _is_whole_board(value[0])
    if _is_table(value[0] if many else value):
        rows = table_rows(value, line)
        yield from rows
        if len(rows) > 2:  # a whole table, and not one record of JSON Lines
            yield Row(line, [])
        return
    for number, item in enumerate(value if many else [value], 1):
        try:
            if isinstance(item, dict) and "board" not in item:
                raise InputError('the object has no field named "board"')
            yield Entry(line, as_board(item["board"] if isinstance(item, dict) else item))
        except InputError as error:
            yield Entry(line, None, f"board {number} of the list: {error}" if many else str(error))


def _is_whole_board(item: Any) -> bool:
    if isinstance(item, list):
        return len(item) > 12 or any(isinstance(part, list) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and len(item) > 25)


def _is_table(item: Any) -> bool:
    """Whether an object is a table or a row of one, and does not simply lack its board."""
    if not isinstance(item, dict):
        return False
    board = item.get("board")
    if isinstance(board, list) or (isinstance(board, str) and len(board) > 25):
        return False
    if isinstance(board, dict):
        return len(item) > 1 and all(isinstance(column, dict) for column in item.values())
    if "data" in item or all(isinstance(part, dict) for part in item.values()):
        return True
    header = read_header(Row(1, list(item)))
    return header is not None and (header.is_wide or not header.fault)

"""Boards in brackets: JSON, JSON Lines, Python lists and printed NumPy arrays."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from dozen_solver.board import as_board
from dozen_solver.errors import InputError

from .frames import NO_BOARD, labelled_entries
from .grids import Entry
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


def _parse(text: str) -> Any:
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


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    counts = Counter(key for key, _ in pairs)
    for key in ["board"] if "board" in counts else counts:
        if counts[key] > 1:
            raise InputError(f"the object has two fields named {quoted(key)}")
    return dict(pairs)


def boards_in(line: int, text: str) -> Iterator[Entry]:
    """A board, an object with a ``board`` or ``boards`` field, a list of these, or records."""
    try:
        value = _parse(text)
        if isinstance(value, dict) and "board" not in value:
            value = value.get("boards", value)
        many = isinstance(value, list) and len(value) > 0 and _is_whole_board(value[0])
        items = value if many else [value]
        if all(isinstance(item, dict) and _is_record(item) for item in items):
            yield from labelled_entries(value, line)
            return
        for number, item in enumerate(items, 1):
            yield _entry(line, item, f"board {number} of the list: " if many else "")
    except InputError as error:
        yield Entry(line, None, str(error))
    except (RecursionError, ValueError):
        yield Entry(line, None, "the brackets are too deep, or a number is too long")


def _entry(line: int, item: Any, place: str) -> Entry:
    try:
        if isinstance(item, dict) and "board" not in item:
            raise InputError(NO_BOARD)
        return Entry(line, as_board(item["board"] if isinstance(item, dict) else item))
    except InputError as error:
        return Entry(line, None, f"{place}{error}")


def _is_whole_board(item: Any) -> bool:
    if isinstance(item, list):
        return len(item) > 12 or any(isinstance(part, list) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and len(item) > 25)


def _is_record(item: dict[str, Any]) -> bool:
    """Whether an object is a row of a table, in which ``board`` is at most a name or number."""
    return not _is_whole_board(item.get("board")) and len(item) >= 5

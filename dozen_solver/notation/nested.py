"""Boards in brackets: JSON, JSON Lines, Python lists and printed NumPy arrays."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from dozen_solver.board import Board
from dozen_solver.errors import InputError

_OPENING = re.compile(
    r"""[\s\ufeff]*(?:\w+\s*=\s*)?(?:[\w.]*(?:array|Board)\()?(?=\[\s*(?:[\[{("]|$)|\[[^\]]*$|\{)"""
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def opening(text: str) -> str | None:
    """The line from its first bracket on, if it opens more than one flat list."""
    match = _OPENING.match(text)
    return text[match.end() :] if match else None


def depth_change(text: str) -> int:
    bare = _STRING.sub("", text)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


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
    if sum(key == "board" for key, _ in pairs) > 1:
        raise InputError('the object has two fields named "board"')
    return dict(pairs)


def boards_in(value: Any) -> Iterator[Board | InputError]:
    """A board, an object with a ``board`` or ``boards`` field, or a list of these."""
    if isinstance(value, dict) and "board" not in value:
        value = value.get("boards", value)
    many = isinstance(value, list) and value and all(map(_is_whole_board, value[:1]))
    for number, item in enumerate(value if many else [value], 1):
        try:
            if isinstance(item, dict) and "board" not in item:
                raise InputError('the object has no field named "board"')
            cells = item["board"] if isinstance(item, dict) else item
            yield Board.parse(cells) if isinstance(cells, str) else Board(cells)
        except InputError as error:
            yield InputError(f"board {number} of the list: {error}") if many else error


def _is_whole_board(item: Any) -> bool:
    if isinstance(item, list):
        return len(item) > 12 or any(isinstance(part, list) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and len(item) > 25)

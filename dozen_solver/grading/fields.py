"""Moves in fields: the rows of a table, and lists and objects in JSON or Python.

Each row, item or object is rewritten as a line of its own, such as "Row G subtract 3", which the
other notations then read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from dozen_solver.notation.text import quoted
from solver_common.replies import Line, UnreadableError
from solver_common.replies.patterns import pattern

from .mentions import mentions
from .words import operation_of, with_plain_signs

PLAN_KEYS = ("moves", "final answer", "answer", "solution", "steps", "plan", "sequence")

_ROLES = {
    "line": pattern(r"(?:target )?(?:(?:line|row|col|column)(?: ?/ ?| or | ?$)){1,2}|target"),
    "operation": pattern(r"op|operation|operator|action|sign|change|what to do"),
    "digit": pattern(r"digit|value|val|operand|amount|number|num|by|n|k|d|factor"),
}
_CHANGES_THE_MOVE = pattern(r"\b(?:times|repeats?|repetitions|count|skip\w*|played|optional|cell)$")
_NO_STEP = pattern(r"\W*0\b|[\W\d]*(?:start|initial|total|goal|result|done|solved|end)\b")
_IGNORED_KEY = pattern(
    r"""step|move|index|id|order|no|type|kind|axis|note|comment|reason\w*|why|description|effect
    |explanation|result\w*|board|state|before|after|(?:step|move) \w+|\w+ after"""
)


def expanded(lines: list[Line]) -> Iterator[Line]:
    """The lines, with every table and list of moves written out as a numbered list."""
    header: tuple[str, ...] = ()
    numbers = count(1)
    for line in lines:
        if line.kind == "header":
            header, numbers = line.cells, count(1)
            if mentions(with_plain_signs(line.text)):  # a table with no header of its own
                yield _item(line, _row_text(line, ()), next(numbers))
        elif line.kind == "row" and _is_table_of_moves(header, line):
            if _NO_STEP.match(line.text) and not mentions(with_plain_signs(line.text)):
                continue
            yield _item(line, _row_text(line, header), next(numbers))
        elif line.data is not None and (texts := _texts(line, line.data)):
            yield from _around(line, texts)
        else:
            yield line


def _item(line: Line, text: str, number: int) -> Line:
    return replace(line, text=text, label=f"{number}.", count=number, depth=0, data=None)


def _around(line: Line, texts: list[str]) -> Iterator[Line]:
    """The moves of a list or object, between any words that stand before and after it."""
    start = min((at for mark in "[{" if (at := line.text.find(mark)) >= 0), default=0)
    end = max(map(line.text.rfind, "]}")) + 1
    if len(texts) == 1 and isinstance(line.data, dict):  # perhaps one of several, a line each
        yield replace(line, text=line.text[:start] + texts[0] + line.text[end:])
        return
    yield replace(line, text=line.text[:start], label="", count=None)
    for number, text in enumerate(texts, 1):
        if not mentions(with_plain_signs(text)) and not re.fullmatch(r"[a-jA-J]\S\d+", text):
            raise UnreadableError(f"cannot read {quoted(text)} as a move", number, line.number)
        yield _item(line, text, number)
    yield replace(line, text=line.text[end:], label="", count=None)


def _is_table_of_moves(header: tuple[str, ...], row: Line) -> bool:
    names = [_name(cell) for cell in header]
    return (any(name in ("move", "moves") or _role(name) == "operation" for name in names)) or bool(
        mentions(with_plain_signs(row.text))
    )


def _row_text(row: Line, header: tuple[str, ...]) -> str:
    """The move, with the other cells after it as a remark."""
    fields = {_name(name): cell for name, cell in zip(header, row.cells, strict=False)}
    _refuse_changes(row, fields)
    cells = [cell for cell in row.cells if re.search(r"[^\W\d]|[^\w\s]\d", cell)]
    whole = [cell for cell in cells if mentions(with_plain_signs(cell))]
    if (joined := _joined(fields)) and mentions(with_plain_signs(joined)):
        others = [cell for name, cell in fields.items() if not _role(name)]
        return _with_remark(joined, [cell for cell in others if cell in cells])
    if not whole:
        return " | ".join(cells)
    move = fields["move"] if fields.get("move") in whole else whole[0]
    cells.remove(move)
    if len({cell for cell in whole if re.fullmatch(r"[A-J] ?\S ?\d", cell)}) > 1:
        raise UnreadableError("the row has moves in two columns", line=row.number)
    return _with_remark(move, cells)


def _with_remark(move: str, cells: list[str]) -> str:
    remark = re.sub(r"[()]", "", " | ".join(cells))
    return f"{move} ({remark})" if remark else move


def _role(name: str) -> str | None:
    return next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)


def _texts(line: Line, data: object) -> list[str]:
    """The text of each move in a value. There are none in a board, or in any other data."""
    if isinstance(data, dict):
        plans = [data[key] for key in data if _name(key) in PLAN_KEYS]
        found = [texts for plan in plans if (texts := _texts(line, plan))]
        if any(texts != found[0] for texts in found):
            raise UnreadableError("the object holds two plans", line=line.number)
        return found[0] if found else _object_texts(line, data)
    if isinstance(data, str):
        return [data] if mentions(with_plain_signs(data)) else []
    if not isinstance(data, list | tuple):
        return []
    if _is_triple(data):
        return [" ".join(map(str, data))]
    items = [_texts(line, item) for item in data]
    if not any(items):
        return []
    if sum(len(texts) > 1 for texts in items) > 1:
        raise UnreadableError("the list holds several plans", line=line.number)
    return [t for item, texts in zip(data, items, strict=True) for t in texts or [f"{item}"]]


def _is_triple(data: list[object] | tuple[object, ...]) -> bool:
    """Whether a list is one move, such as ["F", "+", 2]."""
    if len(data) != 3 or not all(isinstance(part, str | int | float) for part in data):
        return False
    text = with_plain_signs(" ".join(map(str, data)))
    return [mention[:2] for mention in mentions(text)] == [(0, len(text))]


def _object_texts(line: Line, data: Mapping[object, object]) -> list[str]:
    fields: dict[str, object] = {}
    for key, value in data.items():
        name = _name(key)
        if name in ("index", "id", "label", "name") and re.fullmatch("[A-Za-z]", str(value)):
            name = "line"
        if (
            len(name) > 1 and name != "times" and operation_of(name) and "operation" not in fields
        ):  # {"add": 2}
            fields["operation"] = f"{name} {value}"
        elif value is not None:
            fields[name] = value
    named = [fields[key] for key in ("move", "action", "operation", "op") if key in fields]
    texts = [text for value in named if isinstance(value, str) for text in _texts(line, value)]
    if joined := _joined(fields):
        texts.insert(0, joined)
    if not texts:
        return []
    _refuse_changes(line, fields)
    for key in fields:
        if not (_IGNORED_KEY.fullmatch(key) or _role(key)):
            raise UnreadableError(f"the key {quoted(key)} may change the move", line=line.number)
    return [": ".join(texts)]


def _joined(fields: Mapping[str, object]) -> str | None:
    """The fields for the line, the operation and the digit, as one phrase."""
    parts: dict[str, list[str]] = {role: [] for role in _ROLES}
    for name, value in fields.items():
        role = _role(name)
        if role == "line" and value not in ("", "-"):
            parts[role].append(_line_text(name, value))
        elif role in ("operation", "digit") and value != "":
            parts[role].append(str(value))
    if not parts["line"] or not parts["operation"]:
        return None
    operation = re.sub(r"^(\S) \(\w+\)$|^\w+ \((\S)\)$", r"\1\2", " ".join(parts["operation"]))
    return " ".join([" and ".join(parts["line"]) + ":", operation, *parts["digit"]])


def _line_text(name: str, value: object) -> str:
    """Such as "row F", so that a letter under the wrong heading is noticed."""
    text = re.sub(r"(?i)^([a-z]) \((\w+)\)$", r"\2 \1", str(value))
    if len(text) != 1:
        return text
    return f"{name if name in ('row', 'col', 'column') else 'line'} {text}"


def _refuse_changes(line: Line, fields: Mapping[str, object]) -> None:
    for name, value in fields.items():
        if _CHANGES_THE_MOVE.match(name) and value not in (1, "1", ""):
            raise UnreadableError(f"the field {quoted(name)} may change the move", line=line.number)


def _name(key: object) -> str:
    return str(key).lower().replace("_", " ").strip()

"""A plan as data, in JSON or Python.

[["A_1", "a_1"], ["A_1"]]        ["H", "F", "W"]        [{"load": ["hen"], "to": "right"}]
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from river_solver.errors import brief
from river_solver.grading.drafts import Draft
from river_solver.grading.remarks import Risk
from river_solver.grading.spelling import Spelling
from river_solver.grading.steps import Step, check_size
from river_solver.grading.trips.items import Item, read_item
from river_solver.model.positions import Trip
from solver_common.replies import Line, UnreadableError

from . import states
from .fields import Role, read_fields, role_of

PLAN_KEYS = ("plan", "moves", "trips", "steps", "crossings", "solution", "answer", "final_answer")
COLLECTIONS = (list, tuple, set, frozenset)


def is_plan(data: object) -> bool:
    """Whether data is a whole plan, rather than one trip or a bare list of numbers."""
    if isinstance(data, Mapping):
        return says_unsolvable(data) or bool(_plans_in(data))
    return isinstance(data, list) and not any(isinstance(item, int | float) for item in data)


def says_unsolvable(data: Mapping[Any, Any]) -> bool:
    denied = any(data.get(key) is False for key in ("solvable", "possible"))
    claimed = data.get("status") in ("unsolvable", "impossible") or data.get("impossible") is True
    return (denied or claimed) and not any(isinstance(p, list) and p for p in _plans_in(data))


def plan_in(data: Mapping[Any, Any]) -> object:
    """What an object holds under "plan", "moves" or the like."""
    plans = _plans_in(data)
    plans = [plan for plan in plans if not isinstance(plan, str)] or plans
    if not plans:
        raise UnreadableError("the object has no key 'plan'")
    if any(plan != plans[0] for plan in plans) or says_unsolvable(
        {**data, **dict.fromkeys(PLAN_KEYS)}
    ):
        raise UnreadableError("the object holds two answers that differ")
    return plans[0]


def _plans_in(data: Mapping[Any, Any]) -> list[Any]:
    values = [value for key, value in data.items() if str(key).lower() in PLAN_KEYS]
    return [value for value in values if isinstance(value, str | Sequence)]


def read_list(spelling: Spelling, items: Sequence[Any]) -> list[Step]:
    """The trips of a list, or of a list of positions."""
    check_size(len(items))
    if (positions := states.read_data(spelling, items)) is not None:
        return positions
    steps: list[Step] = []
    riders = 0
    for item in items:
        try:
            found = read_entry(spelling, item)
            steps += found
            check_size(len(steps), riders := riders + sum(len(step.load or ()) for step in found))
        except UnreadableError as error:
            raise UnreadableError(error.reason, len(steps) + 1) from None
    return steps


def holds_plan(lines: list[Line], at: int) -> bool:
    """Whether a line of a reply holds a whole plan as data, and not one trip among others."""
    line = lines[at]
    if not is_plan(line.data) or (isinstance(line.data, dict) and _is_claim(line.data)):
        return False
    if isinstance(line.data, dict) or any(
        isinstance(item, (*COLLECTIONS, dict)) for item in line.data
    ):
        return True
    neighbours = [*lines[max(0, at - 1) : at], *lines[at + 1 : at + 2]]
    return not (line.label or line.bullet or any(other.data is not None for other in neighbours))


def _is_claim(data: Mapping[Any, Any]) -> bool:
    return says_unsolvable(data) or _plans_in(data) in (["impossible"], ["unsolvable"])


def read_data(spelling: Spelling, line: Line) -> Draft:
    """The plan that a line holds."""
    draft = Draft(line.number, line.number)
    try:
        plan = plan_in(line.data) if isinstance(line.data, dict) else line.data
        if not isinstance(plan, list):
            raise UnreadableError(f"expected a list of trips, not {brief(plan)}")
        draft.steps = read_list(spelling, plan)
    except UnreadableError as error:
        draft.error = UnreadableError(error.reason, error.step, line.number)
    return draft


def read_line(spelling: Spelling, line: Line, subject: tuple[str, ...]) -> Item:
    """One step of a reply, which may be an object or a part of a list that would not parse."""
    if isinstance(line.data, dict) and line.text.startswith("{"):
        try:
            return Item(line.text, read_entry(spelling, line.data))
        except UnreadableError as error:
            return Item(line.text, risk=Risk.HIGH, error=error)
    if re.match(r'\[? ?\{ ?"\w+" ?:', line.text):
        invalid = UnreadableError("this looks like JSON, but is not valid JSON")
        return Item(line.text, risk=Risk.HIGH, error=invalid)
    text = re.sub(r"^(?:\w+ ?= ?)?[\[(] ?(?=[\[(])|(?<=[\])]),? ?[\])]\.?$", "", line.text)
    return read_item(spelling, text, subject)


def read_entry(spelling: Spelling, item: object) -> list[Step]:
    """One entry of a list: a Trip, an object, a list of names, or text."""
    if isinstance(item, Trip):
        item = item.to_dict()
    if isinstance(item, Mapping):
        exact = _exact(spelling, item)
        return [exact] if exact else _object(spelling, item)
    if (load := _names(spelling, item)) is not None:
        return [Step(load)]
    found = read_item(spelling, _text(item, gap=" " if _is_counted(spelling, item) else ", "))
    if not found.steps:
        raise found.complaint(spelling)
    found.check()
    return found.steps


def _names(spelling: Spelling, item: object) -> tuple[str, ...] | None:
    """A load whose names are spelled exactly, which may then be anything."""
    entries = list(item) if isinstance(item, COLLECTIONS) else [item]
    if all(isinstance(entry, str) and entry in spelling.puzzle.by_name for entry in entries):
        return tuple(map(str, entries))
    return None


def _exact(spelling: Spelling, item: Mapping[Any, Any]) -> Step | None:
    """A trip as ``solve --json`` writes it."""
    puzzle = spelling.puzzle
    if "load" not in item or not item.keys() <= {"load", "from", "to", "boat"}:
        return None
    origin, landing, boat = item.get("from"), item.get("to"), item.get("boat")
    known = origin in (None, *puzzle.places) and landing in (None, *puzzle.places)
    load = _names(spelling, item["load"])
    if load is None or not known or boat not in (None, *puzzle.boats):
        return None
    return Step(load, origin, landing, boat)


def _object(spelling: Spelling, item: Mapping[Any, Any]) -> list[Step]:
    fields: list[tuple[str, Role, str]] = []
    for key, value in item.items():
        name = key if isinstance(key, str) else brief(key)
        role = role_of(spelling, name)
        is_number = isinstance(value, int) and re.fullmatch(r"(?i)step|trip|move|crossing", name)
        if role not in ("bank", "figure") and not is_number and not isinstance(value, bool):
            fields.append((name, role, _text(value)))
        elif isinstance(value, bool) and role != "remark":
            raise UnreadableError(f"cannot read the key {brief(name)}")
    roles = {role for _, role, _ in fields}
    rows_alone = spelling.puzzle.sole_rower and "remark" not in roles
    if not (roles & {"trip", "count", "rower"} or rows_alone):
        raise UnreadableError("a trip needs the key 'load'")
    steps = read_fields(spelling, fields)
    if not steps:
        raise UnreadableError("the object names no trip")
    return [replace(step, load=step.load or ()) for step in steps]


def _is_counted(spelling: Spelling, item: object) -> bool:
    """Whether a list is like ``[2, "cannibals"]``."""
    if spelling.numeric or not isinstance(item, list | tuple) or len(item) != 2:
        return False
    return isinstance(item[0], int) and isinstance(item[1], str)


def _text(value: object, gap: str = ", ", depth: int = 0) -> str:
    """A value as it would be written in a table's cell."""
    if value is None or (isinstance(value, (*COLLECTIONS, dict, str)) and not value):
        return "nobody"
    if isinstance(value, str):
        return value
    if isinstance(value, COLLECTIONS) and depth < 2:
        return gap.join(_text(entry, depth=depth + 1) for entry in value)
    if isinstance(value, Mapping) and all(type(count) is int for count in value.values()):
        return ", ".join(f"{brief(count)} {_text(name, depth=2)}" for name, count in value.items())
    if isinstance(value, int | float) and not isinstance(value, bool):
        return brief(value)
    raise UnreadableError(f"expected a name, not {brief(value)}")

"""One trip as named fields, which are a table's columns or an object's keys.

A field's name tells what it holds. One that may bear on the trip is read strictly; one that
cannot, such as a time or a bank, is passed over; and any other must be a harmless remark.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Literal

from river_solver.errors import brief
from river_solver.grading.phrases import BANK, NOBODY, read_heading
from river_solver.grading.remarks import Risk, risk_of
from river_solver.grading.spelling import BOAT, NAME, PLACE, Spelling
from river_solver.grading.steps import Step, merged
from river_solver.grading.trips.arrows import read_trip
from river_solver.grading.trips.items import read_item
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

Role = Literal["trip", "origin", "landing", "heading", "rower", "count", "bank", "figure", "remark"]

ROLES: list[tuple[Role, re.Pattern[str]]] = [
    ("origin", grammar(r"^(?:from|origin|source|departs?|departure)(?: (?:bank|side|place))?$")),
    ("landing", grammar(r"^(?:to|landing|destination|dest|arrives?)(?: (?:bank|side|place))?$")),
    ("heading", grammar(r"^(?:boat |trip )?(?:dir|direction|way|heading|route|from ?\W? ?to)$")),
    ("rower", grammar(r"^(?:rower|rowed by|who rows|driver|pilot)$")),
    ("count", grammar(rf"^(?:# ?|number of |num )?{NAME}(?: (?:in (?:the )?boat|moved|aboard))?$")),
    ("figure", grammar(r"^(?:#|n|no\.?|id|index|num|number|\w+ (?:#|no\.?|number))?$")),
    ("figure", grammar(r"\b(?:time|min\w*|elapsed|total|cost|duration|cumulative|weight|sum)\b")),
    ("figure", grammar(r"\bboat (?:position|location|side|is|at|on|after)\b")),
    (
        "bank",
        grammar(rf"{PLACE}(?! ?[<>])|\b(?:banks?|sides?|shore|state|after|remain\w*|result\w*)\b"),
    ),
    (
        "trip",
        grammar(
            r"""\b(?:load|cargo|items?|passengers?|who|people|persons?|travell?ers?|walkers?
            |riders?|crew|boat|aboard|occupants|action|moves?|moved|movement|movers|steps?
            |trips?|crossings?|crossers|cross(?:es)?
            |carry(?:ing)?|carrie[ds]|takes?|taken|with|group|names|members)\b"""
        ),
    ),
]
BLANK = grammar(r"[-\u2014_ ]*|n/a|\(?(?:start|initial(?: state)?|begin|done|goal|end|finish)\)?")


def role_of(spelling: Spelling, name: str) -> Role:
    """What the field with this name holds."""
    shape = spelling.shape(re.sub(r"(?<=[a-z])(?=[A-Z])|_(?!\d)", " ", name))
    return next((role for role, pattern in ROLES if pattern.search(shape)), "remark")


def read_fields(spelling: Spelling, fields: list[tuple[str, Role, str]]) -> list[Step]:
    """The trips in some names, roles and values. There is none if all are blank."""
    parts: list[Step] = []
    counted: list[str] = []
    for name, role, value in fields:
        if role in ("bank", "figure", "remark") or BLANK.fullmatch(value.lower()):
            continue
        if role == "count":
            counted.append(
                f"{_heads(value)} {re.findall(NAME, spelling.shape(name.replace('_', ' ')))[0]}"
            )
        elif role == "trip":
            steps = _trips(spelling, value)
            if len(steps) > 1:
                return _several(steps, fields)
            parts += steps
        else:
            parts.append(_detail(spelling, role, value))
    if counted and not any(part.load for part in parts):
        parts.append(read_trip(spelling, ", ".join(counted)) or Step())
    if not parts:
        return []
    step = _joined(spelling, parts)
    for _, role, value in fields:
        aboard = step.aboard(spelling.puzzle)
        if role == "remark" and _changes(spelling, value, step, aboard):
            raise UnreadableError(f"the remark {brief(value)} may change the trip")
    return [step]


def _heads(value: str) -> str:
    if not re.fullmatch(r"[0-9]{1,6}", value):
        raise UnreadableError(f"expected a count, not {brief(value)}")
    return value


def _trips(spelling: Spelling, value: str) -> list[Step]:
    shape = spelling.shape(value, terse=True)
    if re.fullmatch(rf"\(?{NOBODY}\)?", shape):
        return [Step(())]
    item = read_item(spelling, value)
    if not item.steps:
        if re.fullmatch(rf"{BANK}", shape):  # where the boat is
            return []
        raise item.complaint(spelling)
    item.check()
    return item.steps


def _several(steps: list[Step], fields: list[tuple[str, Role, str]]) -> list[Step]:
    telling = [role for _, role, _ in fields if role not in ("bank", "figure", "remark")]
    if len(telling) > 1:
        raise UnreadableError("this seems to be more than one trip; give each its own row")
    return steps


def _detail(spelling: Spelling, role: Role, value: str) -> Step:
    """The origin, the landing, the heading or the rower."""
    shape = spelling.shape(value.replace("_", " ") if role == "heading" else value, terse=True)
    if role == "rower":
        step = read_trip(spelling, shape)
        if step and step.load and len(step.load) == 1:
            return Step(rower=step.load[0])
        raise UnreadableError(f"expected one rower, not {brief(value)}")
    if role == "heading":
        if initials := re.fullmatch(r"(?i)([lr])[-_2]?([lr])", value):
            shape = spelling.shape(f"{initials[1]} to {initials[2]}", terse=True)
        shape = re.sub(r"^(?:go|cross|crossing|there)\b", "across", shape.replace("-to-", " to "))
        step = read_trip(spelling, shape)
        if step and step.load is None and not step.is_bare:
            return step
        raise UnreadableError(f"unknown direction {brief(value)}")
    places = spelling.places
    if len(found := places.singular(value) or places.initial(value)) == 1:
        shape = spelling.place_symbol(found[0])
    if not re.fullmatch(BANK, shape) or re.search(BOAT, shape):
        raise UnreadableError(
            f"unknown place {brief(value)}; choose from {', '.join(places.names)}"
        )
    return read_heading(spelling, f"{'from' if role == 'origin' else 'to'} {shape}")


def _joined(spelling: Spelling, parts: list[Step]) -> Step:
    step = parts[0]
    for part in parts[1:]:
        if (both := merged(spelling.puzzle, step, part)) is None:
            raise UnreadableError("the parts of this trip disagree")
        step = both
    if step.rower and step.rower not in (step.load or ()):
        return replace(step, load=(step.rower, *(step.load or ())), complete=True)
    if step.rower and spelling.puzzle.by_name[step.rower].count > 1:
        raise UnreadableError("it is not clear whether the rower is counted in the load")
    return step


def _changes(spelling: Spelling, remark: str, step: Step, aboard: tuple[str, ...]) -> bool:
    """Whether a remark does more than comment on a trip, or tell it again."""
    shape = spelling.shape(remark)
    if risk_of(spelling, shape, aboard) is not Risk.HIGH:
        return False
    if re.match(r"(?:go|come|return)s? (?:back )?(?:to )?(?:get|fetch|for)\b", shape) and step.back:
        return False
    item = read_item(spelling, remark)
    retold = len(item.steps) == 1 and merged(spelling.puzzle, step, item.steps[0])
    return not retold or item.risk is Risk.HIGH

"""A plan in running text that is nothing but positions. `states` reads each of them."""

from __future__ import annotations

import re
from itertools import groupby

from river_solver.grading.drafts import Draft
from river_solver.grading.phrases import BANK
from river_solver.grading.spelling import Spelling
from solver_common.replies import Line, UnreadableError

from . import states
from .units import STATE_LABEL, Unit


def read_pictures(spelling: Spelling, units: list[Unit]) -> list[Draft]:
    """Plans given as positions. Those among the trips of another plan only illustrate it."""
    units = [unit for unit in units if _says_something(unit)]
    groups = [list(group) for _, group in groupby(units, lambda unit: bool(unit.positions))]
    fewest = 2 if len(groups) == 1 else 3
    drafts = []
    for at, group in enumerate(groups):
        if len(positions := _chained(group)) < fewest:
            continue
        draft = Draft(group[0].line.number, group[-1].line.number)
        try:
            draft.steps = states.differences(spelling, positions)
        except UnreadableError as error:
            draft.error = UnreadableError(error.reason, error.step, draft.first)
        above = groups[at - 1][-1:] if at else []
        below = groups[at + 1][:1] if at + 1 < len(groups) else []
        for unit in above + below:
            if _is_picture(spelling, unit, group[0].line):
                draft.refuse(UnreadableError("the banks do not hold everybody once"), unit.line)
        drafts.append(draft)
    return drafts


def _says_something(unit: Unit) -> bool:
    """All but a mere rule, or a caption such as "Start:"."""
    is_caption = not unit.positions and STATE_LABEL.fullmatch(unit.item.text)
    return bool(re.search(r"\w|\|", unit.item.text)) and not is_caption


def _chained(group: list[Unit]) -> list[states.State]:
    """The positions in order. In "A -> B" and then "B -> C", B counts once."""
    found: list[states.State] = []
    for unit in group:
        new = unit.positions or []
        overlaps = found and len(new) > 1 and found[-1][:2] == new[0][:2]
        found += new[1:] if overlaps else new
    return found


def _is_picture(spelling: Spelling, unit: Unit, like: Line) -> bool:
    """Whether a line that is no position was meant for one."""
    shape = spelling.shape(STATE_LABEL.sub("", unit.item.text))
    if re.fullmatch(rf"{BANK}[ |~]+{BANK}:?", shape.replace("river", "")):
        return False  # a header
    is_entry = like.label and unit.line.label
    return bool(is_entry or re.search(r"[|~]|^[(\[{]\d", shape) or re.match(rf"{BANK} ?:", shape))

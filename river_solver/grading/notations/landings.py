"""Every trip as its landing, a colon and its load: ``island: H1 W1; right: H1 W1``."""

from __future__ import annotations

import re

from river_solver.grading.drafts import Draft
from river_solver.grading.spelling import NAME, Spelling
from river_solver.grading.trips.items import read_item
from solver_common.replies import Line

from . import keys
from .units import ONE_BANK

BETWEEN = re.compile(r"[;|]|(?:,|,? then) (?=\w+:)")


def read_landings(spelling: Spelling, lines: list[Line]) -> list[Draft]:
    """The plan, if every line with a name is in this notation and none tells who is on a bank."""
    named = [line for line in lines if re.search(NAME, spelling.shape(line.text, terse=True))]
    parts = [(line, part) for line in named for part in BETWEEN.split(line.text) if part.strip()]
    if not parts or not all(ONE_BANK.fullmatch(spelling.shape(part)) for _, part in parts):
        return []
    draft = Draft(named[0].number, named[-1].number, is_firm=False)
    for line, part in parts:
        item = read_item(spelling, f"to {part}")
        if len(item.steps) != 1 or len(item.steps[0].load or ()) > keys.seats(spelling):
            return []
        draft.add(item, line)
    spanned = sum(draft.first <= line.number <= draft.last for line in lines)
    is_bank = draft.steps[0].landing == spelling.puzzle.boat_start
    return [] if is_bank or spanned > len(named) else [draft]

"""From whatever was handed in to a plan that is played through the rules."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial

from river_solver.errors import brief
from river_solver.model.puzzle import Puzzle
from solver_common.replies import NoPlanError, UnreadableError, parse_literal, read_reply

from .layout import find_plans
from .notations import objects, printed
from .replay import Replay, replay
from .spelling import Spelling

MOST_CHARACTERS = 4_000_000


def read_plan(puzzle: Puzzle, plan: object) -> Replay | None:
    """How far a plan gets, or None if it says that there is no solution."""
    if isinstance(plan, str):
        if len(plan) > MOST_CHARACTERS:
            raise UnreadableError(f"the plan is longer than {MOST_CHARACTERS:,} characters")
        text = plan.replace("\r\n", "\n").strip("\ufeff\n ")
        if printed.says_unsolvable(puzzle, text):
            return None
        if (steps := printed.read_printed(puzzle, text)) is not None:
            return replay(puzzle, steps)
        data = parse_literal(text)
        if not objects.is_plan(data):
            return _read_reply(puzzle, plan)
        plan = data
    if isinstance(plan, Mapping):
        if objects.says_unsolvable(plan):
            return None
        plan = objects.plan_in(plan)
        if isinstance(plan, str):
            return _read_reply(puzzle, plan)
    if not isinstance(plan, Sequence):
        raise UnreadableError(f"a plan is text or a list of loads, not {brief(plan)}")
    return replay(puzzle, objects.read_list(Spelling(puzzle), plan))


def _read_reply(puzzle: Puzzle, reply: str) -> Replay | None:
    spelling = Spelling(puzzle, reply)
    try:
        found = read_reply(reply, partial(find_plans, spelling))
    except NoPlanError as error:
        raise _cause(spelling, error) from None
    return None if found is None else found.played


def _cause(spelling: Spelling, error: NoPlanError) -> UnreadableError:
    """What is wrong with the first line that was plainly meant as a trip, if any was."""
    for line in error.lines[:50]:
        is_terse = len(line.text.split()) < 4 and len(error.lines) == 1
        if is_terse or line.count == 1 or re.search("[<>]", spelling.shape(line.text[:200])):
            reason = objects.read_line(spelling, line, ()).complaint(spelling).reason
            return UnreadableError(reason, 1, line.number)
    return error

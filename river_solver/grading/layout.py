"""The plans in the lines of a reply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from solver_common.replies import Found, Line, UnreadableError

from .drafts import Draft
from .notations import lists, objects, tables
from .notations.prose import read_prose
from .replay import Replay, replay
from .spelling import NAME, Spelling
from .steps import Step
from .surroundings import check_surroundings

MOST_DRAFTS = 200
DEEPEST_SECTION = 3


def find_plans(spelling: Spelling, lines: list[Line]) -> list[Found[Step]]:
    """Every plan in the lines. Raises UnreadableError if one cannot be read whole."""
    drafts = []
    for draft in _drafts(spelling, lines):
        drafts.append(draft)
        if len(drafts) > MOST_DRAFTS:
            raise UnreadableError("the reply holds too many plans", line=draft.first)
    drafts = _joined(spelling, _without_asides(spelling, drafts))
    found = []
    for at, draft in enumerate(drafts):
        if draft.error:
            raise draft.error
        played = replay(spelling.puzzle, draft.steps)
        since = drafts[at - 1].last if at else 0
        until = drafts[at + 1].first if at + 1 < len(drafts) else lines[-1].number + 1
        around = [line for line in lines if since < line.number < until]
        check_surroundings(spelling, draft, played, around)
        _check_order(spelling, draft, played, around)
        grade = (played.solves, played.cost, len(played.trips), played.fault is None)
        found.append(Found(draft.steps, draft.first, draft.last, played.solves, grade, played))
    return found


def _drafts(spelling: Spelling, lines: list[Line]) -> Iterator[Draft]:
    """The drafts of tables, data and lists, and those in the prose between them."""
    prose: list[Line] = []
    for part in _parts(spelling, tables.with_bare_tables(spelling, lines)):
        if isinstance(part, Line):
            prose.append(part)
        else:
            yield from read_prose(spelling, prose)
            yield part
            prose = []
    yield from read_prose(spelling, prose)


def _parts(spelling: Spelling, lines: list[Line], depth: int = 0) -> Iterator[Draft | Line]:
    """A draft for each table, piece of data or list that is a plan, and the other lines."""
    at = 0
    while at < len(lines):
        line, span = lines[at], 1
        if line.kind == "header":
            rows = tables.take_rows(lines, at)
            span += len(rows)
            yield from tables.read_table(spelling, line, rows)
        elif objects.holds_plan(lines, at):
            yield objects.read_data(spelling, line)
        elif (line.label or line.bullet) and depth < DEEPEST_SECTION:
            entries = lists.take_list(lines, at)
            span = sum(1 + len(entry.notes) for entry in entries)
            if draft := lists.read_list(spelling, entries):
                yield draft
            else:
                for entry in entries:
                    yield entry.line
                    yield from _parts(spelling, entry.notes, depth + 1)
        else:
            yield line
        at += span


def _without_asides(spelling: Spelling, drafts: list[Draft]) -> list[Draft]:
    """Drop a trip or two that prose mentions, and a list of the travellers, beside a real plan."""
    if len(drafts) < 2:
        return drafts
    main = next((draft for draft in drafts if not _is_slight(spelling, draft)), None)
    if main is None or main.error:
        return drafts if main is None else [main]
    played = replay(spelling.puzzle, main.steps)
    kept = []
    for draft in drafts:
        if not _is_slight(spelling, draft):
            kept.append(draft)
        elif draft.first > main.last:
            if played.is_unfinished and not _is_cast(spelling, draft):
                kept.append(draft)
        elif not played.solves and not draft.error and not _is_cast(spelling, draft):
            longer = _replayed(spelling, draft.steps + main.steps)
            if longer and len(longer.trips) > len(played.trips) + len(draft.steps):
                kept.append(draft)
    return kept


def _is_slight(spelling: Spelling, draft: Draft) -> bool:
    """Whether it is a trip or two that is mentioned in passing."""
    is_a_name = len(draft.steps) == 1 and draft.steps[0].is_bare
    is_short = len(draft.steps) < 3 and not draft.is_firm
    return _is_cast(spelling, draft) or (is_short and (draft.in_words or is_a_name))


def _is_cast(spelling: Spelling, draft: Draft) -> bool:
    """Whether it only lists the travellers, each once, with or without the rower."""
    puzzle = spelling.puzzle
    names = [name for step in draft.steps for name in set(step.load or ())]
    is_everyone = {*names, puzzle.sole_rower} >= puzzle.by_name.keys()
    return is_everyone and len(set(names)) == len(names) and all(s.is_bare for s in draft.steps)


def _replayed(spelling: Spelling, steps: list[Step]) -> Replay | None:
    try:
        return replay(spelling.puzzle, steps)
    except UnreadableError:
        return None


def _joined(spelling: Spelling, drafts: list[Draft]) -> list[Draft]:
    """Drafts are parts of one plan if none solves the puzzle, and one after another they do."""
    if len(drafts) < 2 or any(draft.error for draft in drafts):
        return drafts
    whole = Draft(drafts[0].first, drafts[-1].last, [step for d in drafts for step in d.steps])
    played = [_replayed(spelling, draft.steps) for draft in (whole, *drafts)]
    solves = [bool(each and each.solves) for each in played]
    return [whole] if solves[0] and not any(solves[1:]) else drafts


def _check_order(spelling: Spelling, draft: Draft, played: Replay, lines: list[Line]) -> None:
    """Bare counts that fail, and would work in the other order, were probably meant so."""
    if played.solves or len(spelling.order) != 2:
        return
    own = [line.text for line in lines if draft.first <= line.number <= draft.last]
    if re.search(NAME, spelling.shape(" ".join(own[-3:])[-200:], terse=True)):
        return
    other = dict(zip(spelling.order, reversed(spelling.order), strict=True))
    steps = [replace(s, load=tuple(other[name] for name in s.load or ())) for s in draft.steps]
    if (swapped := _replayed(spelling, steps)) and swapped.solves:
        raise UnreadableError("say whom each number counts", line=draft.first)

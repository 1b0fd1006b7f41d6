"""Plans in plain lines and paragraphs, with a trip to each line or sentence.

Nothing marks where such a plan begins and ends. So the units that hold trips are gathered into
*runs*, and a unit just beside a run must not look like one more trip of it.
"""

from __future__ import annotations

import re

from river_solver.grading.drafts import Draft
from river_solver.grading.remarks import Risk, describes, is_statement
from river_solver.grading.spelling import Spelling
from river_solver.grading.trips.items import Item
from solver_common.replies import Line, UnreadableError

from . import keys
from .landings import read_landings
from .pictures import read_pictures
from .units import Unit, read_units

CLOSES = re.compile(
    r"(?i):|^\W*(?:done|solved|finished|total|sure|ok|okay|yes|easy|plan|solution|answer)\b"
)
FIGURE = re.compile(r"(?i)\d+ [a-z]{4}")
"""Such as "7 crossings"."""


def read_prose(spelling: Spelling, lines: list[Line]) -> list[Draft]:
    """The plans in lines that belong to no list or table of trips."""
    if not lines:
        return []
    units = list(read_units(spelling, lines))
    drafts = [_draft(spelling, units, run) for run in _runs(units)]
    drafts += read_pictures(spelling, units)
    return sorted(drafts, key=lambda draft: draft.first) or read_landings(spelling, lines)


def _runs(units: list[Unit]) -> list[range]:
    """The stretches from a trip to a trip that no paragraph of other matter interrupts."""
    runs: list[range] = []
    for at, unit in enumerate(units):
        if not unit.item.steps:
            continue
        if runs and _continues(units, runs[-1], at):
            runs[-1] = range(runs[-1].start, at + 1)
        else:
            runs.append(range(at, at + 1))
    return runs


def _continues(units: list[Unit], run: range, at: int) -> bool:
    last, line = units[run[-1]], units[at].line
    if last.line.kind != line.kind:
        return False
    if last.line.block == line.block:
        return last.line.number == line.number or not _is_whole(last) or not _is_whole(units[at])
    if _is_whole(last) or _is_whole(units[at]) or last.line.fenced != line.fenced:
        return False
    latest = units[max(run.start, run.stop - 3) : run.stop]
    if sum(len(unit.item.steps) for unit in latest if unit.line.block == last.line.block) > 2:
        return False  # A paragraph with three trips or more may be a plan by itself.
    blocks = (last.line.block, line.block)
    between = [unit for unit in units[run.stop : at] if unit.line.block not in blocks]
    return all(unit.positions or ":" in unit.item.text[:-1] for unit in between)


def _is_whole(unit: Unit) -> bool:
    """Whether a line has so many trips or names that it may be a whole plan."""
    steps = unit.item.steps
    load = steps[0].load or ()
    return len(steps) > 4 or (steps[0].is_bare and len(load) > 6 and len(set(load)) < len(load))


def _draft(spelling: Spelling, units: list[Unit], run: range) -> Draft:
    own = units[run.start : run.stop]
    first, last = own[0].line, own[-1].line
    draft = Draft(first.number, last.number, is_firm=False)
    above, below = units[max(0, run.start - 2) : run.start], units[run.stop : run.stop + 20]
    draft.before = [(first, unit.item.text) for unit in above if unit.line is first]
    draft.after = [(last, unit.item.text) for unit in below if unit.line is last]
    texts = [unit.item.text for unit in own]
    may_be_keys = len(own) == 1 or keys.are_wrapped_keys(spelling, texts)
    if may_be_keys and (steps := keys.read_keys(spelling, " ".join(texts))):
        own = [Unit(first, Item("", steps))]
    before, after = _strays(spelling, above[::-1], first), _strays(spelling, below[:2], last)
    if (first.count or 0) > 1 and not before:
        draft.refuse(UnreadableError("the entries above this one cannot be read as trips"), first)
    for unit in [*before, *own, *after]:
        if unit.item.steps and len(own) > 1:
            draft.add_among_others(unit.item, unit.line)
        elif unit.item.steps:
            draft.add(unit.item, unit.line)
        elif not unit.positions:
            _pass_over(spelling, draft, unit)
    return draft


def _strays(spelling: Spelling, nearest: list[Unit], beside: Line) -> list[Unit]:
    misspelt = [unit for unit in nearest if unit.item.is_misspelt and unit.line.kind == beside.kind]
    misspelt = [unit for unit in misspelt if not unit.item.text.endswith(":")]
    return misspelt[:1] or [unit for unit in nearest[:1] if _is_stray(spelling, unit, beside)]


def _is_stray(spelling: Spelling, unit: Unit, beside: Line) -> bool:
    """Whether a unit beside a run looks like one more trip of it, misspelt."""
    text, line = unit.item.text, unit.line
    if unit.item.steps or unit.positions:
        return False
    if line.label and beside.label and line is not beside:
        return True
    if line.block != beside.block or line.kind != "text":
        return False
    if unit.item.error or not is_statement(spelling.shape(text)):
        return not text.endswith(":")
    if unit.item.is_one_word and re.search(r"\(| - |#", text):
        return True
    if CLOSES.search(text) or FIGURE.search(text):
        return False
    is_short = len(text.split()) < 4 and not text.endswith(("!", "?"))
    has_words = re.search(r"\w|\.\.\.|\u2026", text)
    return bool((is_short and has_words) or re.search("[<>]", spelling.shape(text)))


def _pass_over(spelling: Spelling, draft: Draft, unit: Unit) -> None:
    """Between trips, only a remark in brackets or on how things stand is passed over."""
    text, item = unit.item.text, unit.item
    is_aside = text.startswith(("(", "#", "//")) or not re.search(r"[\w.\u2026]", text)
    shape = spelling.shape(text)
    is_remark = describes(shape) and is_statement(shape) and not item.is_one_word
    if item.risk is Risk.HIGH or not (is_aside or is_remark):
        draft.refuse(item.complaint(spelling), unit.line)
    elif item.risk is Risk.SOME or re.search(r"(?i)\b(?:then|next|finally)\b", text):
        draft.suspect(unit.line)

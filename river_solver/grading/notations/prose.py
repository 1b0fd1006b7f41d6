"""Plans in plain lines and paragraphs, with a trip or a position to each line or sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from river_solver.grading.drafts import Draft
from river_solver.grading.phrases import BANK
from river_solver.grading.remarks import Risk, describes, is_statement
from river_solver.grading.spelling import NAME, Spelling
from river_solver.grading.steps import Step
from river_solver.grading.trips.items import Item, read_item
from solver_common.replies import Line, UnreadableError, sentences
from solver_common.replies.patterns import grammar

from . import keys, states
from .objects import read_line

STATE_LABEL = re.compile(
    r"(?i)^(?:start|initial|state|after|final|end|goal|position)[\w ]{0,20}: ?"
)
STATE_REMARK = re.compile(r"(?i) (?:\([a-z ,!]*\)|(?:- |# ?)?(?:start|goal|done|initial)[a-z !]*)$")
ONE_BANK = grammar(rf"{BANK} ?:[^:]*")


@dataclass
class Unit:
    """A line or a sentence."""

    line: Line
    item: Item
    positions: list[states.State] | None = None


def read_prose(spelling: Spelling, lines: list[Line]) -> list[Draft]:
    """The plans in lines that belong to no list or table of trips."""
    if not lines:
        return []
    units = list(_units(spelling, _banks_joined(spelling, lines)))
    drafts = [_draft(spelling, units, run) for run in _runs(units)]
    positions = _positions(spelling, units)
    return sorted(drafts + positions, key=lambda draft: draft.first) or _landings(spelling, lines)


def _banks_joined(spelling: Spelling, lines: list[Line]) -> list[Line]:
    """Put "Left: ..." and "Right: ..." on one line, where together they are a position."""
    joined: list[Line] = []
    for line in lines:
        if joined and ":" in line.text and ONE_BANK.fullmatch(spelling.shape(line.text[:500])):
            text = f"{joined[-1].text} {line.text}"
            if states.read_states(spelling, STATE_LABEL.sub("", text)):
                joined[-1] = replace(joined[-1], text=text)
                continue
        joined.append(line)
    return joined


def _units(spelling: Spelling, lines: list[Line]) -> Iterator[Unit]:
    subject: tuple[str, ...] = ()
    for line in lines:
        bare = STATE_REMARK.sub("", STATE_LABEL.sub("", line.text))
        positions = states.read_states(spelling, bare)
        if not positions and (listed := states.read_states(spelling, bare.partition(": ")[2])):
            positions = listed if len(listed) > 2 else None
        if positions:
            yield Unit(line, Item(line.text), positions)
            continue
        parts = sentences(line.text)
        for text in parts:
            item = read_line(spelling, replace(line, text=text), subject)
            if not item.steps and (steps := _keys(spelling, text)):
                item = Item(text, steps)
            is_told = any(step.load and not step.is_bare for step in item.steps) or item.in_words
            if line.kind == "heading" and not is_told:
                item.steps = []
            subject = item.subject if item.steps else subject
            yield Unit(line, item)


def _keys(spelling: Spelling, text: str) -> list[Step] | None:
    """A line of nothing but names, perhaps after some words and a colon."""
    intro, colon, rest = text.rpartition(": ")
    if colon and (describes(spelling.shape(intro)) or re.search(r"(?i)\b(?:not|if|or)\b", intro)):
        return None
    steps = keys.read_keys(spelling, rest)
    return steps if steps and (not colon or len(steps) > 4) else None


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
    blocks = (last.line.block, line.block)
    # A paragraph with three trips or more may be a plan by itself.
    between = [unit for unit in units[run.stop : at] if unit.line.block not in blocks]
    in_block = [
        unit
        for unit in units[max(run.start, run.stop - 3) : run.stop]
        if unit.line.block == last.line.block
    ]
    if (
        sum(len(unit.item.steps) for unit in in_block) > 2
        or _is_whole(last)
        or _is_whole(units[at])
    ):
        return False
    return last.line.fenced == line.fenced and all(
        unit.positions or ":" in unit.item.text[:-1] for unit in between
    )


def _is_whole(unit: Unit) -> bool:
    """Whether a line has so many trips or names that it may be a whole plan."""
    steps = unit.item.steps
    load = steps[0].load or ()
    return len(steps) > 4 or (steps[0].is_bare and len(load) > 6 and len(set(load)) < len(load))


def _draft(spelling: Spelling, units: list[Unit], run: range) -> Draft:
    own = units[run.start : run.stop]
    first, last = own[0].line, own[-1].line
    draft = Draft(first.number, last.number, is_firm=False)
    draft.before = [
        (first, u.item.text) for u in units[max(0, run.start - 2) : run.start] if u.line is first
    ]
    draft.after = [(last, u.item.text) for u in units[run.stop : run.stop + 20] if u.line is last]
    texts = [unit.item.text for unit in own]
    if len(own) == 1 or keys.are_wrapped_keys(spelling, texts):
        own = (
            [Unit(first, Item("", steps))]
            if (steps := keys.read_keys(spelling, " ".join(texts)))
            else own
        )
    before = _strays(spelling, units[max(0, run.start - 2) : run.start][::-1], first)
    after = _strays(spelling, units[run.stop : run.stop + 2], last)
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
    text = unit.item.text
    if unit.line.label and beside.label and unit.line is not beside:
        return not (unit.item.steps or unit.positions)
    if (
        unit.item.steps
        or unit.positions
        or unit.line.block != beside.block
        or unit.line.kind != "text"
    ):
        return False
    if unit.item.error or not is_statement(spelling.shape(text)):
        return not text.endswith(":")
    if unit.item.is_one_word and re.search(r"\(| - |#", text):
        return True
    if re.search(
        r"(?i):|^\W*(?:done|solved|finished|total|sure|ok|okay|yes|easy|plan|solution|answer)\b",
        text,
    ):
        return False
    is_short = (
        len(text.split()) < 4
        and not text.endswith(("!", "?"))
        and re.search(r"\w|\.\.\.|\u2026", text)
    )
    return bool(is_short or re.search("[<>]", spelling.shape(text))) and not re.search(
        r"(?i)\d+ [a-z]{4}", text
    )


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


def _positions(spelling: Spelling, units: list[Unit]) -> list[Draft]:
    """Plans given as positions. Those among the trips of another plan only illustrate it."""
    drafts = []
    units = [
        unit for unit in units if re.search(r"\w|\|", unit.item.text) and not _is_caption(unit)
    ]
    groups = [list(group) for _, group in groupby(units, lambda unit: bool(unit.positions))]
    for at, group in enumerate(groups):
        found: list[states.State] = []
        for unit in group:
            new = unit.positions or []
            found += (
                new[1:] if found and new and found[-1][:2] == new[0][:2] and len(new) > 1 else new
            )
        if len(found) < (2 if len(groups) == 1 else 3):
            continue
        draft = Draft(group[0].line.number, group[-1].line.number)
        try:
            draft.steps = states.differences(spelling, found)
        except UnreadableError as error:
            draft.error = UnreadableError(error.reason, error.step, draft.first)
        neighbours = [g[-1] for g in groups[max(0, at - 1) : at]] + [
            g[0] for g in groups[at + 1 : at + 2]
        ]
        for unit in neighbours:
            if _is_picture(spelling, unit, group[0].line):
                draft.refuse(UnreadableError("the banks do not hold everybody once"), unit.line)
        drafts.append(draft)
    return drafts


def _is_caption(unit: Unit) -> bool:
    return not unit.positions and bool(STATE_LABEL.fullmatch(unit.item.text))


def _is_picture(spelling: Spelling, unit: Unit, like: Line) -> bool:
    """Whether a line that is no position was meant for one."""
    shape = spelling.shape(STATE_LABEL.sub("", unit.item.text))
    if re.fullmatch(rf"{BANK}[ |~]+{BANK}:?", shape.replace("river", "")):
        return False  # a header
    is_entry = like.label and unit.line.label
    return bool(is_entry or re.search(r"[|~]|^[(\[{]\d", shape) or re.match(rf"{BANK} ?:", shape))


def _landings(spelling: Spelling, lines: list[Line]) -> list[Draft]:
    """Every trip as its landing, a colon and its load: ``island: H1 W1; right: H1 W1``."""
    named = [line for line in lines if re.search(NAME, spelling.shape(line.text, terse=True))]
    parts = [(line, part) for line in named for part in line.text.split(";") if part.strip()]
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

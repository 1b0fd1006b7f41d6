"""Running text as *units*: its lines and sentences, each with any trips or positions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from river_solver.grading.phrases import BANK
from river_solver.grading.remarks import describes
from river_solver.grading.spelling import Spelling
from river_solver.grading.steps import Step
from river_solver.grading.trips.items import Item
from solver_common.replies import Line, sentences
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


def read_units(spelling: Spelling, lines: list[Line]) -> Iterator[Unit]:
    subject: tuple[str, ...] = ()
    for line in _banks_joined(spelling, lines):
        bare = STATE_REMARK.sub("", STATE_LABEL.sub("", line.text))
        positions = states.read_states(spelling, bare)
        if not positions and (listed := states.read_states(spelling, bare.partition(": ")[2])):
            positions = listed if len(listed) > 2 else None
        if positions:
            yield Unit(line, Item(line.text), positions)
            continue
        for text in sentences(line.text):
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

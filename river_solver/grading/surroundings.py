"""Whether the words before and after a plan may be passed over.

An introduction or a summary is harmless, but a first or last trip may hide in one. The less well
the plan works without such a trip, the less is taken on trust.
"""

from __future__ import annotations

import re

from solver_common.replies import Line, UnreadableError, sentences
from solver_common.replies.patterns import grammar

from .drafts import Draft
from .phrases import BANK
from .remarks import REPEAT, SOMEONE, Risk, describes, motion_in
from .replay import Replay
from .spelling import Spelling
from .trips.items import read_item

NEAR = 20  # sentences

BEGUN = grammar(r"\b(?:after|once|already|having|then|from there|remaining|rest|continue)\b")
CONTINUES = grammar(
    r"\b(?:then|finally|lastly|last of all|afterwards?|after th(?:at|is)|next|one more|just need)"
)
EXPLAINS = grammar(
    r"""\b(?:key|trick|insight|idea|because|why|works?|this (?:way|plan|solution|sequence)|never
    |always|ensur\w+|by \w+ing|crucial|note|at no point|each step|every)\b"""
)
CHAT = grammar(
    r"""^\W*(?:all|every\w+|no\w*|done|solved|finished|success\w*|total|that|this|these|here|it|i|we
    |let|hope|sure|ok\w*|yes|easy|great|certainly|of course|so|thus|and|voil\w+|ta-da|qed|there
    |(?:the )?(?:puzzle|answer|plan|solution|minimum|end|time|goal|result)|[0-9]+ \w+)\b|^\W*$|:"""
)
RESTS = grammar(
    rf"""(?:\b(?:is|are|have|has|gets?|ends? up|stays?|remains?)\b[^:]{{0,60}}|{SOMEONE} )
    \b(?:safe\w*|across|over|crossed|reached|unharmed|together|alone|(?:on|at) {BANK})(?![a-z])
    |{BANK} ?:|\b(?:total|time|minutes)\b"""
)


def check_surroundings(spelling: Spelling, draft: Draft, played: Replay, lines: list[Line]) -> None:
    """Raise UnreadableError if words that were passed over may hold a trip of the plan."""
    if draft.doubt and not played.solves:
        fails_sooner = played.fault and len(played.trips) < (draft.doubt.step or 0)
        if not fails_sooner:
            raise draft.doubt
    before = _said([line for line in lines if line.number < draft.first][-2:]) + draft.before
    after = draft.after + _said([line for line in lines if line.number > draft.last][:NEAR])
    if played.solves:
        suspects = [line for line, text in after[:1] if _adds_a_trip(spelling, line, text)]
    else:
        is_marked_off = draft.is_firm or not draft.in_words or _introduces(before)
        suspects = [ln for ln, text in before[-2:] if _may_begin(spelling, ln, text, is_marked_off)]
    if played.is_unfinished:
        suspects += [line for line, text in after[:NEAR] if _may_continue(spelling, text)]
    if not draft.is_firm and not played.solves:
        # In running text, only the words themselves show where the plan begins and ends.
        first, last = (
            next((line.block for line in lines if line.number == number), None)
            for number in (draft.first, draft.last)
        )
        edges = [(line, text) for line, text in before[-1:] if line.block == first]
        if played.is_unfinished:
            edges += [(line, text) for line, text in after[:1] if line.block == last]
        suspects += [line for line, text in edges if not _is_chat(spelling, line, text)]
    if suspects:
        raise UnreadableError("these words may hold a trip of the plan", line=suspects[0].number)


def _said(lines: list[Line]) -> list[tuple[Line, str]]:
    return [(line, text) for line in lines if not line.cells for text in sentences(line.text)]


def _introduces(before: list[tuple[Line, str]]) -> bool:
    return any(text.endswith(":") or line.kind == "heading" for line, text in before[-1:])


def _is_chat(spelling: Spelling, line: Line, text: str) -> bool:
    shape = spelling.shape(text)
    is_plain = CHAT.search(shape) or EXPLAINS.search(shape) or describes(shape)
    return line.kind == "heading" or bool(is_plain)


def _moves_a_stranger(shape: str) -> bool:
    """As in "Take the goat across", where the puzzle has no goat."""
    return motion_in(shape) is Risk.HIGH and not CHAT.search(shape)


def _may_begin(spelling: Spelling, line: Line, text: str, is_marked_off: bool) -> bool:
    """Before a plan that fails: "After ferrying the hen over, ..."."""
    shape = spelling.shape(text)
    if line.kind != "text" or EXPLAINS.search(shape):
        return False
    if not re.search(SOMEONE, shape):
        return _moves_a_stranger(shape) and not is_marked_off
    moves = motion_in(shape) is not Risk.NONE
    if is_marked_off:
        return moves and bool(BEGUN.search(shape))
    return moves or not describes(shape)


def _may_continue(spelling: Spelling, text: str) -> bool:
    """After a plan that stops short: anything about a traveller but where they now are."""
    shape = spelling.shape(text)
    if REPEAT.search(shape) or re.fullmatch(r"[. \u2026]+", text):
        return True
    if EXPLAINS.search(shape):
        return False
    moves, continues = motion_in(shape) is not Risk.NONE, bool(CONTINUES.search(shape))
    if re.search(rf"{SOMEONE}|\b(?:he|she)\b", shape):
        return moves or continues or not RESTS.search(shape)
    return (moves and continues) or _moves_a_stranger(shape)


def _adds_a_trip(spelling: Spelling, line: Line, text: str) -> bool:
    """Straight after a plan that works: "Finally the farmer rows back"."""
    shape = spelling.shape(text)
    if line.kind != "text" or EXPLAINS.search(shape):
        return False
    item = read_item(spelling, text)
    moves_on = CONTINUES.search(shape) and motion_in(shape) is Risk.HIGH
    is_a_step = len(shape.split()) < 12 and motion_in(shape) is Risk.HIGH and not CHAT.search(shape)
    return bool((item.steps and item.in_words) or moves_on or is_a_step)

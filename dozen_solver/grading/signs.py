"""Moves that name the line first: ``F+2``, ``row F + 2``, ``Column A: divide by 3``."""

from __future__ import annotations

from collections.abc import Iterator

from solver_common.replies.patterns import pattern

from .words import ANY_OPERATION, LINE, OPERAND, SHORTHAND, Mention, mentions_by

_SIGN = r"(?P<op>[-+*/x\u00d7])=?"
_NO_ROW_OF_CELLS = r"(?!(?:,? \d{1,2}\b|,\d{1,2}\b){2})"
_PAUSE = r"(?:\)? ?(?:[]:,|\u2014\u2192]|->|=>) ?| - (?=[a-z]{3})| \(?)"
_NO_PRONOUN = r"(?!I (?:add|sub|mul|div|inc|dec|red|rai|low|tak|rem|hal|dou|tri|qua))"

_COMPACT = [
    pattern(r"(?<![\w'])(?P<bare>[a-j])(?P<op>[asmd])(?P<operand>\d{1,9})(?!\w)"),  # the 1984 keys
    pattern(rf"(?<![\w'])(?P<bare>[a-z]){_SIGN}{OPERAND}"),
    pattern(rf"(?<![\w'])(?P<bare>[a-z]) ?{_SIGN} ?{OPERAND}{_NO_ROW_OF_CELLS}"),
]
_SPELLED = [
    pattern(
        rf"""\bline: {LINE}[,;]? op(?:eration|erator)?: (?P<op>{ANY_OPERATION})[,;]?
        (?: (?:digit|value|operand):) {OPERAND}"""
    ),
    pattern(
        rf"""(?<![\w']){_NO_PRONOUN}{LINE}{_PAUSE}?(?P<op>{ANY_OPERATION})=?
        (?: (?:it|each|every cell|all))?(?: by|,)? ?{OPERAND}{_NO_ROW_OF_CELLS}"""
    ),
    pattern(rf"(?<![\w']){_NO_PRONOUN}{LINE}{_PAUSE}{SHORTHAND}(?: it)?(?! ?\w)"),
]


def mentions(text: str) -> Iterator[Mention]:
    yield from mentions_by(_COMPACT, "signs", text)
    yield from mentions_by(_SPELLED, "spelled", text)

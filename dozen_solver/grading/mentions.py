"""Finding what names a move in a piece of text, in any notation, and what only comes near one."""

from __future__ import annotations

import re

from dozen_solver.board import Move
from dozen_solver.errors import InputError
from dozen_solver.notation.moves import TooManyMovesError, parse_moves
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import pattern

from . import sentences, signs
from .words import DIGITS, SHORTHANDS, Mention

AMOUNT = pattern(rf"\d|(?:\b|x)(?:{'|'.join([*DIGITS, *SHORTHANDS])}|eleven|twelve|dozen)")
_LETTER = pattern(r"\b(?:row|col|line|[a-z](?:\b|[xasmd]\d|x))")
_VERB = r"""add|subtract|multiply|divide|halve|increase|decrease|reduce|raise
    |(?<!is )(?:double(?![- ]check)|triple)|(?<!\d )(?<!is )lower(?! than)"""
_STEP_ALONE = r"^[-+*/x\u00d7] ?\d\W*$"
_STEP_ON_A_CELL = r"(?<![\w-])(?-i:[A-J]{2}|[A-Z]\d) ?[-+*/\u00d7^] ?\d(?! ?=)"
_STEP_ON_A_NUMBERED_LINE = r"\b(?:row|col(?:umn)?) ?\d:? ?[-+*/x\u00d7] ?\d"
_BROKEN_STEP = r"""\b(?-i:[a-j])[=.]\d|(?<![\w-])(?-i:[A-J])
    (?: ?[+*/\u00d7^%\u00b1](?! ?[A-J]\b)|-[(?]|-$|[^\w\s:=,.|)]\d)"""
_NEAR_MOVE = pattern(
    rf"\b(?P<verb>{_VERB})\b|{_STEP_ALONE}|{_STEP_ON_A_CELL}|{_STEP_ON_A_NUMBERED_LINE}|{_BROKEN_STEP}"
)


def mentions(text: str) -> list[Mention]:
    """The moves that any notation finds. Of two that overlap, the first and longest counts."""
    if not (AMOUNT.search(text) and _LETTER.search(text)):  # as in most prose, and it is quick
        return []
    kept: list[Mention] = []
    found = [*signs.mentions(text), *sentences.mentions(text)]
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def strictly(text: str) -> list[Move]:
    """The moves of a text that holds nothing else, or else none."""
    try:
        return parse_moves(text)
    except TooManyMovesError as error:
        raise UnreadableError(str(error)) from None
    except InputError:
        return []


def near_move(text: str) -> re.Match[str] | None:
    """Something like a move, such as "add 5 to cell HA", in text that names no real one."""
    return _NEAR_MOVE.search(text)

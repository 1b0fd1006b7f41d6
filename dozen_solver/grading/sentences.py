"""Moves that name the operation first: "add 2 to row F", "divide A by 3", "halve column B"."""

from __future__ import annotations

from collections.abc import Iterator

from solver_common.replies.patterns import pattern

from .words import ANY_OPERATION, LINE, OPERAND, OPERATIONS, SHORTHAND, Mention, mentions_by

_ALL = r"(?:(?:each|every|all)(?: of)?(?: the)?(?: five| 5)?|the)"
_CELLS = r"(?:cell|number|value|element|entry|entrie|square)s?"
_OBJECT = rf"""(?:{_ALL} {_CELLS} (?:in|of) |everything in |all of )?
    (?:the (?:whole |entire )?(?:of )?)?{LINE}"""
_START = r"(?<![\w+*/-])"

_PATTERNS = [
    pattern(rf"{_START}(?P<op>{OPERATIONS['+']}) ?{OPERAND} (?:to|onto) {_OBJECT}"),
    pattern(
        rf"""{_START}(?P<op>{OPERATIONS["-"]}) ?{OPERAND}
        (?: away)? (?:from|off of|off) {_OBJECT}"""
    ),
    pattern(rf"{_START}(?P<op>{ANY_OPERATION})(?: by)? ?{OPERAND} (?:on|in|for|across) {_OBJECT}"),
    pattern(rf"{_START}(?P<op>[-*/x\u00d7]) ?{OPERAND} to {_OBJECT}"),
    pattern(rf"{_START}(?=[a-z]{{3}})(?P<op>{ANY_OPERATION}) {_OBJECT}(?: by| with)? {OPERAND}"),
    pattern(rf"{_START}{SHORTHAND} {_OBJECT}"),
]


def mentions(text: str) -> Iterator[Mention]:
    return mentions_by(_PATTERNS, "sentence", text)

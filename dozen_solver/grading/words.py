"""The words for lines, operations and digits, of which each notation builds its patterns."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dozen_solver.board import COLUMNS, LINES, Move
from dozen_solver.notation.moves import OPERATION_KEYS
from dozen_solver.notation.text import quoted

DIGITS = {
    word: str(value)
    for value, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    )
}
OPERATIONS = {
    "+": r"\+|plus|add(?:ed|ing|ition)?|increas(?:ed?|ing)|increment(?:ing)?|rais(?:e|ing)",
    "-": r"-|minus|sub|subtract(?:ed|ing|ion)?|decreas(?:ed?|ing)|decrement(?:ing)?|reduc(?:e|ing)"
    r"|lower(?:ing)?|tak(?:e|ing)(?: away)?|remov(?:e|ing)",
    "*": r"[*x\u00d7]|times|mult?|multipl(?:y|ying|ied|ication)",
    "/": r"/|div|divi(?:de|ding|ded|sion)",
}
ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": 4}
ORDINALS |= {"top": 0, "middle": 2, "bottom": 4, "leftmost": 0, "rightmost": 4}
SHORTHANDS = {"halv": ("/", 2), "doubl": ("*", 2), "tripl": ("*", 3), "quadrupl": ("*", 4)}
"""The stems of verbs that hold their own digit."""

ANY_OPERATION = "|".join(OPERATIONS.values())
SHORTHAND = rf"(?P<shorthand>{'|'.join(SHORTHANDS)})(?:e|ing)"
OPERAND = rf"(?P<operand>-?\d{{1,9}}(?:[./]\d{{1,9}})?|{'|'.join(DIGITS)}|eleven|twelve)(?!\w)"
LINE = (
    rf"(?:(?:(?P<ordinal>{'|'.join(ORDINALS)}) )?"
    r"(?P<kind>row|column|col\.?|line) ?(?P<open>\()?['\"]?(?P<named>[a-z])['\"]?(?(open)\))"
    r"|(?P<bare>(?-i:[A-Z]))(?: (?P<kind_after>row|column))?)(?!\w)"
)
"""A line by its letter. The letter may be one that no line has, so that the error can say so."""

_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\u2796", "-")
    | dict.fromkeys("\u00b7\u2217\u2219\u22c5\u2715\u2716\u2a09\u2a2f", "\u00d7")
    | dict.fromkeys("\u00f7\u2044\u2215\u2797", "/")
    | dict.fromkeys("\u21d2\u2794\u279c\u27a1\u27f6\u27f9", "\u2192")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"\u2795": "+", "\u2018": "'", "\u3001": ",", "\u3002": "."}
)


class Mention(NamedTuple):
    """A place where some text names a move, whether or not the writer plays it."""

    start: int
    end: int
    notation: str
    move: Move | None
    fault: str = ""
    """Why there is no such move."""


def with_plain_signs(text: str) -> str:
    if text.isascii():
        return text
    circled_numbers = "[\u2460-\u2473]"
    return unicodedata.normalize("NFKC", re.sub(circled_numbers, ";", text)).translate(_SIGNS)


@functools.lru_cache
def operation_of(word: str) -> str | None:
    if word.lower() in OPERATION_KEYS:
        return OPERATION_KEYS[word.lower()]
    return next((op for op, words in OPERATIONS.items() if re.fullmatch(words, word.lower())), None)


def mentions_by(patterns: Iterable[re.Pattern[str]], notation: str, text: str) -> Iterator[Mention]:
    """The matches of patterns that are built of LINE, and either SHORTHAND or OPERAND and `op`."""
    for each in patterns:
        for match in each.finditer(text):
            move = _move(match.groupdict())
            if isinstance(move, Move):
                yield Mention(*match.span(), notation, move)
            else:
                yield Mention(*match.span(), notation, None, f"{quoted(match[0])} {move}")


def _move(parts: dict[str, str]) -> Move | str:
    """The move, or why there is none."""
    line = (parts.get("named") or parts["bare"]).upper()
    if line not in LINES:
        return "is not a move: the lines are A to J"
    said = (parts.get("kind") or parts.get("kind_after") or "line").lower()
    kind = "column" if line in COLUMNS else "row"
    if said != "line" and said[0] != kind[0]:
        return f"is not a move: {line} is a {kind}"
    place = LINES.index(line) % 5
    if ORDINALS.get((parts.get("ordinal") or "").lower(), place) != place:
        return f"is not a move: {line} is another {kind}"
    if (stem := (parts.get("shorthand") or "").lower()) in SHORTHANDS:
        sign, digit = SHORTHANDS[stem]
        return Move(line, sign, digit)
    written = (parts.get("operand") or "").lower()
    operand, op = DIGITS.get(written, written), operation_of(parts.get("op") or "")
    if op is None or not re.fullmatch("[1-9]", operand):
        return "is not a move: the operand is one digit from 1 to 9, so adding 12 takes two moves"
    return Move(line, op, int(operand))

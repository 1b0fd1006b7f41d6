"""Reading and writing moves: ``F+2``, the keys of both programs, lists, and ``solve``'s output."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from dozen_solver.board import Move
from dozen_solver.errors import InputError

from .text import quoted

MOST_MOVES = 100_000

OPERATION_KEYS = {
    **dict.fromkeys("+=a", "+"),
    **dict.fromkeys("-s\u2212\u2013", "-"),
    **dict.fromkeys("*.mx\u00d7\u00b7", "*"),
    **dict.fromkeys("/d\u00f7", "/"),
}
"""Ours, 12.com's (``= - . /``) and Dirty Dozen's (``A S M D``), in lower case."""

_OPERATION = f"[{re.escape(''.join(OPERATION_KEYS))}]"
_MOVE = re.compile(rf"([a-j])[ \t]*({_OPERATION})[ \t]*([0-9]+)", re.I | re.A)
_REPEAT = re.compile(r"[ \t]+([0-9]+)(?![0-9]*[.):])")
_BETWEEN = re.compile(
    r"(?:[\s,;|\[\]()\"'`>*\u2022\u2192\ufeff-]|\.(?![0-9])|then\b|(?:move |step )?[0-9]+[.):])*",
    re.I,
)
_FRACTION = re.compile(r"\.[0-9]+")
_LEADING_NUMBER = re.compile(r"^\s*[0-9]+\s+(?=[a-j])", re.I)
KEYS_ONLY = re.compile(r"[a-j][ \t]*[=.][ \t]*[0-9]", re.I)
# What ``solve`` prints around its moves: a summary, and boards, perhaps side by side.
_SUMMARY = re.compile(r"\s*Solved in ")
_PICTURE = re.compile(r"[\s\[\]]*(?:A[\s\[\]]+B[\s\[\]]+C[\s\[\]]+D\b|[F-J](?:[\s\[\]]+\d+){5})")
_HEADING = re.compile(r"(?:moves|solution|keys)\s*:", re.I)


class TooManyMovesError(InputError):
    def __init__(self, message: str = f"the limit is {MOST_MOVES:,} moves") -> None:
        super().__init__(message)


def parse_moves(text: str) -> list[Move]:
    text = re.sub(r"\x1b\[[0-9;]*m", "", text).strip("\ufeff \t\r\n")
    if text.startswith("{"):
        text = _moves_field(text)
    lines = text.splitlines()
    if sum(bool(_SUMMARY.match(line)) for line in lines) > 1:
        raise InputError("these are the solutions of several boards; give one")
    # "A-12" might be meant as twelve, unless other moves show that these are 12.com's keys.
    keys = bool(KEYS_ONLY.search(text))
    moves: list[Move] = []
    for line in lines:
        if not (_SUMMARY.match(line) or _PICTURE.match(line)):
            line = _HEADING.sub("", line.partition("#")[0], count=1)
            _read_line(_LEADING_NUMBER.sub("", line), keys, moves)
    return moves


def _moves_field(text: str) -> str:
    try:
        moves = json.loads(text).get("moves")
    except (ValueError, RecursionError):
        raise InputError("the moves look like JSON, but are not one JSON object") from None
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise InputError('the JSON object has no list of moves in its "moves" field')
    return " ".join(moves)


def _read_line(text: str, keys: bool, moves: list[Move]) -> None:
    at = 0
    while (at := _BETWEEN.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        place = f"move {len(moves) + 1}"
        if not (match := _MOVE.match(text, at)):
            raise InputError(
                f"{place}: cannot read {quoted(text[at:].split()[0])}; "
                "a move is a line A-J, one of + - * / and a digit, such as F+2"
            )
        line, key, digits = match.groups()
        at, repeats = match.end(), keys and key in "=-./"
        while repeats and (more := _REPEAT.match(text, at)):
            at, digits = more.end(), digits + more[1]
        fraction = _FRACTION.match(text, at)
        if "0" in digits or (len(digits) > 1 and not repeats) or fraction:
            raise InputError(
                f"{place}: {quoted(text[match.start() : fraction.end() if fraction else at])} is "
                "not a move: the operand is one digit from 1 to 9, so adding 12 takes two moves"
            )
        moves += [Move(line.upper(), OPERATION_KEYS[key.lower()], int(d)) for d in digits]
        if len(moves) > MOST_MOVES:
            raise TooManyMovesError


def keystrokes(moves: Iterable[Move]) -> str:
    """The keys that play these moves in 12.com. The spaces are only for the eye."""
    return " ".join(map(str, moves)).lower().translate(str.maketrans("+*", "=."))

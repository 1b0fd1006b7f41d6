"""Reading and writing moves: ``F+2``, the keys of both programs, short sentences and lists.

All that ``solve`` prints for one solution is read too. A reader gives None for "impossible".
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any

from dozen_solver.board import COLUMNS, Move
from dozen_solver.errors import InputError
from solver_common.replies import UnreadableError, parsing
from solver_common.replies.parsing import BULLET, HEADING, LINE_START, NUMBERING, Word

MOST_MOVES = 100_000

OPERATION_KEYS = {
    **dict.fromkeys("+=a", "+"),
    **dict.fromkeys("-s\u2212\u2013", "-"),
    **dict.fromkeys("*.mx\u00d7\u00b7", "*"),
    **dict.fromkeys("/d\u00f7", "/"),
}
"""Ours, 12.com's (``= - . /``) and Dirty Dozen's (``A S M D``), in lower case."""

_OPERATIONS = {
    **OPERATION_KEYS,
    **dict.fromkeys(["add", "plus"], "+"),
    **dict.fromkeys(["subtract", "minus"], "-"),
    **dict.fromkeys(["multiply", "times", "double", "triple"], "*"),
    **dict.fromkeys(["divide", "halve"], "/"),
}
_IMPLIED_DIGITS = {"double": "2", "halve": "2", "triple": "3"}

_SIGN = r"[-+*/x\u2212\u2013\u00d7\u00b7\u00f7]"
_GAP = r"[^\S\r\n]*+"
_NUMBER = r"[0-9]++(?:\.[0-9]++)?"
_REPEATS = rf"{_NUMBER}(?:[ ]++[0-9]++(?![.):]))*+"

# A number is part of the word before it, or "by 2." would look like the numbering of a list.
_MOVES = parsing.Language(
    words={
        "IMPOSSIBLE": parsing.IMPOSSIBLE,
        "SKIP": rf"""{BULLET} | {NUMBERING} | {HEADING} | {LINE_START}[0-9]++(?=[ ]+[a-j])
            | [\s,;:.!\[\]"'\u2192] | -?-?> | (?:first|then|next|finally|and)\b""",
        "ADD": rf"add[ ]{_NUMBER}",
        "SUBTRACT": rf"subtract[ ]{_NUMBER}",
        "STEP": rf"(?:{_SIGN}|plus|minus|times|(?:multiply|divide)[ ]by){_GAP}{_NUMBER}",
        "SCALE": r"(?:multiply|divide)\b",
        "DOUBLE": r"(?:double|triple|halve)\b",
        "BY": rf"by[ ]{_NUMBER}",
        "TO": r"to\b",
        "FROM": r"from\b",
        "KEYS": rf"""[a-j](?:{_GAP}[-=/]{_GAP}|\.|[ ]\.[ ]){_REPEATS}
            | [a-j](?:[asmdx]|[ ][asmd][ ]){_NUMBER}""",
        "LINE": r"(?:row[ ]|col(?:umn)?[ ])?[a-j]\b",
    },
    grammar="""
        start: move+ | IMPOSSIBLE
        move: KEYS
            | LINE (STEP | ADD | SUBTRACT)
            | ADD TO LINE
            | SUBTRACT FROM LINE
            | SCALE LINE BY
            | DOUBLE LINE
    """,
    called={
        "KEYS": "a move such as F+2",
        "LINE": "a line from A to J",
        "STEP": "one of + - * / and a digit",
        "TO": "'to'",
        "FROM": "'from'",
        "BY": "'by' and a digit",
        "$END": "the end",
    },
)

# What ``solve`` prints around its moves. Its boards may stand side by side.
_PICTURE = r"(?m)^(?:(?: +A +B +C +D +E)++|(?: *[F-J](?:[ \[\]]+[0-9]+){5}\]?)++) *\r?$"
_SOLVED = r"\s*Solved in [0-9,]+ moves? \((?:proved shortest|at least [0-9]+ are needed)\)\."
_UNSOLVABLE = r"\s*Unsolvable\. Whatever is played [\w\s,]+\.\s*\Z"
_REMARK = r"(?m)^# (?:keys: [-=./a-j0-9 ]+|(?:all|the first) 1 of the shortest solutions)\r?$"
_PRINTED_WORDS = frozenset(
    """
    across additions all allow along and are arrangements as at away board brings by can cell cells
    changes column columns constant cross divisible down elsewhere enough equal even every exactly
    finish five follow for from give helps in into is it largest leave leaves less level longer
    make makes match move moves multiply no none nothing now number of only or played plus room row
    rows shift shifts shrink shrinks small so step take takes that the them times to twelves twice
    unsolvable up was whatever where with first purpose stage text solved states true false
    """.split()  # noqa: SIM905
)
"""Of explanations, reasons and proofs. They are passed over, but only in ``solve``'s own output."""
_FIELDS = (
    *("moves", "board", "status", "length", "lower_bound", "optimal", "nodes", "seconds"),
    *("keys", "explanation", "reasons", "proof"),
)


def parse_moves(text: str) -> list[Move]:
    """The moves of a text that is not being graded. It may be empty, and have ``#`` comments."""
    bare = re.sub(r"#[^\r\n]*", _blank, text)
    try:
        moves = read_moves(bare) if bare.strip() else []
        if moves is None:
            raise UnreadableError("moves", len(bare) - len(bare.lstrip()))
    except UnreadableError as error:
        error.locate(text, 0, len(text))
        raise InputError(str(error)) from None
    return moves


def read_moves(text: str) -> list[Move] | None:
    """Parse the whole text. Raises UnreadableError."""
    if re.fullmatch(r"\s*+(?:[A-J][-+*/][1-9]\s*+)++", text):  # our own form need not load lark
        return _limited([Move(a, op, int(n)) for a, op, n in re.findall(r"(\S)(\S)(\S)", text)])
    return parsing.read_text(text, _from_text, moves_in_data)


def _limited(moves: list[Move]) -> list[Move]:
    if len(moves) > MOST_MOVES:
        raise UnreadableError(f"fewer moves, as the limit is {MOST_MOVES:,}")
    return moves


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _from_text(text: str) -> list[Move] | None:
    """Words, or what ``solve`` prints."""
    text = parsing.plain(text)
    printed = re.sub(_PICTURE, _blank, text)
    if re.match(_UNSOLVABLE, printed) and _has_printed_words(printed):
        return None
    if headline := re.match(_SOLVED, printed):
        printed = re.sub(_REMARK, _blank, _blank(headline) + printed[headline.end() :])
        text = re.sub(r"#.*", lambda m: _blank(m) if _has_printed_words(m[0]) else m[0], printed)
        if not text.strip():
            return []
    return _from_words(text)


def _has_printed_words(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"\b[A-J]+\b", "", text))
    return _PRINTED_WORDS.issuperset(map(str.lower, words))


def _from_words(text: str) -> list[Move] | None:
    parts: list[Any] = _MOVES.parse(_MOVES.words(text)).children
    if isinstance(parts[0], str):
        return None
    told = [[token.value for token in move.children] for move in parts]
    # "A-12" might be meant as twelve, unless other moves show that these are 12.com's keys.
    repeats = any(re.match(r".\s*[=.]", words[0].text) for words in told)
    moves: list[Move] = []
    for words in told:
        moves += _moves_of(words, repeats)
        _limited(moves)
    return moves


def _moves_of(words: list[Word], repeats: bool) -> list[Move]:
    """One move or, in 12.com's keys, one for each digit."""
    said = " ".join(word.text for word in words if word.kind != "LINE").lower()
    if words[0].kind == "KEYS":
        line, said = said[0].upper(), said[1:].strip()
        key = said[0]
    else:
        named = next(word for word in words if word.kind == "LINE")
        line, key = named.text[-1].upper(), re.split(r"[\s0-9]", said)[0]
        side = "column" if line in COLUMNS else "row"
        if len(named.text) > 1 and named.text[0].lower() != side[0]:
            raise UnreadableError("a row from F to J or a column from A to E", named.start)
    digits = _IMPLIED_DIGITS.get(key) or "".join(re.findall(r"[0-9.]", said.removeprefix(key)))
    repeats = repeats and words[0].kind == "KEYS" and key in "=-./"
    if not re.fullmatch("[1-9]+" if repeats else "[1-9]", digits) or key not in _OPERATIONS:
        expected = "one digit from 1 to 9, so adding 12 takes two moves"
        raise UnreadableError(expected, words[0].start)
    return [Move(line, _OPERATIONS[key], int(digit)) for digit in digits[: MOST_MOVES + 1]]


def moves_in_data(answer: object) -> list[Move] | None:
    """A list of moves, or an object with one under ``moves``. Raises UnreadableError."""
    if isinstance(answer, Mapping):
        parsing.check_keys(answer, _FIELDS)
        if not _has_printed_words(str([answer[key] for key in answer if key != "moves"])):
            raise UnreadableError("only what solve prints beside the moves")
        if answer.get("status") == "unsolvable":
            if answer.get("moves") is not None:
                raise UnreadableError("either moves or no solution", "unsolvable")
            return None
        answer = answer.get("moves")
    items = _limited(parsing.as_list(answer, "text or a list of moves"))
    return _limited([move for item in items for move in _moves_in_item(item)])


def _moves_in_item(item: object) -> list[Move]:
    """``"F+2"`` or ``("F", "+", 2)``."""
    match item:
        case [str(line), "+" | "-" | "*" | "/" as op, Integral() as digit] if int(digit) in range(
            10
        ):
            return _moves_in_item(f"{line}{op}{int(digit)}")
        case str():
            with suppress(UnreadableError):
                if moves := _from_words(item):
                    return moves
    raise UnreadableError('a move such as "F+2"', item if isinstance(item, str) else None)


def keystrokes(moves: Iterable[Move]) -> str:
    """The keys that play these moves in 12.com. The spaces are only for the eye."""
    return " ".join(map(str, moves)).lower().translate(str.maketrans("+*", "=."))

"""Where one trip of a written plan ends and the next begins."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from river_solver.model.puzzle import Puzzle

from .lexer import Lexer, Token, UnreadableError

NUMBERING = r"\*{0,2}(?:(?:step|trip|move|crossing) ?#?\d{1,6}[.:)]?|\d{1,6}[.:)](?!\d))"

Tokens = list[Token]


def cut(lexer: Lexer, text: str) -> list[Tokens]:
    """The tokens of each trip."""
    rows = [row.strip() for row in text.split("\n") if row.strip(",;-=_ \t\xa0")]
    if not rows:
        raise UnreadableError("the plan is empty")
    if len(rows) > 1 and rows[0].endswith(":"):  # a title
        del rows[0]
    if all(re.match(r"[-*\u2022] ", row) for row in rows):
        rows = [row[2:] for row in rows]
    numbering = re.compile(NUMBERING if lexer.numeric else rf"\(\d+\)|{NUMBERING}", re.IGNORECASE)
    if numbered := bool(numbering.match(rows[0])):
        rows = _unnumbered(rows, numbering)
    text = "\n".join(rows)
    if len(rows) > 1 and not re.search(r"[<>\u2190-\u21ff(\[{]", text):
        text = text.replace(";", ",")  # as some spreadsheets divide a row
    whole = lexer.tokens(text) if text[:1] in "[(" else []
    kinds = [token.kind for token in whole]
    if kinds[:2] == ["open", "open"] and kinds[-1] == "close":
        return list(_by_brackets(whole[1:-1]))  # a list of lists, over any number of lines
    if text[:1] + text[-1:] == "[]" and kinds.count("open") == 1:
        return [trip for trip in _by_commas(whole[1:-1]) if trip]
    parts = re.split(r"(?i)\n|[;|]|\bthen\b|(?<=[^\W\d]{3})\. ", text)
    lines = [tokens for part in parts if (tokens := lexer.tokens(part)) or "alone" in part]
    if not lines:
        raise UnreadableError("the plan names nobody")
    if not numbered and all(token.kind in ("name", "number", "comma", "bad") for token in lines[0]):
        if len(lines) == 1:
            return (
                [lines[0]]
                if _is_one_load(lexer.puzzle, text, lines[0])
                else _bare(lexer.puzzle, lines[0])
            )
        if _is_keys(lexer, text, lines):
            return [[token] for line in lines for token in line if token.kind == "name"]
    return [trip for line in lines for trip in _trips(line)]


def _unnumbered(rows: list[str], numbering: re.Pattern[str]) -> list[str]:
    """The trips of a numbered list, with a trip to a row or all in one."""
    if len(rows) > 1:
        return [row[match.end() :] if (match := numbering.match(row)) else row for row in rows]
    trips, depth = [""], 0
    for piece in re.split(f"(?i)((?<!\\S)(?:{numbering.pattern})(?=.))", rows[0]):
        if not depth and numbering.fullmatch(piece):
            trips.append("")
        else:
            trips[-1] += piece
            depth += piece.count("(") - piece.count(")")
    return trips


def _is_keys(lexer: Lexer, text: str, lines: list[Tokens]) -> bool:
    """Whether lines of initials are the 1984 keys, wrapped, rather than a load to a line."""
    kinds = {token.kind for line in lines for token in line}
    words = re.findall(r"\w+", text)
    return (
        _one_at_a_time(lexer.puzzle)
        and kinds == {"name"}
        and sum(map(len, words)) == sum(map(len, lines))
        and len(lines[0]) > 2
    )


def _one_at_a_time(puzzle: Puzzle) -> bool:
    return puzzle.sole_rower is not None and puzzle.boat.capacity == 2


def _is_one_load(puzzle: Puzzle, text: str, tokens: Tokens) -> bool:
    """Whether a line is different names that fit the boat: everyone, or a list with commas."""
    names = [token.text for token in tokens if token.kind == "name"]
    if not len(set(names)) == len(names) <= (puzzle.boat.capacity or puzzle.size):
        return False
    listed = text.count(",") == len(names) - 1
    keys = _one_at_a_time(puzzle) and not re.search(r"\w\w", text)
    return len(names) == puzzle.size or (listed and not keys)


def _bare(puzzle: Puzzle, tokens: Tokens) -> list[Tokens]:
    """One line with no arrows or brackets. Its widest separator divides the trips."""
    pairs = list(enumerate(pairwise(tokens), 1))
    for cuts in (
        [at for at, (one, other) in pairs if one.kind == "comma" and other.spaced],
        [at for at, (one, other) in pairs if other.spaced and one.kind != "number"],
        [at for at, (one, _) in pairs if one.kind == "comma"],
        [at for at, _ in pairs if _one_at_a_time(puzzle)],
    ):
        if cuts:
            return _split(tokens, cuts)
    return [tokens]


def _split(tokens: Tokens, cuts: list[int]) -> list[Tokens]:
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def _trips(line: Tokens) -> list[Tokens]:
    """The trips of one line."""
    kinds = [token.kind for token in line]
    if kinds.count("open") > 1:
        return list(_by_brackets(line))
    if kinds.count("arrow") > 1:
        return _by_arrows(line)
    if kinds.count("verb") > 1 and "comma" in kinds:
        return _by_commas(line)
    return [line]


def _by_commas(line: Tokens) -> list[Tokens]:
    return _split(line, [at + 1 for at, token in enumerate(line[:-1]) if token.kind == "comma"])


def _by_brackets(line: Tokens) -> Iterator[Tokens]:
    """A trip to each pair of brackets. What lies between two goes with the one it points from."""
    line = [token for token in line if token.kind != "comma"]
    if not line:
        return
    leading, trailing = line[0].kind != "open", line[-1].kind != "close"
    trip: Tokens = []
    closed = headed = False
    for token in line:
        if token.kind == "arrow":
            follows = not leading and not headed and (token.text == ">" or trailing)
            starts = not follows or (token.text == "<" and _is_mixed(line))
        else:
            starts = token.kind == "open" or (leading and not trailing)
        if closed and starts:
            yield trip
            trip, closed, headed = [], False, False
        trip.append(token)
        closed, headed = closed or token.kind == "close", headed or token.kind == "arrow"
    yield trip


def _is_mixed(line: Tokens) -> bool:
    """Whether arrows point from their loads: ``(a b) -> <- (a)``."""
    return any(a.kind == b.kind == "arrow" for a, b in pairwise(line[:40]))


def _by_arrows(line: Tokens) -> list[Tokens]:
    """A trip to each arrow, whether loads come before their arrows, after, or at their tails."""
    arrows = [at for at, token in enumerate(line) if token.kind == "arrow"]
    riders = [at for at, token in enumerate(line) if token.kind in ("name", "number", "bad")]
    runs: list[list[int]] = [[] for _ in range(len(arrows) + 1)]
    passed = 0
    for at in riders:
        while passed < len(arrows) and arrows[passed] < at:
            passed += 1
        runs[passed].append(at)
    if all(runs) and all(line[at].text == ">" for at in arrows):  # H -> F -> W: mere separators
        return [[t for t in part if t.kind != "arrow"] for part in _split(line, arrows)]
    if all(runs[:-1]) and not runs[-1]:
        return _split(line, [run[0] for run in runs[1:-1]])
    if all(runs[1:]) and not runs[0]:
        return _split(line, [run[-1] + 1 for run in runs[1:-1]])
    cuts = []
    for (left, right), run in zip(pairwise(arrows), runs[1:], strict=False):
        if line[left].text == ">":
            cuts.append(run[0] if run and line[right].text == ">" else right)
        elif line[right].text == "<":
            cuts.append(right)
        else:  # "<C CC>": two loads meet
            gaps = [at for at in run[1:] if line[at].spaced and line[at - 1].kind != "number"]
            commas = [at for at in run[1:] if line[at - 1].kind == "comma"]
            plain = [at for at in gaps if at not in commas]
            options = next((found for found in (commas, plain) if len(found) == 1), None)
            if options is None or (len(commas) == len(plain) == 1):
                reason = "cannot tell where this trip ends; put each on a line of its own"
                raise UnreadableError(reason, len(cuts) + 1)
            cuts += options
    return _split(line, cuts)

"""Text that is no reply and needs no search for its answer: `solve`'s output, or moves alone."""

from __future__ import annotations

import re

from dozen_solver.board import Board, Move
from dozen_solver.errors import InputError
from dozen_solver.notation.moves import KEYS_ONLY, parse_moves
from solver_common.replies import UnreadableError, parse_literal
from solver_common.replies.stance import retracts

from .mentions import mentions, strictly

_PICTURE = r"\A\s*A +B +C +D +E *\n(?:[F-J](?: +\d\d?){5} *\n){5}\n"
_SUMMARY = re.compile(rf"(?:{_PICTURE}|\A)Solved in \d+ moves? \((?:proved|at least) ")
_UNSOLVABLE = re.compile(rf"(?:{_PICTURE}|\A)Unsolvable\. Whatever is played [\w\s,]+\.\s*\Z")
_LIST_OF_ALL = re.compile(r"^# (?:all|the first) [\d,]+ of the shortest solutions$", re.MULTILINE)


def says_unsolvable(text: str) -> bool:
    return bool(_UNSOLVABLE.match(text)) or _json_fields(text).get("status") == "unsolvable"


def read(board: Board, text: str) -> list[Move] | None:
    """The moves, or None if the text is of another kind."""
    if _SUMMARY.match(text) and _LIST_OF_ALL.search(text):
        return _first_of_all(board, text)
    if _SUMMARY.match(text) or "lower_bound" in _json_fields(text):
        try:
            return parse_moves(text)
        except InputError as error:
            raise UnreadableError(str(error)) from None
    # Over several lines, a reply may give its plan twice, which the strict reader would join.
    is_one_line = "\n" not in text.strip() and not text.lstrip().startswith("{")
    if (is_one_line or _has_keys(text)) and not _has_telling_comment(text):
        moves = strictly(text)
        return moves if moves or not text.strip("[] \t\n") else None
    return None


def _json_fields(text: str) -> dict[str, object]:
    value = parse_literal(text) if '"lower_bound"' in text else None
    return value if isinstance(value, dict) else {}


def _has_keys(text: str) -> bool:
    """Whether the moves are in 12.com's keys, which have no plus and no star."""
    moves = re.sub("#.*", "", text)
    return bool(KEYS_ONLY.search(moves)) and not (re.search("[+*]", moves) and "= " in moves)


def _has_telling_comment(text: str) -> bool:
    """Whether what follows a "#" may be a Markdown heading with a move, or a second thought."""
    return any(mentions(said) or retracts(said) for said in re.findall("#(.*)", text))


def _first_of_all(board: Board, text: str) -> list[Move]:
    """`solve --all` lists solutions a line each. They count as one if they are all right."""
    try:
        plans = [moves for line in text.split("\n") if (moves := parse_moves(line))] or [[]]
        if all(len(p) == len(plans[0]) and board.after(p).is_solved for p in plans):
            return plans[0]
    except InputError as error:
        raise UnreadableError(f"in the list of solutions: {error}") from None
    raise UnreadableError("the solutions in the list are not all right; give one")

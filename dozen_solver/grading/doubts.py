"""Reasons to decline a plan: words around it that may add to it, change it or disown it."""

from __future__ import annotations

from dozen_solver.board import Move
from dozen_solver.notation.text import quoted

from .clauses import LEAD, Clause, near_move
from .runs import GOES_ON, INTRODUCES
from .words import operation_of, pattern

_AMENDS = pattern(
    r"""\b(?:repeat|redo|replay|once more|one more time|do the same|same (?:for|to|with|on)|likewise
    |and so on|etc|insert|swap (?:the|steps?|moves?)|instead|leave out|undo)\b
    |\b(?:do|play|apply|run|perform|use|each|every|both)\b[^.]{0,40}\b(?:twice|again|\w+ times)\b
    |^\W*(?:twice|again|\w+ times|[x\u00d7] ?\d)\W*$|^\.\.\.$"""
)
_REORDERS = pattern(r"\b(?:reverse order|in reverse|bottom to top|from the bottom|right to left)\b")
_MAY_BE_THE_SCRAMBLE = pattern(r"\b(?:reverse|invert|inverses?|scrambled?|undo\w*)\b")
_DISOWNS = pattern(
    r"""\b(?:do not|don't|never|avoid|wrong|incorrect|fails?|failed|(?:n't|not) work|tempting
    |for example|e\.g|format|suppose|what if|option|either|candidates?|one of)\b"""
)
_RESUMES = pattern(r"\b(?:then|next|after that|rest|remaining|continue|from t?here|further)\b")
_STATES_A_FACT = pattern(
    r"\b(?:is|are|was|be|been|has|have|get|\w+(?:s|ed)|done|equal|check|verify|confirm)\b|:$"
)
_NEEDS_NO_MOVE = pattern(
    r"""^\W*$|^\W*(?:done|finished|solved|check|verif|confirm|result|start|initial|original|goal
    |final (?:board|state|grid|result|check)|end\b|total|(?:now )?(?:all|every|the board))"""
)


class Doubts:
    """The checks on one plan. Each raises UnreadableError at the first clause that troubles it."""

    def __init__(self, clauses: list[Clause], played: list[Clause], solves: bool) -> None:
        """`played` are the clauses of the plan, and of any repetition of it."""
        self._clauses, self._solves = clauses, solves
        self._played = {id(clause) for clause in played}
        self._moves = {move for clause in played for move in clause.moves}
        self._first = next(at for at, clause in enumerate(clauses) if clause is played[0])

    def check(self) -> None:
        before, since = self._clauses[: self._first], self._clauses[self._first :]
        self._check_introduction(before, since[0])
        self._check_items(since)
        last = since[0]
        for clause, following in zip(since, [*since[1:], None], strict=True):
            if id(clause) in self._played:
                last = clause
            elif not (following and self._is_title_of(clause, following)):
                self._check_talk(clause, last)
            self._check_strays(clause, last)

    def _check_introduction(self, before: list[Clause], first: Clause) -> None:
        said = [clause for clause in before if clause.text]
        lead = f"{said[-1].text if said else ''} {first.lead}".strip()
        if said and (lead.endswith(":") or first.lead) and _DISOWNS.search(lead):
            raise said[-1].unreadable("the moves may not be meant as the answer")
        for clause in said[-2:]:
            is_backwards = not self._solves and _MAY_BE_THE_SCRAMBLE.search(clause.text)
            if _REORDERS.search(clause.text) or is_backwards:
                raise clause.unreadable("the moves may be meant in another order")
        if self._solves and not _RESUMES.search(lead[-40:]):
            return
        is_whole = INTRODUCES.search(lead) and not _RESUMES.search(lead[-40:])
        is_listed = first.line.count == 1 or first.line.fenced
        for clause in said:
            strays = [*clause.strays, *clause.moves]
            unplayed = [move for move in strays if move not in self._moves]
            is_vague = is_listed and not any(unplayed) and not _RESUMES.search(lead[-40:])
            if unplayed and not (is_whole or is_vague or (self._solves and not any(unplayed))):
                raise _left_out(clause)
        if said and not self._solves and GOES_ON.search(first.lead):
            raise first.unreadable("the plan seems to begin before this move")
        if said and not self._solves and said[-1].line.label and (first.line.count or 0) > 1:
            raise _no_move(said[-1])

    def _check_items(self, since: list[Clause]) -> None:
        """Every numbered item of the list needs a move, on its own line or below it."""
        empty: Clause | None = None
        count, is_same_list = since[0].line.count or 0, since[0].line.count is not None
        for clause in since:
            line = clause.line
            if line.count is not None and line.count != count and not line.depth > 1:
                if empty:
                    raise _no_move(empty)
                is_same_list &= line.count > count
                count = line.count
                if is_same_list and (clause.strays or not _NEEDS_NO_MOVE.match(clause.text)):
                    empty = clause
            if id(clause) in self._played:
                empty = None
        if empty and (empty.strays or not self._solves):
            raise _no_move(empty)

    def _is_title_of(self, clause: Clause, following: Clause) -> bool:
        is_title = clause.line.label or clause.line.kind == "heading" or clause.text.endswith(":")
        return bool(is_title) and bool(following.moves) and not _AMENDS.search(clause.text)

    def _check_talk(self, clause: Clause, last: Clause) -> None:
        text = clause.text
        is_backwards = not self._solves and _MAY_BE_THE_SCRAMBLE.search(text)
        if _AMENDS.search(text) or _REORDERS.search(text) or is_backwards:
            raise clause.unreadable(f"{quoted(text)} may change the plan")
        lead = LEAD.match(text)
        start = lead.end() if lead else 0
        near = near_move(text) if clause.strays == [None] else None
        if near and not _describes(text, last):
            is_order = near.start() <= start or GOES_ON.search(text[:start])
            if is_order or not (self._solves or _STATES_A_FACT.search(text[: near.start()])):
                raise _no_move(clause)
        elif not clause.strays and GOES_ON.search(text[:start]) and not clause.moves:
            if not _STATES_A_FACT.search(text):
                raise _no_move(clause)
        elif not self._solves and clause.line.bullet and clause.line.depth == last.line.depth:
            is_sibling = last.line.bullet and last.line.block == clause.line.block
            if is_sibling and clause.line is not last.line and not _NEEDS_NO_MOVE.match(text):
                raise _no_move(clause)

    def _check_strays(self, clause: Clause, last: Clause) -> None:
        is_played = id(clause) in self._played
        strays: list[Move | None] = [*clause.strays, *([] if is_played else clause.moves)]
        if not strays or (strays == [None] and not is_played and near_move(clause.text)):
            return
        is_new = any(move not in self._moves for move in strays)
        goes_on = GOES_ON.search(clause.text[len(clause.lead) :] if is_played else clause.text)
        if self._solves:
            is_doubtful = is_new and (goes_on or clause.describes or _DISOWNS.search(clause.text))
        else:
            is_doubtful = is_new or goes_on or (is_played and last.moves[-1] in strays)
        if is_doubtful:
            raise _left_out(clause)


def _describes(text: str, last: Clause) -> bool:
    """Whether words such as "Add 2 to the top row" only spell out the numbered move above them."""
    near, move = near_move(text), last.moves[-1]
    if not (near and near["verb"] and last.line.label) or GOES_ON.search(text):
        return False
    names_another = pattern(rf"\b(?-i:(?!{move.line}\b)[A-J]{{1,2}})\b").search(text)
    return operation_of(near["verb"]) == move.op and not names_another


def _left_out(clause: Clause) -> Exception:
    return clause.unreadable(f"{quoted(clause.text)} names a move that may belong to the plan")


def _no_move(clause: Clause) -> Exception:
    return clause.unreadable(
        f"cannot read {quoted(clause.text)}; "
        "a move is a line A-J, one of + - * / and a digit, such as F+2"
    )

"""Reasons to decline a plan: words around it that may add to it, change it or disown it.

A plan that solves the board is hardly an accident, so it takes a plain sign to doubt one. A plan
that fails may have failed because a move was missed, so there the checks are stricter.
"""

from __future__ import annotations

from dozen_solver.notation.text import quoted
from solver_common.replies import Line, UnreadableError
from solver_common.replies.patterns import pattern

from .clauses import LEAD, REPEATS, Clause
from .mentions import AMOUNT, near_move
from .runs import GOES_ON, INTRODUCES
from .words import operation_of

_AMENDS = pattern(
    r"""\b(?:repeat|redo|replay|once more|one more time|do the same|same (?:for|to|with|on)|likewise
      |and so on|etc|insert|swap (?:the|steps?|moves?)|instead|leave (?:\w+ )?(?:out|off)|undo
      |meant|typo|kidding|joking|joke|one of (?:those|these|them|the two)|whichever
      |(?:not|n't) solved|(?:different|another|wrong) (?:board|puzzle))\b
    |\b(?:do|play|apply|run|perform|use|each|every|both)\b[^.]{0,40}\b(?:twice|again|\w+ times)\b
    |^\W*(?:twice|again|\w+ times|[x\u00d7] ?\d)\W*$|^\.\.\.$
    |^\W*(?:(?:but|and|so|now|just|please|then),? ){0,3}
      (?:play|do(?! you)|don't (?:play|do)|apply|use|put|change|switch|drop|replace|omit)\b
      (?! (?:these|those|them) (?:\w+ )?(?:moves|steps|in order))"""
)
_REORDERS = pattern(r"\b(?:reverse order|in reverse|bottom to top|from the bottom|right to left)\b")
_MAY_BE_THE_SCRAMBLE = pattern(
    r"\b(?:reverse|invert|inverses?|scrambled? (?:was|is|by|with)|undo\w*)\b"
)
_DISOWNS = pattern(
    r"""\b(?:do not|don't|never|avoid|wrong|incorrect|fails?|failed|(?:n't|not) work|tempting
    |for example|e\.g|format|suppose|what if|option|either|candidates?|one of|better)\b"""
)
_RESUMES = pattern(
    r"""\b(?:the rest|remaining|continue|from t?here|further|after that)\b
    |(?:^\W*|[.,] |and )(?:then|next|finally|lastly)\b(?! the \w+\W*$| at )"""
)
_LEADS_TO_AN_ORDER = pattern(r"(?:\b(?:so|and|then|now|finally|also)(?: we| I)?,?|[,:]) $")
_NAMES_A_LINE = pattern(r"\b(?:rows?|col(?:umn)?s?) ((?-i:[A-J]))\b")
_IS_SO = pattern(
    r"""\b(?:is|are|was|were|has|have|becomes?|reads?|holds?|contains?|shows?|stays?|remains?
    |match(?:es)?|equals?)\b|[:=\u2192|]|->|\d[, ]+\d"""
)
_STATES_A_FACT = pattern(
    r"\b(?:is|are|was|be|been|has|have|get|see|\w+(?:s|ed)|done|equal|check|verify|confirm)\b|:$"
)
_NEEDS_NO_MOVE = pattern(
    r"""^\W*$|^\W*(?:done|finished|solved|check|verif|confirm|result|start|initial|original|goal
    |final (?:board|state|grid|result|check)|end\b|total|(?:now )?(?:all|every|the board))"""
)
_LEAD_LENGTH = 40
"""The characters just before a plan, which tell whether it carries on from something."""


class Doubts:
    """The checks on one plan. Each raises UnreadableError at the first clause that troubles it."""

    def __init__(self, clauses: list[Clause], played: list[Clause], solves: bool) -> None:
        """`played` are the clauses of the plan, and of any repetition of it."""
        self._solves = solves
        self._played = {id(clause) for clause in played}
        self._moves = {move for clause in played for move in clause.moves}
        self._lines = {move.line for move in self._moves}
        first = next(at for at, clause in enumerate(clauses) if clause is played[0])
        self._before = [clause for clause in clauses[:first] if clause.text]
        self._since = clauses[first:]

    def check(self) -> None:
        if self._before:
            self._check_introduction()
        self._check_numbered_items()
        last = self._since[0]
        for clause, following in zip(self._since, [*self._since[1:], None], strict=True):
            if id(clause) in self._played:
                last = clause
            elif not (following and _is_title_of(clause, following)):
                self._check_talk(clause, last)
            self._check_strays(clause)

    def _check_introduction(self) -> None:
        """The words before the plan must offer it as the answer, and hold no move of it."""
        first, above = self._since[0], self._before[-1]
        lead = f"{above.text} {first.lead}".strip()
        if (lead.endswith(":") or first.lead) and _DISOWNS.search(lead):
            raise above.unreadable("the moves may not be meant as the answer")
        if above.text.endswith(":") and REPEATS.search(above.text):
            raise above.unreadable("the moves may be meant more than once")
        for clause in self._before[-2:]:
            if self._reorders(clause):
                raise clause.unreadable("the moves may be meant in another order")
        if self._solves:
            return
        if not lead.endswith((".", "!")) and _RESUMES.search(lead[-_LEAD_LENGTH:]):
            raise first.unreadable("the plan seems to begin before this move")
        if above.line.label and (first.line.count or 0) > 1:
            raise _no_move(above)
        if INTRODUCES.search(lead):
            return
        opens_a_list = 1 in (first.line.count, above.line.count) or first.line.fenced
        for clause in self._before:
            unplayed = {*clause.strays, *clause.moves} - self._moves
            is_vague = bool(unplayed) or self._may_move_another_line(clause)
            if any(unplayed) or (is_vague and not opens_a_list):
                raise _left_out(clause)

    def _check_numbered_items(self) -> None:
        """Every item of a numbered plan needs a move, on its own line or below it."""
        count, empty = self._since[0].line.count, None
        if count is None:
            return
        for clause in self._since:
            line = clause.line
            if line.count is not None and line.count != count and line.depth <= 1:
                if empty:
                    raise _no_move(empty)
                if line.count < count:  # another list
                    return
                count = line.count
                empty = clause if clause.strays or not _NEEDS_NO_MOVE.match(clause.text) else None
            if id(clause) in self._played:
                empty = None
        if empty and (empty.strays or not self._solves):
            raise _no_move(empty)

    def _check_talk(self, clause: Clause, last: Clause) -> None:
        """A clause among or after the moves must not amend them, nor give a move in other words."""
        may_repeat = not self._solves and REPEATS.search(clause.text)
        if may_repeat or _AMENDS.search(clause.text) or self._reorders(clause):
            raise clause.unreadable(f"{quoted(clause.text)} may change the plan")
        if clause.notation or any(clause.strays) or _spells_out(clause, last):
            return
        if self._may_be_an_order(clause) or self._may_move_another_line(clause):
            raise _no_move(clause)
        is_fact = _NEEDS_NO_MOVE.match(clause.text) or _IS_SO.search(clause.text)
        if _is_next_bullet(clause.line, last.line) and not (self._solves or is_fact):
            raise _no_move(clause)

    def _check_strays(self, clause: Clause) -> None:
        """A move that is named and not played must be no more than a comment."""
        is_played = id(clause) in self._played
        strays = {*clause.strays, *([] if is_played else clause.moves)}
        if not strays or (strays == {None} and not is_played and near_move(clause.text)):
            return
        is_new = not strays <= self._moves
        goes_on = GOES_ON.search(clause.text, len(clause.lead) if is_played else 0)
        if self._solves:
            is_doubtful = is_new and (goes_on or clause.describes or _DISOWNS.search(clause.text))
        else:
            is_doubtful = is_new or goes_on or (is_played and clause.moves[-1] in strays)
        if is_doubtful:
            raise _left_out(clause)

    def _reorders(self, clause: Clause) -> bool:
        is_backwards = not self._solves and _MAY_BE_THE_SCRAMBLE.search(clause.text)
        return bool(is_backwards or _REORDERS.search(clause.text))

    def _may_be_an_order(self, clause: Clause) -> bool:
        text, lead = clause.text, LEAD.match(clause.text)
        start = lead.end() if lead else 0
        if not (near := near_move(text)):
            return bool(GOES_ON.search(text, 0, start)) and not _STATES_A_FACT.search(text)
        is_order = near.start() <= start or _LEADS_TO_AN_ORDER.search(text, 0, near.start())
        return not self._solves or bool(is_order and (AMOUNT.search(text) or not near["verb"]))

    def _may_move_another_line(self, clause: Clause) -> bool:
        """Whether it names a line that the plan leaves alone, and does more than describe it."""
        others = set(_NAMES_A_LINE.findall(clause.text)) - self._lines
        if self._solves and _NAMES_A_LINE.match(clause.text):
            return False
        return bool(others) and not _IS_SO.search(clause.text)


def _is_title_of(clause: Clause, following: Clause) -> bool:
    is_title = clause.line.label or clause.line.kind == "heading" or clause.text.endswith(":")
    return bool(is_title) and bool(following.moves) and not _AMENDS.search(clause.text)


def _is_next_bullet(line: Line, above: Line) -> bool:
    is_same_list = (line.depth, line.block) == (above.depth, above.block)
    return bool(line.bullet and above.bullet) and is_same_list and line is not above


def _spells_out(clause: Clause, last: Clause) -> bool:
    """Whether words such as "Add 2 to the top row" only repeat the numbered move above them."""
    near, move = near_move(clause.text), last.moves[-1]
    if not (near and near["verb"] and last.line.label) or GOES_ON.search(clause.text):
        return False
    names_another = pattern(rf"\b(?-i:(?!{move.line}\b)[A-J]{{1,2}})\b").search(clause.text)
    return operation_of(near["verb"]) == move.op and not names_another


def _left_out(clause: Clause) -> UnreadableError:
    return clause.unreadable(f"{quoted(clause.text)} may name a move of the plan")


def _no_move(clause: Clause) -> UnreadableError:
    return clause.unreadable(
        f"cannot read {quoted(clause.text)}; "
        "a move is a line A-J, one of + - * / and a digit, such as F+2"
    )

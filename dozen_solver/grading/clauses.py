"""One line of an answer as clauses, each of which plays some moves or only talks.

A clause *plays* moves if it is a lead such as "Then", the moves, and perhaps a remark. A move that
is named anywhere else is a *stray*. Strays are never played, and never forgotten: `doubts` decides
whether the plan can stand without them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from dozen_solver.board import Move
from dozen_solver.notation.text import quoted
from solver_common.replies import Line, UnreadableError
from solver_common.replies.patterns import pattern

from .mentions import mentions, near_move, strictly
from .words import Mention, with_plain_signs

_CLAUSE_END = pattern(
    r"""\([^()]*\)|(?P<end>(?<!col\.)(?<!e\.g\.)(?<!i\.e\.)(?<=[.!?;]) (?!\()
    |(?<=,) (?=(?:and )?(?:then|next|finally|lastly|after that|followed by)\b)
    |(?<=[\d)]) (?=and (?:then|finally)\b))"""
)
_FILLER = r"""(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|fourth|fifth|sixth|then|next|now|finally
    |last(?:ly)?|after (?:that|this|which)|afterwards?|followed|so|and|ok(?:ay)?|sure|just|simply
    |i|we|you|(?:i|we|you)'(?:ll|d)|let's|it'?s|will|can|should|need|think|got|go|to|apply|play|do
    |use|perform|make|start|begin|finish|end|off|up|with|by|solves?|solved|it|the|a|my|is|are|in|on
    |for|moves?|answer|solution|sequence|board|puzzle|shortest|optimal|best|final|operation)\b"""
_NUMBERING = r"^\W{0,2}(?:\d{1,6}\b|[a-z][.)] )|(?:move|step) \d+ (?:=|is)"
LEAD = pattern(rf"(?:{_FILLER}|{_NUMBERING}|[^\w~?]){{0,24}}")
"""Words that may stand before a move that is played, such as "Then we apply"."""
_PREFACE = pattern(r"(?P<mark>[:,\u2014\u2192|]| -|->|\bso) ?")
_TELLS_WHEN = pattern(r"(?:once|when|with) (?:that|this)\b|to (?:finish|end|start|begin)\b")
_UNSURE = pattern(
    r"""\b(?:not|never|no|avoid|without|instead|if|unless|either|or|maybe|perhaps|could|might|would
    |try|tried|suppose|option\w*|alternative\w*|attempt|candidate|guess|example|wrong|illegal
    |invalid|undo|skip|except|before|rejected|bad|like|such as|format|write)\b|n't\b|e\.g\.|~~"""
)
_BETWEEN = pattern(r"""(?:[-,;|>\u2192 "'\[\]&]|\), ?\(|\)|=>|and\b|then\b|followed by\b){1,12}""")
_ASIDE = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)| \[[^][]*\]")
_REMARK = pattern(
    r"""[])"']*(?:[^\w?]*$|,? ?(?:[:|#\u2014\u2192(\[]|//|- |--|->|=>|<-
      |[\u2190\u2705\u2713\u2714])
    |,? (?:to (?!(?:row|col|line|cell|the|[a-j]\b))[a-z]|(?:so|which|since|because|as|now
      |in that order|in order|again|respectively|giving|making|leaving|turning|bringing|getting
      |yielding|resulting|fixing|solving)\b)
    |(?: \d\d?\b){5}|,? and (?:you|we|it|that|the|every|all|done)\b)"""
)
_TELLS_EFFECT = pattern(
    r""" ?=(?!>)| (?:will |then |now )?
    (?!(?:has|was|needs|comes|goes|means|requires|times|plus|minus|fails|breaks|less|across)\b)
    (?:[a-z]{2,12}s|give|make|turn|solve|finish|work|should (?:do|solve|work)
    |is (?:the|my|a)(?: \w+)? (?:answer|solution))\b"""
)
_TALKS_ABOUT = pattern(
    r"""\?|,? (?:\w+ )?(?:would|could|must|can|cannot|has|have|is|are|was|were|comes?|goes|needs?
    |needed|requires?|means|alone|commutes?)\b|,? (?:first|last)\b"""
)
REPEATS = pattern(
    r"""\b(?:twice|thrice|(?:\d+|two|three|four|five|six|several) times)\b
    (?! (?:too|as|the|what|its|that|\d|twelve|larger|bigger|smaller|higher))"""
)
_CHANGES_THE_MOVE = pattern(
    r"""[(\[] ?(?:[x*\u00d7] ?\d|\d ?[x\u00d7]) ?[)\]]|^ ?[-+*/x\u00d7] ?\d\W*$
    |\b(?:repeat\w*|optional\w*|skip\w*|instead|undo\w*|illegal|invalid|rejected|cancel\w*|maybe
      |not (?:allowed|legal|played|needed|this)|if (?:needed|necessary|you)|only (?:to|on|for)
      |(?:and|it|this|that) again|once more|one more|\dx|both (?:rows|col\w*)
      |also (?:to |on |for )?(?:rows?|col\w*|[a-j])|and (?:rows?|col\w*)|until
      |except|likewise|similarly|same (?:for|to|with|on)|as well|before (?:step|move|that|this)
      |(?:this|it) (?:first|last)|typo|wrong|mistake\w*|error|example|joke|ignor\w+|unnecessary
      |(?:would|do|did|will|wo|should)(?: not|n't) (?:make|play|do|use|count|work|apply))\b
    |\b(?:no|only)\W*$|\bcells? (?-i:[A-J]{2}) (?:only|alone)
    |[\u274c\u2717\u2718\U0001f6ab]|\( ?or\b|\btoo\W*$"""
)
_LOOKS_LIKE_A_VALUE = re.compile(r"[A-J] ?[=.]|[F-J][AD] \d|[a-j] [=.]")
"""In a reply, "A = 12" and "FA 6" are no keys of the old programs."""


@dataclass
class Clause:
    line: Line
    text: str
    moves: list[Move] = field(default_factory=list)
    notation: str = ""
    lead: str = ""
    """The words before the moves."""
    remark: str = ""
    """The words after the last move."""
    describes: bool = False
    """Whether it tells what the moves do, and so may be a comment on a plan given elsewhere."""
    strays: list[Move | None] = field(default_factory=list)
    """None stands for what looks like a move and cannot be read."""

    def unreadable(self, reason: str) -> UnreadableError:
        return UnreadableError(reason, line=self.line.number)


def clauses(line: Line) -> Iterator[Clause]:
    text = with_plain_signs(line.text)
    if moves := _typed(text):
        yield Clause(line, text, moves, "signs")
        return
    start = 0
    for mark in _CLAUSE_END.finditer(text):
        if mark["end"]:
            yield _read(Clause(line, text[start : mark.start()]))
            start = mark.end()
    yield _read(Clause(line, text[start:]))


def _typed(text: str) -> list[Move]:
    """The moves of a line that holds nothing else, but perhaps a comment that changes nothing."""
    moves, _, comment = text.partition("#")
    is_telling = comment and (mentions(comment) or _may_change_a_move(comment))
    return [] if is_telling or _LOOKS_LIKE_A_VALUE.search(moves) else strictly(moves)


def _may_change_a_move(remark: str) -> bool:
    return bool(REPEATS.search(remark) or _CHANGES_THE_MOVE.search(remark))


def _read(clause: Clause) -> Clause:
    text, found = clause.text, mentions(clause.text)
    if not found:
        clause.strays = [None] if near_move(text) else []
    elif not (_read_lead(clause, text[: found[0].start]) and _read_moves(clause, found)):
        clause.moves, clause.strays = [], [mention.move for mention in found]
    return clause


def _read_lead(clause: Clause, lead: str) -> bool:
    """Whether the words before a move leave no doubt that it is played."""
    clause.lead = lead
    if LEAD.fullmatch(lead):
        is_gerund = re.match(r"[a-zA-Z]+ing\b", clause.text[len(lead) :])
        clause.describes = bool(is_gerund) and not lead.endswith("by ")
        return True
    if REPEATS.search(lead):
        raise clause.unreadable(f"{quoted(lead.strip())} may repeat the move")
    marks = list(_PREFACE.finditer(lead))
    if not marks or _UNSURE.search(lead):
        return lead.endswith(" (") and bool(near_move(lead)) and not _UNSURE.search(lead)
    is_a_sentence = marks[-1]["mark"] in (",", "so")
    clause.describes = is_a_sentence and not _TELLS_WHEN.match(lead)
    if (near := near_move(lead)) and (is_a_sentence or not near["verb"]):
        return False
    return bool(LEAD.fullmatch(lead, marks[-1].end()))


def _read_moves(clause: Clause, found: list[Mention]) -> bool:
    """Read a run of moves and the remarks on them. False if they are only talked about."""
    text, played, end = clause.text, [found[0]], _after_aside(clause.text, found[0].end)
    remarked: list[Mention] = []
    for mention in found[1:]:
        between = _BETWEEN.fullmatch(text, end, mention.start) if end <= mention.start else None
        if between and (mention.notation == played[-1].notation or _joins(between[0])):
            played.append(mention)
            end = _after_aside(text, mention.end)
        else:
            remarked.append(mention)
    if not _read_tail(clause, text[end:]):
        return False
    for mention, following in zip(played, [*played[1:], None], strict=True):
        remark = text[mention.end : following.start if following else None]
        if mention.move is None and clause.describes:
            return False
        if mention.move is None:
            raise clause.unreadable(mention.fault)
        if _may_change_a_move(remark):
            raise clause.unreadable(f"the remark {quoted(remark.strip())} may change the move")
        clause.moves.append(mention.move)
    clause.notation, clause.remark = played[0].notation, text[played[-1].end :]
    clause.strays = _strays_in_remarks(clause, played, remarked)
    if re.search(r"(?i)(?:\band|,) (?:add|subtract|multiply|divide|halve|double)\b", text[end:]):
        clause.strays.append(None)
    return True


def _after_aside(text: str, at: int) -> int:
    aside = _ASIDE.match(text, at)
    return aside.end() if aside else at


def _joins(between: str) -> bool:
    """Whether a move in another notation is a further move, and not the same one in other words."""
    return bool(re.search("[a-z,]", between))


def _read_tail(clause: Clause, tail: str) -> bool:
    if _REMARK.match(tail):
        return True
    if _TELLS_EFFECT.match(tail):
        clause.describes = True
        return not _UNSURE.search(tail)
    if _TALKS_ABOUT.match(tail) or clause.describes:
        return False
    raise clause.unreadable(f"cannot read {quoted(tail.strip())} after the move")


def _strays_in_remarks(
    clause: Clause, played: list[Mention], remarked: list[Mention]
) -> list[Move | None]:
    """A remark that opens with a move says the last one again, and must agree with it."""
    if len(played) > 1 and [mention.move for mention in remarked] == clause.moves:
        return []
    strays = []
    in_order = sorted(played + remarked)
    are_remarks = set(remarked)
    for before, mention in pairwise(in_order):
        if mention not in are_remarks:
            continue
        gap = clause.text[before.end : mention.start]
        if before in are_remarks or not re.fullmatch(r"\W+(?:i\.e\.,? |that is,? )?", gap):
            strays.append(mention.move)
        elif mention.move != before.move:
            raise clause.unreadable(f"the remark on {before.move} names another move")
    return strays

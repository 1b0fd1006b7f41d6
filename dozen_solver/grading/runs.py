"""Gathering clauses into *runs*: stretches of moves that plainly belong to one list."""

from __future__ import annotations

from dataclasses import dataclass, field

from dozen_solver.board import Move
from solver_common.replies import Line
from solver_common.replies.patterns import pattern

from .clauses import Clause

GOES_ON = pattern(
    r"\b(?:then|next|finally|lastly|after (?:that|this|which)|afterwards?|followed|also|finish)\b"
)
INTRODUCES = pattern(
    r"""\b(?:solutions?|answer|summary|sequence|moves|steps|plan|in short|in full|altogether|recap
    |in other words|that is(?=[,:])|compact\w*|notation|one line|all together|verif\w+
    |check\w*|tl;dr)\b"""
)
_AGAIN = pattern(r"\bagain\b")
_CHECKS = pattern(r"\b(?:verif\w+|check\w*|why|explanation|analysis|reasoning|observations?)\b")


@dataclass
class Run:
    clauses: list[Clause] = field(default_factory=list)
    is_comment: bool = False
    """Whether it may only discuss moves that another run plays."""
    item: Line | None = None
    """The numbered line that its last moves stand on or under."""

    @property
    def moves(self) -> list[Move]:
        return [move for clause in self.clauses for move in clause.moves]


def gather(clauses: list[Clause]) -> list[Run]:
    """The runs, in order. A move that is at once said again in other words counts once."""
    runs: list[Run] = []
    item: Line | None = None
    is_introduced = is_check = False
    for clause in clauses:
        line = clause.line
        if line.label and _opens_an_item(line, item, runs):
            item = line
        if not clause.moves:
            if _is_title(clause) and not line.label:
                is_introduced |= bool(INTRODUCES.search(clause.text))
                is_check = bool(_CHECKS.search(clause.text))
            continue
        if _AGAIN.search(clause.text) and not _was_played(runs, clause):
            raise clause.unreadable("the move may be meant twice")
        if runs and _says_again(runs[-1], clause, item):
            clause.moves = []
            continue
        if not runs or not _continues(runs[-1], clause, item, is_introduced):
            runs.append(Run(is_comment=True))
        run = runs[-1]
        run.clauses.append(clause)
        run.is_comment &= is_check or (clause.describes and not line.label)
        run.item, is_introduced = item, False
    return runs


def _was_played(runs: list[Run], clause: Clause) -> bool:
    """Whether a move that is played "again" follows one on the same line, as it should."""
    recent = [move for earlier in runs[-1].clauses[-5:] for move in earlier.moves] if runs else []
    return clause.moves[-1].line in [move.line for move in recent + clause.moves[:-1]]


def _opens_an_item(line: Line, item: Line | None, runs: list[Run]) -> bool:
    """A list inside an item is part of it, unless that is a heading with its own move."""
    if item is None or line.depth <= item.depth:
        return True
    return item.kind != "text" and bool(runs) and runs[-1].clauses[-1].line is item


def _is_title(clause: Clause) -> bool:
    return clause.line.kind == "heading" or clause.text.endswith(":") or clause.text.count(" ") < 3


def _says_again(run: Run, clause: Clause, item: Line | None) -> bool:
    last = run.clauses[-1]
    if item is not run.item or clause.moves != last.moves or GOES_ON.search(clause.lead):
        return False
    if _AGAIN.search(clause.text):
        return False
    is_under_its_item = last.line is item and clause.line is not item
    is_explained = clause.describes and not last.describes
    return clause.notation != last.notation or is_under_its_item or is_explained


def _continues(run: Run, clause: Clause, item: Line | None, is_introduced: bool) -> bool:
    last, line = run.clauses[-1], clause.line
    if item is not run.item:
        return run.item is not None and item is not None and _is_next(run.item, item)
    if is_introduced or INTRODUCES.search(clause.lead):
        return False
    if line is last.line:
        return line is item or bool(GOES_ON.search(clause.lead)) or _is_alike(last, clause)
    if item is not None:
        is_nested = line.block == last.line.block and last.line is not item
        return is_nested and _is_alike(last, clause)
    if line.block == last.line.block:
        return _is_alike(last, clause)
    is_single = len(clause.moves) == len(last.moves) == 1
    is_same_form = (clause.notation, line.fenced) == (last.notation, last.line.fenced)
    is_spaced = line.number == last.line.number + 2 and line.block == last.line.block + 1
    fits = (is_same_form and (is_single or is_spaced)) or bool(GOES_ON.search(clause.lead))
    return fits and _is_alike(last, clause)


def _is_alike(last: Clause, clause: Clause) -> bool:
    """A heading among plain lines may be a move that was commented out."""
    return (last.describes, last.line.kind) == (clause.describes, clause.line.kind)


def _is_next(item: Line, following: Line) -> bool:
    """Numbers may skip or stall, as in a list that is all "1.", but they never go back."""
    if item.count is None or following.count is None:
        return following.count != 1
    if following.count == item.count:
        return following.block == item.block
    return following.count > item.count

"""Trips told in a plain sentence.

    The farmer takes the hen across and returns alone.        Send one cannibal back.

A sentence is one or more `clauses`, each of which is a trip. What follows a word such as "because"
is handed back as a remark.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace

from river_solver.grading.phrases import (
    BANK,
    read_heading,
)
from river_solver.grading.spelling import Spelling
from river_solver.grading.steps import Step
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

from .clauses import END, HEAD, OBJECT, PRONOUN, RIDERS, Clause, read_clause

LEAD = grammar(
    rf"""(?:(?:first|firstly|second|third|then|next|now|finally|lastly|and|but|so|again|afterwards?
      |after that|at last|to (?:start|begin|finish)|start by|begin by|this time|once there|simply
      |have|let|(?:on|for) the \w+ (?:trip|crossing)){END},? ){{0,3}}
    (?:(?:to (?:stop|avoid|prevent|keep)|since|because) [^,]{{1,80}}, )?"""
)
JOINT = grammar(rf"[ ,]{{0,2}}(?:(?:and|but|then|before|after which){END} ?|> ?|(?<=, ))")
LEAVING = grammar(
    rf"""(?:(?:{PRONOUN}|{RIDERS}) )?(?:then )?
    (?:leav(?:es?|ing)|drop(?:s|ping)?|unloads?|deposits?)
    (?: off)? (?:{OBJECT}|it|her|him|them){END}
    (?: (?:off|there|behind|alone|together|safely|(?:on|at) {BANK}|with {OBJECT}){END}){{0,4}}"""
)
REMARK = grammar(
    r"""[ ,]{0,2}(?:because|since|as|so|while|which|who|where|leaving|taking|costing|making|keeping
      |ensuring|joining|completing|to (?:get|fetch|pick|collect|bring|join|avoid|prevent|keep|finish
      |complete|retrieve|reunite)|for|in|at|total|time)(?![a-z])|[ ]?[=>]
    |, (?=[^,]{0,60}(?:\b(?:is|are|now|stays?|waits?|remains?|min\w*)\b|:))"""
)
STATE_VERB = re.compile(r"\b(?:is|are|stays?|remains?|waits?)\b")


@dataclass
class Told:
    """The trips of a sentence, and what else it says."""

    steps: list[Step]
    remark: str
    subject: tuple[str, ...]
    """Whom a later "he" or "they" would mean."""


def read_sentence(spelling: Spelling, shape: str, subject: tuple[str, ...] = ()) -> Told | None:
    """What a sentence tells, or None if it does not start with a trip or cannot be followed."""
    arrow = shape[0] if shape.startswith(("<", ">")) else ""
    shape = shape.rstrip(" .!,").removeprefix(arrow).removeprefix(" ")
    clauses: list[Clause] = []
    opening, end = _opening(shape, 0), 0
    if shape and not opening:
        return None
    while opening:
        end = opening.end()
        if opening.re is HEAD:
            if (clause := read_clause(spelling, opening, subject, bool(clauses))) is None:
                return None
            end, subject = clause.end, clause.subject or ()
            clauses.append(clause)
        joint = JOINT.match(shape, end)
        opening = _opening(shape, joint.end()) if joint else None
    if (remark := _remark(shape, end)) is None:
        return None
    if arrow and clauses:
        clauses[0].heading += f" {arrow}"
    steps = _steps(spelling, clauses)
    return None if steps is None else Told(steps, remark, subject)


def _opening(shape: str, at: int) -> re.Match[str] | None:
    """The head of the next clause, or words such as "leaves it there", which move nobody."""
    lead = LEAD.match(shape, at)
    at = lead.end() if lead else at
    return LEAVING.match(shape, at) or HEAD.match(shape, at)


def _remark(shape: str, at: int) -> str | None:
    """The rest of the sentence, or None unless it opens as a remark does."""
    joint = JOINT.match(shape, at)
    if joint and "and" in joint[0]:
        rest = shape[joint.end() :]
        return rest if STATE_VERB.search(rest[:60]) else None
    return shape[at:] if at == len(shape) or REMARK.match(shape, at) else None


def _steps(spelling: Spelling, clauses: list[Clause]) -> list[Step] | None:
    """A step to each clause, but one that only fills the boat is joined to the next."""
    steps: list[Step] = []
    boarded: tuple[str, ...] = ()
    for at, clause in enumerate(clauses):
        following = clauses[at + 1] if at + 1 < len(clauses) else None
        if _only_boards(clause, following):
            boarded += clause.others
            continue
        if clause.head["lift"] or (clause.it and not boarded) or (boarded and clause.others):
            return None
        clause.others += boarded
        if (step := _step(spelling, clause)) is None:
            return None
        steps.append(replace(step, loose_heading=step.loose_heading or bool(boarded)))
        boarded = ()
    return steps


def _only_boards(clause: Clause, following: Clause | None) -> bool:
    if following is None or following.head["subject"] or following.alone or following.empty:
        return False
    if clause.head["lift"]:
        return True
    goes_nowhere = not clause.heading.strip() and not following.others
    return bool(clause.head["carry"] and clause.others and goes_nowhere)


def _step(spelling: Spelling, clause: Clause) -> Step | None:
    puzzle, head = spelling.puzzle, clause.head
    subject, others = clause.subject or (), clause.others
    if subject and (head["carry"] or "").startswith("sen"):
        return None  # The sender may or may not go too.
    if not subject and not others and not puzzle.sole_rower and not clause.empty:
        raise UnreadableError("the trip does not say who is aboard")
    if head["carry"] and not others and not clause.heading.strip():
        return None  # It takes time, say.
    if others and (clause.empty or (clause.alone and not subject and head["go"])):
        return None
    if subject == (puzzle.sole_rower,):
        others = tuple(name for name in others if name != puzzle.sole_rower)
    if any(puzzle.by_name[n].count == 1 < heads for n, heads in Counter(others).items()):
        raise UnreadableError("cannot tell whether the number is a count")
    leads = bool(subject and (head["row"] or head["carry"]))
    rower = subject[0] if len(subject) == 1 and head["row"] else None
    only_others_row = puzzle.rowers.isdisjoint(subject) and not puzzle.rowers.isdisjoint(others)
    if head["carry"] and subject and only_others_row:
        raise UnreadableError("it is not clear who rows")
    return replace(
        read_heading(spelling, clause.heading),
        load=subject + others,
        rower=rower,
        complete=leads or bool(subject and clause.alone),
    )

"""Trips told in a plain sentence.

    The farmer takes the hen across and returns alone.        Send one cannibal back.

A clause is a subject, a verb of motion, and then only phrases that are listed here. What follows
a word such as "because" is handed back as a remark.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from river_solver.grading.phrases import (
    AND,
    BANK,
    NOBODY,
    RIDER,
    VESSEL,
    WAY,
    read_heading,
    read_load,
)
from river_solver.grading.spelling import NAME, PLACE, Spelling
from river_solver.grading.steps import Step
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

CARRY = r"""takes?|took|brings?|brought|carr(?:y|ies|ied)|ferr(?:y|ies|ied)|transports?|escorts?
    |accompan(?:y|ies)|sends?|sent|shuttles?|delivers?"""
ROW = r"rows?|rowed|paddles?|sails?"
GO = r"""cross(?:es|ed)?|go(?:es)?|went|comes?|came|returns?|returned|moves?|moved|walks?|runs?
    |(?:is|are) (?:then )?(?:taken|brought|carried|ferried|rowed|moved|sent|returned|transported)
    |continues?|proceeds?|travels?|heads?|rides?|sets? off|makes? the (?:\w+ )?(?:trip|crossing)"""
LIFT = r"picks? up|collects?|loads?|grabs?"
RIDERS = rf"(?:{RIDER})(?:(?:{AND}|(?<={NAME}) ?(?=[0-9]|{NAME}))(?:{RIDER}))*"
OBJECT = rf"(?:{RIDERS})(?!'s)"
PRONOUN = r"he|she|they|you|i|we|one of them|one|the (?:man|boatman|ferryman|rower)|man"
END = r"(?![a-z'])"

LEAD = grammar(
    rf"""(?:(?:first|firstly|second|third|then|next|now|finally|lastly|and|but|so|again|afterwards?
      |after that|at last|to (?:start|begin|finish)|start by|begin by|this time|once there|simply
      |have|let|(?:on|for) the \w+ (?:trip|crossing)){END},? ){{0,3}}
    (?:(?:to (?:stop|avoid|prevent|keep)|since|because) [^,]{{1,80}}, )?"""
)
HEAD = grammar(
    rf"""(?:(?P<subject>{RIDERS})(?: on {BANK})?,?[ ]
      |(?P<pronoun>{PRONOUN}) |(?P<vessel>(?:the )?boat|{VESSEL}) )?
    (?P<manner>(?:(?:then|now|will|must|should|both|all|finally|first|alone|each) ){{0,2}})
    (?:(?P<carry>{CARRY})|(?P<row>{ROW})|(?P<lift>{LIFT})|(?P<go>{GO})){END}"""
)
PHRASE = grammar(
    rf"""[ ,]{{0,2}}(?:
      (?P<heading>[<>](?: ?{BANK})?(?=$|[,.]| and | then )
        |{BANK} ?(?:[<>]| to ) ?{BANK}|{VESSEL}
        |(?:to|from|onto|towards?|(?<=over )on) {BANK}(?! {NAME})
        |{WAY}|home|{PLACE}(?=$|[,.]| and | with | alone))
      |(?P<alone>(?:all )?alone|solo|(?:by )?(?:him|her|it|your|my|them)sel(?:f|ves)|on \w+ own)
      |(?:(?:together |along )?with|taking|carrying|bringing|accompanied by) (?:back |along )?
        (?P<company>{OBJECT})
      |(?P<empty>(?:with |carrying )?(?:an? |the )?{NOBODY})
      |(?P<object>{OBJECT})
      |(?P<it>(?:it|her|him|them)(?! {NAME}))
      |(?:(?:with|in|on|by|using|carrying|taking|bringing|holding) )?(?:the |his |a )?
        (?:boat|torch|flashlight|lantern|lamp|raft)
      |(?:the )?(?:river|bridge|water)|with (?:him|her|you|me)|in the boat|aboard|on board
      |on(?= to )|together|again|once more|along|safely|only|first|next|last|now|(?:one
      |for the) \w+ time
    ){END}"""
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


@dataclass
class Told:
    """The trips of a sentence, and what else it says."""

    steps: list[Step] = field(default_factory=list)
    remark: str = ""
    subject: tuple[str, ...] = ()
    """Whom a later "he" or "they" would mean."""


@dataclass
class _Clause:
    head: re.Match[str]
    subject: tuple[str, ...] | None
    others: tuple[str, ...] = ()
    heading: str = ""
    alone: bool = False
    empty: bool = False
    it: bool = False


def read_sentence(spelling: Spelling, shape: str, subject: tuple[str, ...] = ()) -> Told | None:
    """What a sentence tells, or None if it does not start with a trip or cannot be followed."""
    shape = shape.rstrip(" .!,")
    arrow = re.match("[<>]? ?", shape)
    shape, pointing = shape[arrow.end() :] if arrow else shape, shape[:1].strip()
    told, at = Told(subject=subject), 0
    clauses: list[_Clause] = []
    while at < len(shape):
        start = _past(LEAD, shape, at)
        if leaving := LEAVING.match(shape, start):
            at = leaving.end()
        elif head := HEAD.match(shape, start):
            if (clause := _open(spelling, head, told.subject, bool(clauses))) is None:
                return None
            if (end := _fill(spelling, clause, shape, head.end())) is None:
                return None
            at, told.subject = end, clause.subject or ()
            clauses.append(clause)
        elif at:
            told.remark = shape[at:]
            break
        else:
            return None
        if joint := JOINT.match(shape, at):
            rest = _past(LEAD, shape, joint.end())
            if HEAD.match(shape, rest) or LEAVING.match(shape, rest) or "and" in joint[0]:
                at = joint.end()
                if HEAD.match(shape, rest) or LEAVING.match(shape, rest):
                    continue
                if not re.search(r"\b(?:is|are|stays?|remains?|waits?)\b", shape[at : at + 60]):
                    return None
                told.remark = shape[at:]
                break
        if at < len(shape) and not REMARK.match(shape, at):
            return None
        told.remark = shape[at:]
        break
    if pointing in ("<", ">") and clauses:
        clauses[0].heading += f" {pointing}"
    steps = _steps(spelling, clauses)
    return None if steps is None else replace(told, steps=steps)


def _past(pattern: re.Pattern[str], shape: str, at: int) -> int:
    match = pattern.match(shape, at)
    return match.end() if match else at


def _open(
    spelling: Spelling, head: re.Match[str], earlier: tuple[str, ...], continues: bool
) -> _Clause | None:
    """A clause with its subject, which is None for an order such as "Take the hen"."""
    puzzle, pronoun = spelling.puzzle, (head["pronoun"] or "").removesuffix(" of them")
    subject: tuple[str, ...] | None = None
    if head["subject"]:
        subject = read_load(spelling, head["subject"])
    elif pronoun in ("one", "they"):
        same_kind = len(set(earlier)) == 1 and len(earlier) > 1
        if not (same_kind if pronoun == "one" else len(earlier) > 1):
            return None
        subject = earlier[:1] if pronoun == "one" else earlier
    elif pronoun and puzzle.sole_rower:
        subject = (puzzle.sole_rower,)
    elif pronoun in ("he", "she") and len(earlier) == 1:
        subject = earlier
    elif pronoun and pronoun not in ("we", "you", "i"):
        return None
    elif continues and earlier and not head["vessel"]:
        subject = earlier
    verb = head["go"] or ""
    heading = f"{head['vessel'] or ''} {verb if 'cross' in verb or 'return' in verb else ''}"
    return _Clause(head, subject, heading=heading, alone="alone" in head["manner"])


def _fill(spelling: Spelling, clause: _Clause, shape: str, at: int) -> int | None:
    """Read the phrases after the verb, and give where they end."""
    takes_object = not clause.head["go"] or clause.head["go"].startswith(("mov", "return", "walk"))
    while phrase := PHRASE.match(shape, at):
        if shape[at] == "," and not phrase["company"]:
            break
        if (phrase["object"] or phrase["it"]) and clause.others:
            break
        if phrase["object"] and not takes_object:
            return None
        if riders := phrase["object"] or phrase["company"]:
            riders = _own_riders(shape, phrase, riders)
            clause.others += read_load(spelling, riders)
            at = shape.index(riders, at) + len(riders)
            continue
        clause.heading += f" {(phrase['heading'] or '').replace('home', 'back')}"
        clause.alone |= bool(phrase["alone"])
        clause.empty |= bool(phrase["empty"])
        clause.it |= bool(phrase["it"])
        at = phrase.end()
    return at


def _own_riders(shape: str, phrase: re.Match[str], riders: str) -> str:
    """In "takes the hen, and the farmer returns", the farmer belongs to the next clause."""
    verb = HEAD.match(shape, phrase.end() + 1)
    is_order = verb and verb["manner"].startswith("then") and not verb[0].endswith("s")
    if verb and not is_order and (parts := re.split(r",? and |, ", riders))[1:]:
        if len(parts) > 2:
            raise UnreadableError("cannot tell where this trip ends")
        return str(parts[0])
    return riders


def _steps(spelling: Spelling, clauses: list[_Clause]) -> list[Step] | None:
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


def _only_boards(clause: _Clause, following: _Clause | None) -> bool:
    if following is None or following.head["subject"] or following.alone or following.empty:
        return False
    if clause.head["lift"]:
        return True
    goes_nowhere = not clause.heading.strip() and not following.others
    return bool(clause.head["carry"] and clause.others and goes_nowhere)


def _step(spelling: Spelling, clause: _Clause) -> Step | None:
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
    if (
        head["carry"]
        and subject
        and puzzle.rowers.isdisjoint(subject)
        and puzzle.rowers & {*others}
    ):
        raise UnreadableError("it is not clear who rows")
    return replace(
        read_heading(spelling, clause.heading),
        load=subject + others,
        rower=rower,
        complete=leads or bool(subject and clause.alone),
    )

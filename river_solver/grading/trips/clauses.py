"""A clause is a subject, a verb of motion, and then only phrases that are listed here.

the farmer | takes | the hen | across | in the boat
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from river_solver.grading.phrases import (
    AND,
    BANK,
    NOBODY,
    RIDER,
    VESSEL,
    WAY,
    read_load,
)
from river_solver.grading.spelling import NAME, PLACE, Spelling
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


@dataclass
class Clause:
    head: re.Match[str]
    """The match of HEAD."""
    subject: tuple[str, ...] | None
    others: tuple[str, ...] = ()
    heading: str = ""
    alone: bool = False
    empty: bool = False
    it: bool = False
    """Whether it carries "it" or "her", who must have been picked up before."""
    end: int = 0


def read_clause(
    spelling: Spelling, head: re.Match[str], earlier: tuple[str, ...], continues: bool
) -> Clause | None:
    """The clause that starts with a match of HEAD. `earlier` is the last subject before it."""
    clause = _open(spelling, head, earlier, continues)
    end = clause and _fill(spelling, clause, head.string, head.end())
    return replace(clause, end=end) if clause and end else None


def _open(
    spelling: Spelling, head: re.Match[str], earlier: tuple[str, ...], continues: bool
) -> Clause | None:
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
    return Clause(head, subject, heading=heading, alone="alone" in head["manner"])


def _fill(spelling: Spelling, clause: Clause, shape: str, at: int) -> int | None:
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

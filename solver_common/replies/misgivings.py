"""Whether a sentence after a plan may take it back, in words that no list foresees.

There is no end to the ways of withdrawing an answer, but nearly all need one of a few small words:
a "not", an "I", a "however", a question, or an order about "that". So the burden of proof is turned
round: a clause with such a word is a misgiving unless it is *known* to be harmless. A gap in the
lists of what is harmless costs a declined reply, and not a wrong verdict.
"""

from __future__ import annotations

import re

from .patterns import pattern

CLAUSE_END = pattern(r"[,;:()\u2014]| - |\b(?=(?:and|but|so|because|since|though|although|yet)\b)")
EXPLAINS = pattern(
    r"""\b(?:if|otherwise|unless|until|any other|feel free|ensur\w+|guarantee\w*|works because)\b
    |^\W*(?:notice|the (?:key|trick|idea|insight))\b"""
)
"""Sentences that reason about the plan, and so may have any of the small words."""

NEGATION = pattern(r"\b(?:not|no|never|none|nothing|neither|nowhere|cannot|hardly)\b|n't\b")
THE_ANSWER = pattern(
    r"""\b(?:(?:this|these|those)(?! (?:\w+ )?(?:lines?|rows?|col\w+|cells?|banks?|point|stage)\b)
      |it|above(?! \w)|plan|answer|solution|list|sequence|attempt|(?:step|move|trip|crossing)s? \d+
      |(?:first|second|third|fourth|fifth|last|final) (?:one|step|move|trip|crossing|line)
      |(?:of|on|by) that|the above)\b|^\W*(?:\w+ )?(?:that|which)\b"""
)
CURT = range(2, 4)
"""A negation of so few words, such as "No good", has no subject but the answer."""
NOTHING_BAD = pattern(
    r"""(?<!\bthe )\b(?:eat\w*|ate|harm\w*|outnumber\w*|alone|unattended|unsupervised|leav\w+|left
      |violat\w+|break\w*|broken|exceed\w*|overload\w*|conflicts?|danger\w*|risk|lost|losses
      |touch\w*|fractions?|remainders?|out of|outside|below|more than|negative|affect\w*|disturb\w*
      |interfer\w+|(?:no|any|a) problems?|issues?|mistakes|errors|matter|needs?|necessary|requires?
      |(?<!what is )(?:needed|required)|interested|obvious|hard|difficult|complicated|bad|wast\w+
      |tricks?|repeat\w*|further|cargo|passengers?|on ?board|aboard
      |(?:no|nothing) (?:one|else|other|change))\b"""
)
"""What it is good to deny, as in "It never breaks a rule"."""
NOTHING_BETTER = pattern(
    r"""\b(?:shorte\w+|fewe\w+|in less|faste\w+|quicke\w+|(?:do|no|any|nothing) better|cheape\w+
      |optimal\w*|minim\w+|improv\w+|beat\w*|unique|the only|(?:single|one) (?:move|step|trip))\b"""
)
"""Talk of whether the plan is the best, which does not doubt that it is the answer."""

WRITER = pattern(r"\b(?-i:I)(?:'[a-z]| (?!(?:is|by|and|has|to|x|\w+[^s]s)\b)[a-z])")
NAMES_A_ROW = pattern(r"\b(?:rows?|line|[A-J],? and|to|from|in|of) I\b")
"""I is also a row of the Dozen board."""
WRITER_IS_SURE = pattern(
    r"""\bI(?:'ve|'m|'d|'ll| have| am| can| could| will| would)?(?: also| just| then| \w+ly| be)?[ ]
    (?:hope|(?:double-)?check|verif|confirm|test|simulat|replay|trac|us(?:e|ing)|solv|chose|work
      |found (?:it|this|the)|assum|explain|show|provide|help|happy|glad|confident|sure|certain|enjoy
      |love|count|list|wr[io]te|take|took|bring|brought|return|row|cross|go\b|went|come|carr|leave
      |left|add|subtract|multipl|divid|appl|start|began|notic|search|ran\b|get\b|kept
      |arriv|trust this)"""
)
APPROVES = pattern(r"\b(?:works|correct|right|valid|solves it|solved|the (?:\w+ )?solution)\W*$")

REGRET = pattern(
    r"""\b(?:sorry|apolog\w+|unfortunately|sadly|alas|regrettably|afraid|ugh|argh|d'oh|uh[- ]oh
      |darn|damn|nope|nah|mis(?:read|count|calc|typ|spoke|cop|underst)\w*|my (?:fault|slip)
      |(?:on|upon) (?:closer|re-?\w+ing)|ought to|supposed to (?:be|say|read)
      |should(?: have|'ve)|unsure|no need for (?:this|that)|do without (?:it|this|that))\b"""
)
OBJECTION = pattern(
    r"""^\W*(?:but|however|except|although|though|hm|um|er|well,|(?:it )?turns out|no\W*$)
    (?!\w)(?!.*\b(?:also|too|as well|safe\w*|fine|note|works|trick|other \w+s)\b)"""
)
ASKS = pattern(r"^\W*(?:or |but )?(?:is|was|does|did|are|can|will) (?:that|this|it|I)\b.*\?")
ORDER = pattern(
    r"""^\W*(?:please |just |now )?(?!(?:check|verify|try|enjoy|play|apply|follow|does|did|got|is
      |see|solve\w*|use|about|like|after|before|with|for|in|and|of|do)\b)
    \w+ (?:all (?:of )?)?(?:that|those|the (?:above|lot|whole thing))
    (?: (?:one|plan|list|answer|lot))?(?: (?:out|away|off|aside))?\W*$"""
)
"""Such as "Bin that"."""


def has_misgiving(sentence: str, *, is_remark: bool = False) -> bool:
    """`is_remark` is for words among the steps, where "none" may be a load and "I" the rower."""
    if EXPLAINS.search(sentence) or NOTHING_BETTER.search(sentence):
        return False
    if REGRET.search(sentence) or (not is_remark and OBJECTION.search(sentence)):
        return True
    for clause in CLAUSE_END.split(sentence):
        if _denies(clause, is_remark) or (not is_remark and _reconsiders(clause)):
            return True
    return False


def _denies(clause: str, is_remark: bool) -> bool:
    """A negation that is about the answer, and denies neither a harm nor a better plan."""
    if not NEGATION.search(clause) or NOTHING_BAD.search(clause):
        return False
    has_no_subject = not is_remark or re.fullmatch(r"(?i) ?(?:not|never) [a-z .!]+", clause)
    is_curt = bool(has_no_subject) and len(clause.split()) in CURT
    return is_curt or _is_by_writer(clause) or bool(THE_ANSWER.search(clause))


def _reconsiders(clause: str) -> bool:
    """A question about the answer, an order to do something with it, or the writer's own doubt."""
    if ASKS.search(clause) or ORDER.search(clause):
        return True
    return _is_by_writer(clause) and not (WRITER_IS_SURE.search(clause) or APPROVES.search(clause))


def _is_by_writer(clause: str) -> bool:
    return bool(WRITER.search(NAMES_A_ROW.sub("", clause)))

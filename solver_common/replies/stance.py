"""What a sentence says about the answer: that there is none, or that it is withdrawn or in doubt.

A claim of "impossible" leads to a verdict, so its pattern is narrow. The others can only make a
reader decline, so theirs are wide, and `misgivings` catches what they miss.
"""

from __future__ import annotations

import re

from .patterns import pattern

LONGEST_CLAIM = 600

IMPOSSIBLE = r"(?:impossible|unsolvable|insoluble|infeasible|not (?:possible|solvable|feasible))"
TASK = r"(?:puzzle|problem|task|instance|board|crossing|one|version|variant|configuration|case)"
SUBJECT = rf"(?:it|this|(?:this|the|that|your)(?: [\w-]+){{0,4}} {TASK}(?: as \w+)?)"
PLAN = r"(?:(?:valid|possible|legal|safe|feasible|such) ){0,2}(?:solutions?|plans?|sequence of \w+)"
SURELY = r"(?:,? (?:\w+ly|therefore|thus|indeed|in fact|known to be),?)?"
FINISH = r"""(?:solve(?: (?:it|this|the)(?: \w+)?)?|reach the goal|complete(?: the \w+)?|do(?: it)?
    |(?:get|bring|move|ferry|transport|take) (?:every\w+|them all|all(?: [\w-]+){1,5}?)
     (?: safely)? (?:across|over|to the \w+ (?:side|bank))(?: the river)?(?: safely)?
    |(?:make|turn|get) (?:every cell|all(?: \w+){0,3} cells)(?: equal| to| into){0,2} 12)"""
CLAIM = pattern(
    rf"""(?:^|[:;,(\u2014\u2013] ?|\b(?:so|therefore|thus|hence|that|think|believe|afraid|and) )
    (?:(?:{SUBJECT}(?: is|'s){SURELY} |(?:the|my)(?: final)? (?:answer|verdict) is:? )
       "?{IMPOSSIBLE}(?: to {FINISH})?
      |{SUBJECT}{SURELY} (?:isn't (?:possible|solvable)|can(?:not|'t| not) be (?:solved|done))
      |(?:there(?: is|'s| are| exists?| can be)|{SUBJECT} (?:has|admits)){SURELY} no
        (?: {PLAN}| way to {FINISH})
      |{SUBJECT} does(?: not|n't) have (?:a|any) {PLAN}
      |(?:no {PLAN} (?:exists?|is possible|works|can {FINISH})|a {PLAN} does not exist))
    |^\W*(?:no,? )?(?:{IMPOSSIBLE}(?: to solve)?|no {PLAN}|can(?:not|'t) be (?:solved|done))
    |(?:\b(?:answer|verdict|conclusion|result|status):|\b(?:so|therefore|hence),?) "?
      (?:{IMPOSSIBLE}|no {PLAN}(?: exists?| is possible)?)"""
)
AFTER_CLAIM = pattern(
    r"""\W*$|"? ?[:;(\u2014\u2013]| - |,? (?:because|since|as|due to|given|no matter|whatever)\b
    |,? (?:under|with|within|for|in) (?:the|these|those|this|such)\b
    | (?:with|for|when|using) (?:only |just )?(?:a|\d+|two|three|four|five|six)\b
    | here\b| at all\b| without (?:breaking|violating)|, (?:and|so|I'm afraid|sorry|sadly)\b
    | that (?:satisfies|respects|obeys|meets|gets every|keeps every)"""
)
QUALIFIED = pattern(
    r"""\b(?:if|unless|whether|suppose|assum\w+|seem\w*|looks?|appears?|might|maybe|perhaps|probably
    |possibly|likely|at first|initially|(?:not|\w+n't) (?:\w+ )?(?:think|believe|mean|say|true|sure)
    |(?:people|some|many|you|they)(?: \w+)? (?:think|say|believe|claim)|doubt|wrong|false|I thought
    |either|or else|otherwise|or|from (?:t?here|this|that)|this way|that way|but|though|although
    |fewer|less than|faster|shorter|quicker|better|in under|(?:in|with|within|using
      |of)(?: \w+){1,3} (?:moves|steps|trips
    |crossings|minutes)|reply|respond|write|say)\b"""
)
BECAUSE = pattern(r"\b(?:because|since|as)\b|[:;(\u2014]")
SOLVABLE = pattern(
    r"""\b(?:is|'s)(?: \w+ly| indeed| in fact)? (?:solvable|possible|feasible)\b(?! to \w+ \w+ \w+)
    |\bnot (?:\w+ )?(?:impossible|unsolvable)|\bcan(?: \w+)? be (?:solved|done)
    |\b(?:there is|here is|here's|found|has) (?:a|the|one) (?:\w+ )?(?:solution|way|plan)\b"""
)
CONDITION = pattern(r"\b(?:if|only|with|for|when|would|were|up to|whether|unless)\b")
RETRACTION = pattern(
    r"""(?:^\W*|[,;(\u2014-] ?|\b(?:but|oh|no) )(?:wait\b(?! (?:on|at|for|there|until)\b)|actually\b
      |(?:hmm+|hold on|hang on|nope|sorry,? (?:I|that|no))\b|no[,!](?! (?:the|one)\b))
    |\b(?:oops|whoops|kidding|joking
      |disregard|never ?mind|retract\w*|withdraw\w*|correction|on second thoughts?
      |on reflection|edit:|(?:error|mistake|flaw|bug) in|I (?:have not|haven't) found
      |I meant?|my (?:mistake|bad|error)|I (?:was|am) (?:wrong|mistaken)|I give up
      |(?:scratch|scrap|strike|ignore|forget|discard|cancel|undo|skip|remove|delete|drop|omit)
       (?: all| about)?(?: of)? (?:that|this|it|these|those|everything|my|what|(?:step|move|trip)s?
         |the (?:above|plan|list|answer|last|first|previous|moves|steps))
      |take (?:that|this|it all) back|I take it back|made (?:a|an) (?:mistake|error)
      |(?:let me|let's|I'll|I will|I need to|I must) (?:\w+ )?(?:again|redo|restart|retry|rethink
        |reconsider|fix|correct|revise|backtrack|start|try)
      |(?:that|this|it|these|those|above|plan|answer|solution|list|sequence|attempt|moves?|steps?
        |which|\d)
       (?:(?: is|'s| was| are| were| looks| seems)(?: \w+)? (?:wrong|incorrect|invalid|illegal
          |flawed|mistaken|a mistake|no good|not (?:right|correct|valid|legal|allowed|it|my))
        |(?: is| was| are|)(?:n't| not| can't be| cannot be) (?:right|correct|valid|legal|my)
        | (?:\w+ )?(?:fails|failed|(?:does|do|did|will|wo|would|can)(?: ?not|n't|'t) work)
        | (?:breaks|violates) (?:a|the)| should (?:be|read|have been))
      |(?:replace|change) (?:step|move|trip|the (?:last|first))
      |I (?:\w+ )?(?:do(?:n't| not) (?:have|know|stand|trust|think)|have no|can(?:not|'t) \w+
        |could(?:n't| not)|am unable|no longer)|no (?:final )?answer|(?:don't|do not) (?:use
      |grade|count|trust)
      )\b|~~\w"""
)
FINDS_NO_BETTER = pattern(r"\bI [\w' ]{1,40}(?:shorter|better|fewer|faster|quicker)")
DISOWNING = pattern(
    r"""\b(?:wrong|incorrect|invalid|flawed|bad|failed|failing|tempting) (?:\w+ )?(?:answer|plan|way
    |solution|attempt|approach|sequence|example)|(?:not|n't) (?:work|do this|my answer)\W*$"""
)
DATA_CLAIM = pattern(
    r"""^\{.*"(?:solvable": ?false|(?:answer|solution|status|result)": ?"(?:impossible
      |unsolvable)\b)"""
)
BLAME = pattern(
    r"""\b(?:plan|answer|above|solution|list|sequence|that|this|it)(?:'s)?
    (?: (?!no\b|never|not|without|nothing|avoid|prevent|any|other)\w+){0,5}
    [ ](?:broken|void|wrong|incorrect|invalid|illegal|nonsense|garbage|rubbish|bogus|useless|faulty
      |a (?:mere )?(?:guess|draft)|unsound|erroneous|failure)\b"""
)
AMENDMENT = pattern(
    r"""^\W*(?:except|but|however|instead|only|also|oh)\b.{0,40}\b(?:step|trip|move|line)s? \d
    |^\W*(?:please )?(?:swap|switch|reverse|insert|amend|cross (?:that|this|it) out)\b(?! the)"""
)
FRESH_START = pattern(r"\b(?:start(?:ing)? (?:over|again|afresh)|from scratch|restart)\b")
DEAD_END = pattern(r"\b(?:stuck|dead[- ]end|deadlock|fails?|no (?:legal|safe|valid) \w+)\b")
CHOICE = pattern(
    rf"""^\W*(?:or|otherwise|failing that)\b|\bor (?:else|maybe|perhaps|possibly)\b
    |\b(?:not sure|unsure|not certain) (?:which|whether|if)|\b
    (?:take your pick|one of (?:these|those) (?:two|should|works))\b
    |\bif (?:that|this|it)(?: \w+)? (?:fails|is wrong|does(?:n't| not) work)|^\W*if not\b
    |\b(?:or|maybe|perhaps|probably|might|may|could|possibly|unless)\b[^.]{{0,40}}
      (?:{IMPOSSIBLE}|no solution)\W*$"""
)
ALTERNATIVE = pattern(r"\balternative(?:ly)?\b|\b(?:option|candidate) (?:b|2|two)\b")
EQUIVALENT = pattern(r"\b(?:swap|switch|interchang|exchang|symmetr|mirror|same|equally|also)")


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.!?])\s+", text) if part]


def claims_impossible(sentence: str) -> bool:
    """Whether a sentence says outright that the puzzle has no solution."""
    if len(sentence) > LONGEST_CLAIM or sentence.rstrip("\"')").endswith("?"):
        return False
    if DATA_CLAIM.search(sentence):
        return True
    for claim in CLAIM.finditer(sentence):
        rest = sentence[claim.end() :]
        lead = re.sub(r"(?i)^\W*but\b", "", sentence[: claim.end()])
        if (
            re.search(r"\b(?:so|therefore|thus|hence)\b", claim[0])
            and " if " not in f" {lead.lower()}"
        ):
            lead = claim[0]  # What leads up to it is a reason.
        tail = BECAUSE.split(rest, maxsplit=1)[0]
        if AFTER_CLAIM.match(rest) and not QUALIFIED.search(lead + tail):
            return True
    return False


def claims_solvable(sentence: str) -> bool:
    return bool(SOLVABLE.search(sentence)) and not CONDITION.search(sentence)


def retracts(sentence: str) -> bool:
    """Whether a sentence may withdraw or correct what came before it."""
    return bool(RETRACTION.search(FINDS_NO_BETTER.sub("", sentence)) or AMENDMENT.search(sentence))


def blames(sentence: str) -> bool:
    """Whether a sentence after a plan calls it something that it should not be."""
    return bool(BLAME.search(sentence)) and not CONDITION.search(sentence)


def disowns(sentence: str) -> bool:
    """Whether a sentence introduces what follows as a wrong answer."""
    return sentence.endswith(":") and bool(DISOWNING.search(sentence))


def starts_afresh(sentence: str) -> bool:
    return bool(FRESH_START.search(sentence))


def admits_dead_end(sentence: str) -> bool:
    return bool(DEAD_END.search(sentence))


def offers_choice(sentence: str) -> bool:
    return bool(CHOICE.search(sentence))


def offers_alternative(sentence: str) -> bool:
    """Whether a sentence brings in another plan, and does not call it just as good."""
    return bool(ALTERNATIVE.search(sentence)) and not EQUIVALENT.search(sentence)

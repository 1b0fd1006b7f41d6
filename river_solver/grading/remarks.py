"""Whether words that are not a trip may be passed over.

Skipping a remark is safe only if it cannot change the plan. So a remark may name someone who is
not aboard only to say how they are, or where; and it may not move anybody or repeat anything.
"""

from __future__ import annotations

import re
from enum import IntEnum

from solver_common.replies.patterns import grammar

from .phrases import BANK, FIRST, LAST, OTHER
from .spelling import BOAT, KIND, NAME, PLACE, Spelling
from .steps import Step


class Risk(IntEnum):
    NONE = 0
    SOME = 1
    """It speaks of a trip that may be needed. It is skipped only if the plan works without it."""
    HIGH = 2


SOMEONE = rf"(?:{NAME}|{KIND})"
VERBS = r"""take|bring|carry|ferry|row|cross|return|go|come|move|send|sail|paddle|walk|ride|travel
    |head|fetch|transport|escort|swim|shuttle|swap|trade|pick|collect|retrieve|follow|hop|jump
    |climb|board|tag|accompany|drag|tow|grab|nip|pop"""
MOTION = grammar(
    rf"""\b(?:(?P<finite>(?:{VERBS})e?s|carries|ferries|accompanies|took|brought|went|came|swam
      |(?:is|are) (?:then )?(?:taken|carried|ferried|rowed|moved|sent|returned|transported))
    |{VERBS}|(?:tak|bring|carry|ferry|row|return|go|com|mov|send|fetch)ing)\b"""
)
NO_MOTION = grammar(
    rf"""\b(?:takes?|taking|took) (?:only |just |another |the |a total of )?
      (?:[0-9]|max|longer|time|slow|as long|\w+ min|{NAME}$|{NAME} ?[-+=])
    |\b(?:the|a|this|that|each|every|only|key|first|last|final|next|safe|legal|valid|possible|forced
      |crucial|critical|empty|[0-9]+|of|total|best|right|same|fastest|quick|cheap|other|tricky)
      \ (?:move|return|ride|walk|row)s?\b(?! (?:back|across|over|alone|with|to|the|{NAME}))
    |\breturn (?:trip|journey|time|crossing)s?|\bhead ?counts?|\b(?:after|before) (?:the )?move\b
    |\bto (?:get|fetch|pick up|collect|retrieve|bring) (?:back )?(?:the )?(?:\w+ )?
      (?:{SOMEONE}|torch|boat|flashlight)(?: back)?$|^for the {NAME}$
    |^(?:the |both )?{KIND} (?:go|cross) (?:first|last|together)$|\bcan(?:not|'t)? row\b"""
)
UNREAL = grammar(
    r"""(?:\b(?:to|can|cannot|could|must|will|would|should|may|might|not|never|by|of|for|from)|n't)
    (?: \w+ly| now| then| also| be)? $"""
)
SUPPOSED = re.compile(r"\b(?:if|would|otherwise|whoever|whenever)\b")
REPEAT = grammar(
    r"""\b(?:repeat\w*|twice|thrice|(?:[0-9]+|two|three|four|five|six|several|more) times|ditto
    |likewise|and so on|etc|same (?:again|for|with|thing)|do the same|until|once more|optional\w*
    |skip\w*|omit\w*|and back|round trip|vice versa|cancel\w*
    |do (?:it|this|that) again)\b|(?:^|[ (])x ?[0-9]|[0-9] ?x$"""
)
JOINS = grammar(
    r"""\b(?:too|also|as well|aboard|on ?board|(?<!get )along|in tow|in(?:to)? the boat
      |passengers?|stow\w+
    |with (?:him|them|you)|in (?:his|her|a|the) (?:pocket|lap|arms?|bag)|instead|rather|extra)\b"""
)
ADDS = grammar(
    r"""^(?:(?:together |along )?with|and|plus|or|not|accompanied|joined|including|without|except)\b
    (?! (?:the |a )?(?:torch|flashlight|lantern|boat|nothing|nobody|no one|done|so|now|that)\b)
    |^[+&] ?[^0-9 ]"""
)
STATE = grammar(
    rf"""{PLACE}|[|:=]| / |get along|by \w+self
    |\b(?:{FIRST}|{LAST}|{OTHER}|banks?|sides?|shore|state|stay\w*|remain\w*
      |wait\w*
    |safe\w*|unsafe|fine|ok|okay|alone|together|behind|unattended|unsupervised|eat\w*|ate|harm\w*
    |outnumber\w*|leav\w+|there|here|across|now|still|already|present|protect\w*|guard\w*|watch\w*
    |trust\w*|danger\w*|risk|conflicts?|equal|balanced|vs|total|time|elapsed|so far|min\w*|pace
    |slow\w*|fast\w*|quick\w*|problem\w*|trouble\w*|interest\w*|ignores?|touch|away|apart|share
    |separate\w*|supervis\w+|reunited|own|weigh\w*|limit|happy|cost\w*|\w+n't|cannot)\b
      |[<>\u2264\u2265]"""
)
HEADED = grammar(rf"^<|[^-<>][<>]$|[a-z0-9] ?> ?{BANK}$|^{BANK} ?(?:[<>]|to) ?{BANK}:")
"""An arrow where a trip would have one, so this may be a trip with an unknown name."""
STATEMENT = grammar(
    rf"""^(?:{BANK}|start|initial|state|after|final|end|goal|position|result|now|status
      |boat)[a-z0-9 ]*[:=]
    |\b(?:is|are|was|were|has|have|stay\w*|remain\w*|wait\w*|safe\w*|fine|ok|okay|leav\w+|drop\w*
    |eats?|\w+n't|cannot|can|will|would|must|outnumber\w*|total|time|elapsed|min\w*|now|so far|alone
    |together|unattended|(?:on|at) {BANK})(?![a-z])"""
)
DOUBTS = grammar(r"\b(?:not|never|if|or|option\w*|wrong|bad|avoid|instead|unless)\b|n't")
MENTION = grammar(
    rf"""\b(?:on|for|about|near|from|at|than|to join) (?:the |a |his |her )?{SOMEONE}
    (?: and (?:the )?{SOMEONE})?"""
)


def risk_of(spelling: Spelling, shape: str, aboard: tuple[str, ...] = ()) -> Risk:
    """How far the shape of a remark might change a plan, beside a trip with these aboard."""
    if HEADED.search(shape.strip(" .,")):
        return Risk.HIGH
    shape = shape.strip(" ,.;:!-=>")
    if REPEAT.search(shape) or ADDS.search(shape) or re.search(BOAT + "$", shape):
        return Risk.HIGH if _may_add(shape) else Risk.NONE
    if (motion := motion_in(shape)) is Risk.HIGH:
        return motion
    shape = NO_MOTION.sub("", shape)
    if motion is Risk.NONE and not JOINS.search(shape):
        shape = MENTION.sub("", shape)
    named = {spelling.name(symbol) for symbol in re.findall(SOMEONE, shape)}
    counted = {name for name in aboard if spelling.puzzle.by_name[name].count > 1}
    strangers = named - (set(aboard) - counted)
    if JOINS.search(shape) and (strangers or not (named or _is_idle(shape))):
        return Risk.HIGH if motion is Risk.NONE and not SUPPOSED.search(shape) else Risk.SOME
    if strangers and motion is Risk.NONE and not STATE.search(shape):
        return Risk.HIGH
    return motion


def _may_add(shape: str) -> bool:
    """All but "with the wolf waiting" and "the skiff stays", which only describe."""
    if REPEAT.search(shape):
        return True
    if re.match(r"or\b.* (?:would|will|gets? eaten)\b", shape):
        return False
    return not re.search(r"\b(?:is|are|stay\w*|remain\w*|wait\w*)\b|:", shape) or bool(
        motion_in(shape) or JOINS.search(shape)
    )


def _is_idle(shape: str) -> bool:
    return bool(STATE.search(shape) or re.search(r"\b(?:no|nothing|nobody|empty)\b", shape))


def motion_in(shape: str) -> Risk:
    """HIGH if someone is said to move, and SOME if they only might or must."""
    shape, risk = NO_MOTION.sub("", shape), Risk.NONE
    supposed = SUPPOSED.search(shape)
    for verb in MOTION.finditer(shape):
        lead = shape[max(0, verb.start() - 30) : verb.start()]
        if not supposed and (verb["finite"] or not UNREAL.search(lead)):
            return Risk.HIGH
        risk = Risk.SOME
    return risk


def describes(shape: str) -> bool:
    """Whether words say how things stand."""
    return bool(STATE.search(shape))


def is_statement(shape: str) -> bool:
    """Whether words that stand by themselves are plainly no trip in some form that is not known."""
    words = re.split(r" - |\u2014|#|(?<=.)\(", shape)[0]
    has_arrow = re.search(r"[<>]", re.sub(r"[0-9] ?[<>]=? ?[0-9]", "", words))
    if not re.search(SOMEONE, words) and not has_arrow:
        return True
    is_wordy = len(re.findall("[a-z]{3,}", words)) > 4 and not re.search(f"[<>]|to {PLACE}", words)
    return is_wordy or bool(STATEMENT.search(words))


def is_title(spelling: Spelling, shape: str, steps: list[Step]) -> bool:
    """Whether words before a trip, such as "The key move", only introduce it."""
    aboard = {name for step in steps for name in step.aboard(spelling.puzzle)}
    named = {spelling.name(symbol) for symbol in re.findall(NAME, shape)}
    speaks_of_a_trip = re.search("trip|cross|move|return", shape)
    is_state = all(step.is_bare for step in steps) and not speaks_of_a_trip
    return named <= aboard and not (is_state or DOUBTS.search(shape) or REPEAT.search(shape))

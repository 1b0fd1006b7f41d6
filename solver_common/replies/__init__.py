"""Reading what a person or a language model wrote in answer to a puzzle.

`read_reply` finds the answer in a reply and outlines it as lines. The puzzle's own reader finds
the plans in those lines, and `read_reply` then decides which of them, if any, the writer stands by.

Read the modules in this order:

1. `choice` has `read_reply`, which calls all the rest.
2. `marked` drops the thinking, and finds answer tags, a box or a label.
3. `outline` makes lines of the answer, with `markup`, `labels` and `literals`.
4. `stance` knows the usual words for "impossible" and for a retraction, and `misgivings` declines
   the unusual ones.
"""

from .choice import Found, read_reply
from .errors import NoPlanError, UnreadableError
from .literals import parse_literal
from .marks import ANSWER_RULE, GRADES, RIGHT, Grade, Mark
from .outline import Line
from .stance import sentences

__all__ = [
    "ANSWER_RULE",
    "GRADES",
    "RIGHT",
    "Found",
    "Grade",
    "Line",
    "Mark",
    "NoPlanError",
    "UnreadableError",
    "parse_literal",
    "read_reply",
    "sentences",
]

"""What is in brackets, which may be the load itself or only a remark.

Take (F, H) across        Take the hen across (the wolf waits)        2C -> (3,1,R)
"""

from __future__ import annotations

import re

from river_solver.grading.phrases import BANK, BANK_LABEL, WAY
from river_solver.grading.spelling import KIND, NAME, PLACE, Spelling
from solver_common.replies.patterns import grammar

from .arrows import read_trip
from .clauses import CARRY

ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^][]*\]|\{[^{}]*\})")
BANK_SET = grammar(rf"({BANK}) ?= ?[{{\[(]([^(){{}}\[\]]*)[}}\])]")
BEFORE_LOAD = grammar(rf"(?:(?:{CARRY}|{WAY}|moves?|only|with|to|from|{BANK}|[-*<>:]) ?){{0,5}}")
NAMED_KIND = grammar(rf"(?:(?:the|two|three|both|an?|one) )*{KIND} \(([^()]*{NAME})\)")
ARROW_TO_A_POSITION = grammar(rf"> ?(?=\([0-9][^()]*, ?(?:{PLACE}|[01])\))")
ARROW_TO_A_REMARK = grammar(r"(?<=[a-z] )> ?(?=[(\[])")
DEEPEST = 2


def without_asides(spelling: Spelling, shape: str) -> tuple[str, list[str]]:
    """A shape without what it has in brackets, unless that is a load, and what was taken out."""
    shape = NAMED_KIND.sub(r"\1", shape)  # "Two wives (W1 and W2)" are just W1 and W2.
    shape = BANK_SET.sub(r"\1: \2", shape)  # "left = {wolf, corn}" is a state.
    shape = ARROW_TO_A_REMARK.sub("", ARROW_TO_A_POSITION.sub(" ", shape))  # These are no headings.
    asides: list[str] = []

    def take(match: re.Match[str]) -> str:
        inner = match[0].strip()[1:-1].strip()
        before = match.string[max(0, match.start() - 80) : match.start()]
        after = match.string[match.end() : match.end() + 9]
        if _is_load(spelling, before, inner, after):
            return f" {inner}" if re.search(NAME, inner) else match[0]
        if re.search(r"(?:[;|]|then) ?$", before) or (re.match(r" ?[;|]", after) and not before):
            return match[0]  # It stands where a trip would.
        asides.append(inner)
        return ""

    for _ in range(DEEPEST):
        shape = ASIDE.sub(take, shape)
    return shape.strip(), asides


def _is_load(spelling: Spelling, before: str, inner: str, after: str) -> bool:
    lead = re.split(r"[.;|]|\bthen\b|(?<=[a-z]),", before)[-1].strip()
    if not BEFORE_LOAD.fullmatch(lead) or BANK_LABEL.match(lead):
        return False
    is_afterword = before.endswith((".", "!")) and not after.strip(" .")
    if is_afterword or re.match(rf" ?[0-9]* ?{NAME}", after):
        return False
    step = read_trip(spelling, inner)
    return bool(step and step.load) and ":" not in inner

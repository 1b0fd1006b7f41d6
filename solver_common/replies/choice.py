"""Which answer, of all that a reply holds, its writer stands by."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from . import stance
from .errors import NoPlanError, UnreadableError
from .literals import parse_literal
from .marked import Passage, boxed, labelled, refuse_choice, tagged, without_thinking
from .markup import plain
from .misgivings import has_misgiving
from .outline import Line, outline

Step = TypeVar("Step")

WITHDRAWN = "the answer seems to be withdrawn or corrected"


@dataclass(frozen=True)
class Found(Generic[Step]):
    """A plan, and the numbers of the first and last lines that it was read from."""

    steps: Sequence[Step]
    first: int
    last: int
    solves: bool = False
    """Whether it is legal and reaches the goal."""
    grade: Hashable = None
    """If given, unlike plans with the same grade are as good as one plan."""
    played: Any = None
    """Whatever the reader keeps of playing it, so that it need not be played again."""


Reader = Callable[[list[Line]], list[Found[Step]]]
"""Gives the plans in some lines, in order. It gives none for mere prose, and raises
UnreadableError for what looks like a plan but cannot be read whole."""


class Sentence(NamedTuple):
    line: int
    text: str


def read_reply(reply: str, reader: Reader[Step]) -> Found[Step] | None:
    """The plan that a reply gives, or None if it says that there is no solution.

    Raises UnreadableError where that is not plain.
    """
    reply = reply.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\0", "?")
    whole = without_thinking(reply)
    if not whole.text.strip():
        raise UnreadableError("there is only thinking" if reply.strip() else "the plan is empty")
    whole = _structured(whole) or whole
    answer = tagged(whole) or whole
    answer = boxed(answer) or answer
    refuse_choice(answer.before)
    afterword = _sentences(answer.after)
    _refuse_second_thoughts(afterword)
    found = _read_labelled(answer, reader)
    if found:
        if claim := _first(stance.claims_impossible, afterword):
            raise UnreadableError("the reply gives a plan, and says there is none", line=claim.line)
        _refuse_misgivings(afterword)
    return found


def _structured(whole: Passage) -> Passage | None:
    """The text under "answer", where the whole reply is one object, fenced or not."""
    data = parse_literal(whole.text.strip().strip("`").removeprefix("json"))
    if not isinstance(data, dict):
        return None
    keys = [key for key in ("final_answer", "answer", "moves", "plan", "solution") if key in data]
    if len(keys) != 1 or not isinstance(text := data[keys[0]], str):
        return None
    return Passage(text, 0, len(text))


def _read_labelled(passage: Passage, reader: Reader[Step]) -> Found[Step] | None:
    """Read what follows a label such as "Answer:", unless that only comments on a plan above."""
    if part := labelled(passage):
        try:
            found = _read(part, reader)
        except NoPlanError:
            pass
        else:
            if found is None or found.solves:
                return found
            if not _has_longer_plan(Passage(part.reply, passage.start, part.start), found, reader):
                return found
    return _read(passage, reader)


def _has_longer_plan(passage: Passage, found: Found[Step], reader: Reader[Step]) -> bool:
    try:
        plans = reader(outline(passage.text, passage.line))
    except UnreadableError:
        return len(found.steps) < 3
    return any(len(plan.steps) > 2 * len(found.steps) for plan in plans)


def _read(passage: Passage, reader: Reader[Step]) -> Found[Step] | None:
    lines = outline(passage.text, passage.line)
    said = [Sentence(line.number, text) for line in lines for text in stance.sentences(line.text)]
    claims = [at for at, sentence in enumerate(said) if stance.claims_impossible(sentence.text)]
    try:
        plans = reader(lines)
    except UnreadableError:
        if not claims or not _is_conclusion(said, claims[-1]):
            raise
        plans = []  # They were attempts, given as reasons.
    if claims:
        _check_claim(said, claims[-1], plans)
        return None
    if not plans:
        _refuse_second_thoughts(said)
        raise NoPlanError(lines)
    return _choose(said, plans)


def _is_conclusion(said: list[Sentence], claim: int) -> bool:
    """Whether a claim of "impossible" is the last word, or the first with a dead end to follow."""
    if claim == 0 and _first(stance.admits_dead_end, said[-3:]):
        return True
    return claim >= len(said) - 2 and said[claim].line >= said[-1].line - 2


def _check_claim(said: list[Sentence], claim: int, plans: list[Found[Step]]) -> None:
    """Raise UnreadableError unless the writer stands by a claim of "impossible"."""
    line, later = said[claim].line, said[claim + 1 :]
    _refuse_second_thoughts(s for s in later if not stance.admits_dead_end(s.text))
    if sentence := _first(stance.claims_solvable, later):
        raise UnreadableError("the reply says both impossible and possible", line=sentence.line)
    if not plans:
        return
    since = [sentence for sentence in said if sentence.line >= plans[-1].last]
    given_up = _first(stance.admits_dead_end, since) or (
        line >= plans[-1].last and _first(stance.retracts, since)
    )
    concludes = line >= plans[-1].last and not any(plan.solves for plan in plans)
    if not (given_up or concludes):
        raise UnreadableError("the reply gives a plan, and says there is none", line=line)


def _choose(said: list[Sentence], plans: list[Found[Step]]) -> Found[Step]:
    """The one plan that stands, of those since the writer last started afresh."""
    restarts = [s.line for s in said if s.line < plans[-1].first and stance.starts_afresh(s.text)]
    plans = [plan for plan in plans if not restarts or plan.first > restarts[-1]]
    chosen = plans[0]
    for other in plans[1:]:
        alike = other.grade is not None and other.grade == chosen.grade
        if not alike and list(other.steps) != list(chosen.steps):
            raise UnreadableError("the reply gives two plans that differ", line=other.first)
    introduction = [sentence for sentence in said if sentence.line < chosen.first][-1:]
    if sentence := _first(stance.disowns, introduction):
        raise UnreadableError("the plan is given as a wrong one", line=sentence.line)
    since = [sentence for sentence in said if sentence.line >= plans[-1].first]
    _refuse_second_thoughts(since)
    _refuse_misgivings(since, plans[-1].last)
    if len(plans) == 1 and (sentence := _first(stance.offers_alternative, since)):
        raise UnreadableError("the reply offers a choice of answers", line=sentence.line)
    return chosen


def _refuse_second_thoughts(said: Iterable[Sentence]) -> None:
    for line, text in said:
        if stance.offers_choice(text):
            raise UnreadableError("the reply offers a choice of answers", line=line)
        if stance.retracts(text):
            raise UnreadableError(WITHDRAWN, line=line)


def _refuse_misgivings(said: Iterable[Sentence], last: int = 0) -> None:
    """Raise UnreadableError unless they leave standing a plan that ends on the line `last`."""
    for previous, (line, text) in pairwise([Sentence(0, ""), *said]):
        is_remark = line < last or line == last != previous.line or previous.text.endswith("?")
        is_blamed = (line > last or not is_remark) and stance.blames(text)
        if is_blamed or has_misgiving(text, is_remark=is_remark):
            raise UnreadableError(WITHDRAWN, line=line)


def _first(test: Callable[[str], bool], said: Iterable[Sentence]) -> Sentence | None:
    return next((sentence for sentence in said if test(sentence.text)), None)


def _sentences(passage: Passage) -> list[Sentence]:
    text = plain(passage.text).removeprefix("</answer>")
    rows = enumerate(text.split("\n"), passage.line)
    return [Sentence(line, part) for line, row in rows for part in stance.sentences(row.strip())]

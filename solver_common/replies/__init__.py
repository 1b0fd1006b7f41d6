"""Reading a reply to either puzzle, by a contract that leaves nothing to guess.

1. Drop the thinking, and take the answer by its place, whatever it says (`read_answer`).
2. Parse all of it over a closed vocabulary (`parsing`). Each puzzle brings its words and grammar.
3. Only then replay it. No reading depends on whether a step is legal or reaches the goal.
"""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from solver_common.words import brief

T = TypeVar("T")

Grade = Literal["optimal", "valid", "unfinished", "illegal", "wrongly_impossible", "unreadable"]
GRADES: tuple[Grade, ...] = get_args(Grade)
RIGHT: tuple[Grade, ...] = ("optimal", "valid")

ANSWER_RULE = (
    "If it cannot be done, your answer is the single word impossible. You may reason first. "
    "End your reply with your answer between <answer> and </answer>. "
    "Only the last such block counts, and it must hold one answer and no other words."
)
"""The end of every question. Its own tags hold no answer, so an echo of it earns nothing."""

LONGEST_ANSWER = 4_000_000
BOX = "\\boxed{"
AFTER_BOX = " \t\r\n$.*\\])"
"""What may close the mathematics and the sentence that a box stands in."""
LABEL = r"""(?imx)
    (?:^|(?<=[.!?][ ])) [#*_ \t]{0,9}
    (?: (?:final[ ])?(?:answer|solution) [*_]{0,2} : (?:[*_]{2}(?!\w))?
      | final[ ]answer [*_]{0,2} [ \t\r]{0,9} $ )"""
"""It opens a line or a sentence, so "a wrong answer:" is none."""


class Mark(NamedTuple):
    """The grade of one reply to a task."""

    verdict: Grade
    reason: str
    cost: float | None = None
    """The cost of the plan, if all its steps are legal."""
    read: str | None = None
    """The answer as it was read."""
    score: float = 0.0
    answered: bool = True
    """False if the reply is unreadable because it holds no answer at all."""
    line: int | None = None
    """Where in the reply the answer stops parsing. Lines and columns count from 1."""
    column: int | None = None
    expected: str | None = None
    """What could have stood there."""


class UnreadableError(Exception):
    """The answer does not parse: something else was expected ``at`` an offset, or at a string."""

    def __init__(self, expected: str, at: object = None) -> None:
        super().__init__(expected)
        self.at = at
        self.reason = f"{f'at {brief(at)}, ' if isinstance(at, str) else ''}expected {expected}"
        self.fields: dict[str, Any] = {
            "answered": True,
            "line": None,
            "column": None,
            "expected": expected,
        }

    def locate(self, reply: str, start: int, end: int) -> None:
        """Add the line and the column, given that ``reply[start:end]`` was parsed."""
        if isinstance(self.at, int):
            lines = re.split(r"\r\n?|\n", reply[: start + self.at])
            line, column = len(lines), len(lines[-1]) + 1
            word = re.match(r"[^\s,;]+|\S", reply[start + self.at : end])
            found = brief(word[0]) if word else "the end of the line"
            self.fields |= {"line": line, "column": column}
            self.reason = f"line {line}, column {column}: at {found}, expected {self.args[0]}"

    def __str__(self) -> str:
        return self.reason


class NoAnswerError(UnreadableError):
    """The reply holds nothing to parse."""

    def __init__(self, cause: str = "it is empty") -> None:
        super().__init__(cause)
        self.reason = f"the reply holds no answer: {cause}"
        self.fields |= {"answered": False, "expected": None}


def read_answer(reply: str, parse: Callable[[str], T]) -> T:
    """What ``parse`` makes of the answer in a reply. An UnreadableError gets its place."""
    start, end = find_answer(reply)
    if end - start > LONGEST_ANSWER:
        raise UnreadableError(f"an answer within the limit of {LONGEST_ANSWER:,} characters")
    if not reply[start:end].strip():
        raise NoAnswerError
    try:
        return parse(reply[start:end])
    except UnreadableError as error:
        error.locate(reply, start, end)
        raise


def find_answer(reply: str) -> tuple[int, int]:
    """Where the answer starts and ends."""
    start = thought.end() if (thought := _last(r"(?i)</think(?:ing)?>", reply, 0)) else 0
    if _last(r"(?i)<think(?:ing)?>", reply, start):
        raise NoAnswerError("its thinking never closes")
    if opening := _last(r"(?i)<answer>", reply, start):
        if closing := re.compile(r"(?i)</answer>").search(reply, opening.end()):
            return opening.end(), closing.start()
        raise NoAnswerError("its last <answer> block never closes")
    if box := _final_box(reply, start):
        return box
    label = _last(LABEL, reply[start:], 0)
    return start + (label.end() if label else 0), len(reply)


def _last(pattern: str, text: str, start: int) -> re.Match[str] | None:
    return max(re.compile(pattern).finditer(text, start), key=re.Match.start, default=None)


def _final_box(reply: str, start: int) -> tuple[int, int] | None:
    """The inside of the last box, if it ends the reply."""
    if (box := reply.rfind(BOX, start)) < 0:
        return None
    depth = 0
    for brace in re.compile("[{}]").finditer(reply, box):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            is_last = not reply[brace.end() :].strip(AFTER_BOX)
            return (box + len(BOX), brace.start()) if is_last else None
    return None

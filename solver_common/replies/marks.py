"""The verdicts on a reply to a task, which are the same for both puzzles."""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

Grade = Literal["optimal", "valid", "unfinished", "illegal", "wrongly_impossible", "unreadable"]
GRADES: tuple[Grade, ...] = get_args(Grade)
RIGHT: tuple[Grade, ...] = ("optimal", "valid")

ANSWER_RULE = (
    "If it cannot be done, your answer is the single word impossible. You may reason first. "
    "End your reply with your answer between <answer> and </answer>. "
    "Only the last such block counts, and it must hold one answer and no other words."
)
"""The end of every question. Its own tags hold no answer, so an echo of it earns nothing."""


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

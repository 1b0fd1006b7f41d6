"""How a reader declines."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .outline import Line


class UnreadableError(Exception):
    """The text is not plain enough to be graded. Steps and lines are counted from 1."""

    def __init__(self, reason: str, step: int | None = None, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.step, self.line = reason, step, line

    def __str__(self) -> str:
        return f"{self.reason} (line {self.line})" if self.line else self.reason


class NoPlanError(UnreadableError):
    """The answer holds neither a plan nor a claim that there is none."""

    def __init__(self, lines: list[Line]) -> None:
        super().__init__("no plan was found", line=lines[0].number if lines else None)
        self.lines = lines
        """The answer, in which a reader may be able to point at a more exact cause."""

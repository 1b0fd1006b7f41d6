"""How a reader declines."""

from __future__ import annotations


class UnreadableError(Exception):
    """The text is not plain enough to be graded. Steps and lines are counted from 1."""

    def __init__(self, reason: str, step: int | None = None, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.step, self.line = reason, step, line

    def __str__(self) -> str:
        return f"{self.reason} (line {self.line})" if self.line else self.reason

"""A stretch of lines that looks like a plan, before it is weighed against the rest of the reply."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from solver_common.replies import Line, UnreadableError

from .remarks import Risk
from .steps import Step, check_size
from .trips.items import Item


@dataclass
class Draft:
    first: int
    last: int
    """The numbers of its first and last lines."""
    steps: list[Step] = field(default_factory=list)
    error: UnreadableError | None = None
    """Why it cannot be read whole."""
    doubt: UnreadableError | None = None
    """Where words were passed over that might hold a trip. Its `step` is the trip they precede."""
    is_firm: bool = True
    """Whether its form shows that it is meant as a plan: it is numbered, a table or data."""
    in_words: bool = False
    """Whether any trip is told in a sentence."""
    riders: int = 0
    before: list[tuple[Line, str]] = field(default_factory=list)
    after: list[tuple[Line, str]] = field(default_factory=list)
    """The other sentences of its first and last lines."""

    def add(self, item: Item, line: Line) -> None:
        """Take in an item's trips, and note any fault of it."""
        try:
            item.check()
        except UnreadableError as error:
            self.refuse(error, line)
        self.steps += [replace(step, line=line.number) for step in item.steps]
        self.in_words |= item.in_words
        self.last = max(self.last, line.number)
        self.riders += sum(len(step.load or ()) for step in item.steps)
        check_size(len(self.steps), self.riders)
        if item.risk is Risk.SOME:
            self.suspect(line)

    def add_among_others(self, item: Item, line: Line) -> None:
        """As `add`, but where each line has a trip, a semicolon divides names, as in a CSV file."""
        if ";" in item.text and len(item.steps) > 1 and all(step.is_bare for step in item.steps):
            load = tuple(name for step in item.steps for name in step.load or ())
            if len(set(load)) < len(load) > 2:
                self.refuse(UnreadableError("cannot tell whether this is one trip or more"), line)
            item = replace(item, steps=[Step(load)])
        self.add(item, line)

    def refuse(self, error: UnreadableError, line: Line) -> None:
        self.error = self.error or UnreadableError(error.reason, len(self.steps) + 1, line.number)

    def suspect(self, line: Line, reason: str = "a remark may hold a trip of the plan") -> None:
        self.doubt = self.doubt or UnreadableError(reason, len(self.steps) + 1, line.number)

"""Travellers and boats. Each checks what it can without knowing the rest of its puzzle."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import partial
from typing import Annotated

from river_solver.errors import PuzzleError

from .values import (
    ANYONE,
    ANYWHERE,
    PARTNER,
    Checked,
    Name,
    Names,
    Number,
    Quantity,
    check_number,
    check_table,
    exact,
    whole,
)

MOST_OF_A_KIND, MOST_BOATS = 100_000, 100
Numbers = Annotated[Mapping[str, Number], partial(check_table, check=check_number)]


@dataclass(frozen=True)
class Traveller(Checked):
    """A named individual or, with a ``count``, a kind whose members are not told apart."""

    name: Name
    count: Annotated[int, whole(1, MOST_OF_A_KIND)] = 1
    _: KW_ONLY
    kind: Name | None = None
    """A word by which rules can pick out several travellers, such as ``"wife"``."""
    partner: Name | None = None
    """A spouse or an owner. The tie holds both ways."""
    weight: Quantity = 0
    time: Quantity = 0
    numbers: Numbers = field(default_factory=dict, hash=False)
    """Further numbers for ``WithinShare``, such as ``{"value": 800}``."""
    start: Name | None = None
    """By default the first place."""
    goal: Name | None = None
    """By default the last place. ``"anywhere"`` is a goal too."""
    rides: Annotated[int, whole(0)] | None = None
    """The most trips that they may be aboard for, rowing or not."""
    rows: Annotated[int, whole(0)] | None = None
    """The most trips that they may row."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if reserved := {self.name, self.kind} & {ANYONE, PARTNER}:
            raise PuzzleError(f"{reserved.pop()!r} has a meaning in rules; choose another name")
        if own := self.numbers.keys() & {"weight", "time"}:
            raise PuzzleError(f"give {own.pop()} directly, not among numbers")
        for key in ("rides", "rows"):
            if self.count > 1 and getattr(self, key) is not None:
                raise PuzzleError(f"{key} does not go with a count; give each member a name")

    def number(self, key: str) -> int | Fraction:
        return exact({**self.numbers, "weight": self.weight, "time": self.time}.get(key, 0))


@dataclass(frozen=True)
class Boat(Checked):
    """What the boat can take, who can row it, and where it starts and must end."""

    capacity: Annotated[int, whole(1)] | None = None
    """Seats, counting the rower's. None means no limit."""
    _: KW_ONLY
    rowers: Names = (ANYONE,)
    weight_limit: Quantity | None = None
    min_crew: Annotated[int, whole(1)] = 1
    """The fewest that may be aboard."""
    start: Name | None = None
    goal: Name = ANYWHERE
    weight_step: Quantity | None = None
    """The most by which a load's weight may differ from this boat's last."""
    count: Annotated[int, whole(1, MOST_BOATS)] = 1
    """In a puzzle's ``boats``: how many there are, not told apart."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.count > 1 and self.weight_step is not None:
            raise PuzzleError("weight_step does not go with a count; give each boat a name")

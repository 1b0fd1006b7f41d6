"""Travellers and boats. Each checks what it can without knowing the rest of its puzzle."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction

from river_solver.errors import (
    Number,
    PuzzleError,
    brief,
    check_name,
    check_number,
    check_whole,
    exact,
    set_checked,
)

from .patterns import ANYONE, PARTNER
from .rules import Who, check_who

ANYWHERE = "anywhere"
MOST_OF_A_KIND, MOST_BOATS = 100_000, 100


@dataclass(frozen=True)
class Traveller:
    """A named individual or, with a ``count``, a kind whose members are not told apart."""

    name: str
    count: int = 1
    _: KW_ONLY
    kind: str | None = None
    """A word by which rules can pick out several travellers, such as ``"wife"``."""
    partner: str | None = None
    """A spouse or an owner. The tie holds both ways."""
    weight: Number = 0
    time: Number = 0
    numbers: Mapping[str, Number] = field(default_factory=dict, hash=False)
    """Further numbers for ``WithinShare``, such as ``{"value": 800}``."""
    start: str | None = None
    """By default the first place."""
    goal: str | None = None
    """By default the last place. ``"anywhere"`` is a goal too."""
    rides: int | None = None
    """The most trips that they may be aboard for, rowing or not."""
    rows: int | None = None
    """The most trips that they may row."""

    def __post_init__(self) -> None:
        set_checked(self, name=check_name("name", self.name))
        for key in ("kind", "partner", "start", "goal"):
            if getattr(self, key) is not None:
                set_checked(self, **{key: check_name(key, getattr(self, key))})
        if reserved := {self.name, self.kind} & {ANYONE, PARTNER}:
            raise PuzzleError(f"{reserved.pop()!r} has a meaning in rules; choose another name")
        if not isinstance(self.numbers, Mapping):
            raise PuzzleError(f"numbers must be a table, not {brief(self.numbers)}")
        set_checked(
            self,
            count=check_whole("count", self.count, 1, MOST_OF_A_KIND),
            weight=check_number("weight", self.weight),
            time=check_number("time", self.time),
            numbers={check_name("number", k): check_number(k, v) for k, v in self.numbers.items()},
        )
        if own := self.numbers.keys() & {"weight", "time"}:
            raise PuzzleError(f"give {own.pop()} directly, not among numbers")
        for key in ("rides", "rows"):
            if getattr(self, key) is not None:
                set_checked(self, **{key: check_whole(key, getattr(self, key), 0)})
                if self.count > 1:
                    raise PuzzleError(f"{key} does not go with a count; give each member a name")

    def number(self, key: str) -> int | Fraction:
        return exact({**self.numbers, "weight": self.weight, "time": self.time}.get(key, 0))


@dataclass(frozen=True)
class Boat:
    """What the boat can take, who can row it, and where it starts and must end."""

    capacity: int | None = None
    """Seats, counting the rower's. None means no limit."""
    _: KW_ONLY
    rowers: Who = ANYONE
    weight_limit: Number | None = None
    min_crew: int = 1
    """The fewest that may be aboard."""
    start: str | None = None
    goal: str = ANYWHERE
    weight_step: Number | None = None
    """The most by which a load's weight may differ from this boat's last."""
    count: int = 1
    """In a puzzle's ``boats``: how many there are, not told apart."""

    def __post_init__(self) -> None:
        set_checked(self, rowers=check_who("rowers", self.rowers))
        set_checked(self, min_crew=check_whole("min_crew", self.min_crew, 1))
        if self.capacity is not None:
            set_checked(self, capacity=check_whole("capacity", self.capacity, 1))
        if self.weight_limit is not None:
            set_checked(self, weight_limit=check_number("weight_limit", self.weight_limit))
        for key in ("start", "goal"):
            if getattr(self, key) is not None:
                set_checked(self, **{key: check_name(key, getattr(self, key))})
        set_checked(self, count=check_whole("count", self.count, 1, MOST_BOATS))
        if self.weight_step is not None:
            set_checked(self, weight_step=check_number("weight_step", self.weight_step))
            if self.count > 1:
                raise PuzzleError("weight_step does not go with a count; give each boat a name")


def check_fleet(boat: object, boats: object) -> tuple[Boat, dict[str, Boat]]:
    """The first boat, and the named boats."""
    if boats is not None and not isinstance(boats, Mapping):
        raise PuzzleError(f"boats must be a table of named boats, not {brief(boats)}")
    if not boats:
        if not isinstance(boat, Boat):
            raise PuzzleError(f"boat: expected a Boat, not {brief(boat)}")
        if boat.count > 1:
            raise PuzzleError("boat: count needs boats, in which each kind of boat has a name")
        return boat, {}
    named = {check_name("boats", name): each for name, each in boats.items()}
    if len(named) < len(boats) or len(named) > MOST_BOATS:
        raise PuzzleError(f"boats needs 1 to {MOST_BOATS} different names")
    for name, each in named.items():
        if not isinstance(each, Boat):
            raise PuzzleError(f"boats.{name}: expected a Boat, not {brief(each)}")
    first = next(iter(named.values()))
    if boat is not None and boat != first:  # dataclasses.replace passes both
        raise PuzzleError("give boat or boats, not both")
    return first, named

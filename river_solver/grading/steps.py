"""A trip as it was written, before anything is filled in."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from river_solver.model.puzzle import Puzzle
from solver_common.replies import UnreadableError

MOST_TRIPS = 20_000
MOST_RIDERS = 2_000_000  # over a whole plan


@dataclass(frozen=True)
class Step:
    """What a writer said of one trip. What was not said is None."""

    load: tuple[str, ...] | None = None
    origin: str | None = None
    landing: str | None = None
    boat: str | None = None
    rower: str | None = None
    back: bool | None = None
    """True for "returns" or "<-", and False for "crosses" or "->"."""
    complete: bool = False
    """Whether nobody else is aboard, not even the only one who can row."""
    loose_heading: bool = False
    """Whether the heading is so vague that a trip against the boat is declined, not illegal."""
    line: int | None = None

    @property
    def is_bare(self) -> bool:
        """Whether it is a mere list of names."""
        return self.back is None and not (self.origin or self.landing)

    def aboard(self, puzzle: Puzzle) -> tuple[str, ...]:
        """The load, with the only one who can row if they go without saying."""
        load, rower = self.load or (), puzzle.sole_rower
        return load if self.complete or not rower or rower in load else (rower, *load)


def merged(puzzle: Puzzle, one: Step, other: Step) -> Step | None:
    """One trip that was described twice, or None if the two cannot be the same trip."""
    both_loaded = one.load is not None and other.load is not None
    if both_loaded and Counter(one.aboard(puzzle)) != Counter(other.aboard(puzzle)):
        return None
    same_landing = one.landing is not None and one.landing == other.landing
    if {one.back, other.back} == {True, False} and both_loaded and not same_landing:
        return None
    for field in ("origin", "landing", "boat", "rower"):
        if len({getattr(one, field), getattr(other, field)} - {None}) > 1:
            return None
    return replace(
        one if one.load is not None else other,
        origin=one.origin or other.origin,
        landing=one.landing or other.landing,
        boat=one.boat or other.boat,
        rower=one.rower or other.rower,
        back=one.back if one.back is not None else other.back,
        loose_heading=one.loose_heading or other.loose_heading,
    )


def retold(puzzle: Puzzle, steps: list[Step], again: list[Step]) -> list[Step] | None:
    """The trips that two tellings agree on."""
    if not steps or not again:
        return steps or again
    if len(steps) != len(again):
        return None
    both = [merged(puzzle, *pair) for pair in zip(steps, again, strict=True)]
    return [step for step in both if step] if all(both) else None


def follows(one: Step, other: Step) -> bool:
    """Whether the second is plainly the next trip, and not the first told again."""
    if one.landing and other.landing:
        return one.landing != other.landing
    return {one.back, other.back} == {True, False}


def check_size(trips: int, riders: int = 0) -> None:
    if trips > MOST_TRIPS:
        raise UnreadableError(f"the plan is longer than {MOST_TRIPS:,} trips")
    if riders > MOST_RIDERS:
        raise UnreadableError(f"the plan names more than {MOST_RIDERS:,} riders", trips or None)

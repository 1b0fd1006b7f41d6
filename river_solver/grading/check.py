"""Grading a plan."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, Literal

from river_solver.errors import Number, TooLargeError, plain
from river_solver.model.describe import group_words
from river_solver.model.plans import (
    IllegalTripError,
    Trip,
    astray,
    check_deadline,
    check_start,
    cost_words,
    cross,
    is_goal,
    start,
    trip_cost,
)
from river_solver.model.puzzle import Puzzle
from river_solver.model.words import landing
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.solver import Solution, check_puzzle, solve

from .lexer import UnreadableError
from .notation import Step, read_plan

Grade = Literal["optimal", "valid", "unfinished", "illegal", "wrongly_impossible", "unreadable"]


@dataclass(frozen=True)
class Verdict:
    """The grade of one plan, with the reason for it."""

    verdict: Grade
    reason: str
    step: int | None = None
    """The trip, counted from 1, that is illegal or unreadable."""
    cost: Number | None = None
    """The plan's cost, if all its trips are legal."""
    best_cost: Number | None = None
    """The proved optimum, where the verdict depends on it."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.verdict}{f' at step {self.step}' if self.step else ''}: {self.reason}"


def verify(puzzle: Puzzle, plan: object, *, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    """Grade a plan: text in any common notation, a list of loads, a Plan or a Solution.

    A bad plan gets a verdict, never an exception. TooLargeError is raised only for a claim of
    "impossible" that cannot be checked within the limits.
    """
    check_puzzle(puzzle)
    try:
        steps = read_plan(puzzle, plan.to_dict() if isinstance(plan, Solution) else plan)
        trips = None if steps is None else list(_trips(puzzle, steps))
    except UnreadableError as error:
        return Verdict("unreadable", str(error), error.step)

    def best() -> Number | None:
        return solve(puzzle, limits=limits).cost

    if trips is not None:
        return _judge(puzzle, trips, best)
    if (cost := best()) is None:
        return Verdict("optimal", "the puzzle is indeed unsolvable")
    reason = f"the puzzle has a solution, which takes {cost_words(puzzle, cost)}"
    return Verdict("wrongly_impossible", reason, best_cost=cost)


def _trips(puzzle: Puzzle, steps: list[Step]) -> Iterator[Trip]:
    """Fill in what the writer left unsaid: where the boat is, where it goes, and who rows."""
    here, rower = puzzle.boat_start, puzzle.sole_rower
    for number, (load, origin, goal) in enumerate(steps, 1):
        origin = origin or here
        if goal is None and len(puzzle.places) > 2:
            example = f"{load[0] if load else rower} -> {puzzle.places[1]}"
            raise UnreadableError(f'the trip must name its landing, as in "{example}"', number)
        here = goal or next(place for place in puzzle.places if place != origin)
        yield Trip(origin, here, (rower, *load) if rower and rower not in load else load)


def _judge(puzzle: Puzzle, trips: list[Trip], best: Callable[[], Number | None]) -> Verdict:
    if broken := check_start(puzzle):
        return Verdict("illegal", str(broken), step=1)
    position = start(puzzle)
    spent: int | Fraction = 0
    for number, trip in enumerate(trips, 1):
        try:
            position = cross(puzzle, position, trip)
            check_deadline(puzzle, spent := spent + trip_cost(puzzle, trip, number))
        except IllegalTripError as error:
            return Verdict("illegal", str(error), step=number)
    cost = plain(spent)
    taken = cost_words(puzzle, cost)
    if not is_goal(puzzle, position):
        reason = f"after {taken} the boat is not at {landing(puzzle.boat.goal)}"
        if left := astray(puzzle, position):
            reason = f"after {taken}, still short of the goal: {group_words(puzzle, left)}"
        return Verdict("unfinished", reason, cost=cost)
    try:
        optimum = best()
    except TooLargeError as error:
        return Verdict("valid", f"{taken}; whether that is best is unknown: {error}", cost=cost)
    if optimum is None or optimum > cost:
        raise AssertionError("a legal plan beats the solver's proof")
    if cost == optimum:
        return Verdict("optimal", f"{taken}, and no plan does better", None, cost, optimum)
    reason = f"{taken}, where the best takes {cost_words(puzzle, optimum)}"
    return Verdict("valid", reason, None, cost, optimum)

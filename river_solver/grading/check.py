"""Grading a plan."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from river_solver.errors import Number, PuzzleError, TooLargeError, plain
from river_solver.model.describe import group_words
from river_solver.model.plans import trip_words
from river_solver.model.positions import Trip, astray, stray_boats
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import cost_words
from river_solver.model.words import boat_called, landing
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.solver import Solution, check_puzzle, solve
from solver_common.replies import Mark
from solver_common.words import counted

if TYPE_CHECKING:
    from .replay import Replay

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
    plan: tuple[Trip, ...] | None = field(default=None, compare=False, repr=False)
    """The trips as they were read, up to and including an illegal one. None if there are none to
    show, because the answer is "impossible" or unreadable."""

    def to_dict(self) -> dict[str, Any]:
        plan = None if self.plan is None else [trip.to_dict() for trip in self.plan]
        return {**vars(self), "plan": plan}

    def __str__(self) -> str:
        return f"{self.verdict}{f' at step {self.step}' if self.step else ''}: {self.reason}"


def verify(puzzle: Puzzle, plan: object, *, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    """Grade a plan: a written reply, a list of loads, a Plan or a Solution.

    A bad plan gets a verdict, never an exception. TooLargeError is raised only for a claim of
    "impossible" that cannot be checked within the limits.
    """
    check_puzzle(puzzle)
    solution = cache(lambda: solve(puzzle, limits=limits))
    verdict = grade(puzzle, plan, lambda: solution().cost)
    if puzzle.objective == "cost" and verdict.verdict == "optimal" and verdict.plan:
        fewest = solution().crossings or 0
        if len(verdict.plan) > fewest:  # Among the cheapest plans, the best are the shortest.
            taken = f"cost {verdict.cost} in {counted(len(verdict.plan), 'crossing')}"
            return replace(verdict, verdict="valid", reason=f"{taken}, where {fewest} will do")
    return verdict


def grade(puzzle: Puzzle, plan: object, best: Callable[[], Number | None]) -> Verdict:
    """As `verify`, where `best` gives the least cost, or None if there is no solution.

    It is called only if the verdict depends on it.
    """
    # The readers take a tenth of a second to compile their patterns, and most runs need none.
    from solver_common.replies import UnreadableError

    from .reading import read_plan

    try:
        played = read_plan(puzzle, plan.to_dict() if isinstance(plan, Solution) else plan)
    except UnreadableError as error:
        return Verdict("unreadable", str(error), error.step)
    if played is not None:
        return _judge(puzzle, played, best)
    if (cost := best()) is None:
        return Verdict("optimal", "the puzzle is indeed unsolvable")
    reason = f"the puzzle has a solution, which takes {cost_words(puzzle, cost)}"
    return Verdict("wrongly_impossible", reason, best_cost=cost)


def mark(puzzle: Puzzle, reply: object, best: Number | None) -> Mark:
    """Grade a reply to a task. ``best`` is the least cost, or None if there is no solution."""
    if reply is None or (isinstance(reply, str) and not reply.strip()):
        return Mark("unreadable", "the reply holds no answer", answered=False)
    try:
        verdict = grade(puzzle, reply, lambda: best)
    except AssertionError:
        raise PuzzleError("a legal plan beats the entry's best, so it was altered") from None
    read = None if verdict.verdict == "unreadable" else "impossible"
    if verdict.plan is not None:
        read = "; ".join(trip_words(puzzle, trip) for trip in verdict.plan)
    return Mark(verdict.verdict, verdict.reason, verdict.cost, read)


def _judge(puzzle: Puzzle, played: Replay, best: Callable[[], Number | None]) -> Verdict:
    trips, cost = tuple(played.trips), plain(played.cost)
    if played.fault:
        return Verdict("illegal", played.fault, step=max(1, len(trips)), plan=trips)
    taken = cost_words(puzzle, cost)
    if not played.solves:
        return Verdict(
            "unfinished", f"after {taken}{_lacking(puzzle, played)}", None, cost, plan=trips
        )
    try:
        optimum = best()
    except TooLargeError as error:
        reason = f"{taken}; whether that is best is unknown: {error}"
        return Verdict("valid", reason, cost=cost, plan=trips)
    if optimum is None or optimum > cost:
        raise AssertionError("a legal plan beats the solver's proof")
    if cost == optimum:
        return Verdict("optimal", f"{taken}, and no plan does better", None, cost, optimum, trips)
    reason = f"{taken}, where the best takes {cost_words(puzzle, optimum)}"
    return Verdict("valid", reason, None, cost, optimum, trips)


def _lacking(puzzle: Puzzle, played: Replay) -> str:
    if left := astray(puzzle, played.position):
        return f", still short of the goal: {group_words(puzzle, left)}"
    boat = stray_boats(puzzle, played.position.moorings)[0]
    return f" {boat_called(boat)} is not at {landing(puzzle.fleet[boat].goal)}"

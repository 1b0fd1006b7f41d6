"""Grading a plan."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any

from river_solver.errors import PuzzleError, TooLargeError
from river_solver.model.describe import group_words, trip_words
from river_solver.model.memory import rows_left
from river_solver.model.positions import Position, Trip, afloat, astray, is_goal, start, stray_boats
from river_solver.model.puzzle import Puzzle
from river_solver.model.rulebook import check_deadline, check_start, cost_words, cross, trip_cost
from river_solver.model.rules import IllegalTripError
from river_solver.model.values import Number, plain
from river_solver.model.words import boat_called, craft, landing, the
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.solver import check_puzzle, solve
from solver_common.replies import Grade, Mark, UnreadableError
from solver_common.words import counted

from .grammar import Step
from .reading import Reader


@dataclass(frozen=True)
class Verdict:
    """The grade of one plan, with the reason for it."""

    verdict: Grade
    reason: str
    step: int | None = None
    """The trip, counted from 1, that is illegal."""
    cost: Number | None = None
    """The plan's cost, if all its trips are legal."""
    best_cost: Number | None = None
    """The proved optimum, where the verdict depends on it."""
    plan: tuple[Trip, ...] | None = field(default=None, compare=False, repr=False)
    """The trips as they were read, up to and including an illegal one. None if there are none to
    show, because the answer is "impossible" or unreadable."""
    error: UnreadableError | None = field(default=None, compare=False, repr=False)
    """Why the answer is unreadable."""

    def to_dict(self) -> dict[str, Any]:
        plan = None if self.plan is None else [trip.to_dict() for trip in self.plan]
        fields = {key: value for key, value in vars(self).items() if key != "error"}
        return fields | {"plan": plan} | (self.error.fields if self.error else {})

    def __str__(self) -> str:
        return f"{self.verdict}{f' at step {self.step}' if self.step else ''}: {self.reason}"


def verify(puzzle: Puzzle, plan: object, *, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    """Grade a plan: a written reply, a list of loads, a Plan or a Solution.

    A bad plan gets a verdict, never an exception. TooLargeError is raised only for a claim of
    "impossible" that cannot be checked within the limits.
    """
    check_puzzle(puzzle)
    solution = cache(lambda: solve(puzzle, limits=limits))
    verdict = _grade(Reader(puzzle, solution), plan, lambda: solution().cost)
    if puzzle.objective == "cost" and verdict.verdict == "optimal" and verdict.plan:
        fewest = solution().crossings or 0
        if len(verdict.plan) > fewest:  # Among the cheapest plans, the best are the shortest.
            taken = f"cost {verdict.cost} in {counted(len(verdict.plan), 'crossing')}"
            return replace(verdict, verdict="valid", reason=f"{taken}, where {fewest} will do")
    return verdict


def _grade(reader: Reader, plan: object, best: Callable[[], Number | None]) -> Verdict:
    """``best`` gives the least cost, or None. It is called only if the verdict depends on it."""
    puzzle = reader.puzzle
    try:
        steps = reader.read(plan)
    except UnreadableError as error:
        return Verdict("unreadable", str(error), error=error)
    if steps is not None:
        return _judge(puzzle, steps, best)
    if (cost := best()) is None:
        return Verdict("optimal", "the puzzle is indeed unsolvable")
    reason = f"the puzzle has a solution, which takes {cost_words(puzzle, cost)}"
    return Verdict("wrongly_impossible", reason, best_cost=cost)


def mark(puzzle: Puzzle, reply: object, best: Number | None) -> Mark:
    """Grade a reply to a task. ``best`` is the least cost, or None if there is no solution."""
    try:
        verdict = _grade(Reader(puzzle, lambda: solve(puzzle)), reply, lambda: best)
    except AssertionError:
        raise PuzzleError("a legal plan beats the entry's best, so it was altered") from None
    if verdict.error:
        return Mark("unreadable", verdict.reason, **verdict.error.fields)
    read = "impossible"
    if verdict.plan is not None:
        read = "; ".join(trip_words(puzzle, trip) for trip in verdict.plan)
    return Mark(verdict.verdict, verdict.reason, verdict.cost, read)


def _judge(puzzle: Puzzle, steps: list[Step], best: Callable[[], Number | None]) -> Verdict:
    if broken := check_start(puzzle):
        return Verdict("illegal", str(broken), step=1, plan=())
    position, spent, played = start(puzzle), Fraction(0), []
    for number, step in enumerate(steps, 1):
        played.append(trip := _trip(puzzle, position, step))
        try:
            position = _cross(puzzle, position, trip, step.rower)
            check_deadline(puzzle, spent := spent + trip_cost(puzzle, trip, number))
        except IllegalTripError as error:
            return Verdict("illegal", str(error), step=number, plan=tuple(played))
    trips, cost = tuple(played), plain(spent)
    taken = cost_words(puzzle, cost)
    if not is_goal(puzzle, position):
        reason = f"after {taken}{_lacking(puzzle, position)}"
        return Verdict("unfinished", reason, cost=cost, plan=trips)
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


def _trip(puzzle: Puzzle, position: Position, step: Step) -> Trip:
    """Fill in what goes without saying: the only rower, the only boat, and the other bank."""
    load = tuple(name for name, heads in step.load for _ in range(heads))
    if puzzle.sole_rower and puzzle.sole_rower not in load and not step.is_complete:
        load = (puzzle.sole_rower, *load)
    boat, origin = step.boat or next(iter(puzzle.fleet)), step.origin
    opposite = dict(zip(puzzle.places, puzzle.places[::-1], strict=True))
    if not origin and step.landing and len(puzzle.places) == 2:
        origin = opposite[step.landing]
    origin = origin or dict(afloat(puzzle, position.moorings))[boat]
    return Trip(origin, step.landing or opposite[origin], load, boat)


def _cross(puzzle: Puzzle, position: Position, trip: Trip, rower: str | None) -> Position:
    """As `cross`, but one who is said to row must be able to, and is charged for it."""
    after = cross(puzzle, position, trip)
    if rower is None:
        return after
    if rower not in puzzle.rowers_of(trip.boat):
        raise IllegalTripError(f"{the(rower)} cannot {craft(puzzle).row}")
    rows = rows_left(puzzle, position.memory.rows, frozenset([rower]))
    return after._replace(memory=after.memory._replace(rows=rows))


def _lacking(puzzle: Puzzle, position: Position) -> str:
    if left := astray(puzzle, position):
        return f", still short of the goal: {group_words(puzzle, left)}"
    boat = stray_boats(puzzle, position.moorings)[0]
    return f" {boat_called(boat)} is not at {landing(puzzle.fleet[boat].goal)}"

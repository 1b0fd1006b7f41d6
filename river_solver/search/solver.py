"""Solve a puzzle, count its best plans, and list them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, Literal, overload

from river_solver.errors import PuzzleError
from river_solver.model.plans import Plan
from river_solver.model.puzzle import Puzzle
from river_solver.model.values import Number, check_number, exact, plain
from river_solver.model.words import digits
from solver_common.words import brief, counted

from .custom import CustomSpace, Path, StateSpace
from .engine import Search
from .limits import DEFAULT_LIMITS, Limits, Meter
from .listing import plans_up_to
from .merged import MergedSpace, explore
from .space import Space

if TYPE_CHECKING:
    from river_solver.analysis.explain import Explanation


@dataclass(frozen=True, repr=False)
class Solution:
    """A plan that is proved best, or a proof by exhaustion that there is none."""

    puzzle: Puzzle
    plan: Plan | None
    optimal_plans: int
    """Named travellers are told apart, and those of one counted kind are not."""
    _limits: Limits = field(default=DEFAULT_LIMITS, compare=False)

    @property
    def status(self) -> Literal["solved", "unsolvable"]:
        return "unsolvable" if self.plan is None else "solved"

    @property
    def crossings(self) -> int | None:
        return None if self.plan is None else self.plan.crossings

    @property
    def cost(self) -> Number | None:
        """The crossings, the total time or the total cost, as the objective says."""
        return None if self.plan is None else self.plan.cost

    @cached_property
    def explanation(self) -> Explanation | None:
        """Why the puzzle is unsolvable. It takes further searches, made on first use."""
        from river_solver.analysis.explain import explain

        return explain(self.puzzle, self._limits) if self.plan is None else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "crossings": self.crossings,
            "cost": self.cost,
            "optimal_plans": digits(self.optimal_plans),
            "plan": [] if self.plan is None else self.plan.to_list(),
        }

    @property
    def headline(self) -> str:
        if self.plan is None:
            return f"{self.puzzle.name}: unsolvable, proved."
        return f"{self.puzzle.name}: {self._record}; {counted(self.optimal_plans, 'best plan')}."

    @property
    def _record(self) -> str:
        crossings = counted(self.crossings or 0, "crossing")
        if self.puzzle.objective == "crossings":
            return f"{crossings}, proved shortest"
        best = "fastest" if self.puzzle.objective == "time" else "cheapest"
        return f"{self.puzzle.objective} {self.cost} in {crossings}, proved {best}"

    def __repr__(self) -> str:
        return f"<Solution {self.headline}>"

    def __str__(self) -> str:
        body = self.explanation if self.plan is None else self.plan
        return self.headline if body is None else f"{self.headline}\n\n{body}"

    def _repr_html_(self) -> str:
        from river_solver.views.solutions import notebook_output

        return notebook_output(self)


class SpaceSolution(Solution):
    """The solution of a ``StateSpace``, which has moves for crossings and no rules to blame."""

    puzzle: StateSpace  # type: ignore[assignment]
    plan: Path | None  # type: ignore[assignment]
    explanation = None

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"

    @property
    def _record(self) -> str:
        moves = counted(self.crossings or 0, "move")
        cost = "" if self.cost == self.crossings else f"cost {self.cost} in "
        return f"{cost}{moves}, proved best"


def check_puzzle(puzzle: object) -> None:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle, not {brief(puzzle)}; load() makes one from a name")


def space_of(puzzle: Puzzle | StateSpace, limits: Limits, *, merge: bool = True) -> Space:
    if isinstance(puzzle, StateSpace):
        return CustomSpace(puzzle, limits)
    check_puzzle(puzzle)
    return MergedSpace(puzzle, Meter(limits), merge=merge)


def solution_of(puzzle: Any, search: Search) -> Solution:
    kind = SpaceSolution if isinstance(puzzle, StateSpace) else Solution
    space, limits = search.space, search.space.meter.limits
    if search.least is None or not search.best_goals:
        return kind(puzzle, None, 0, limits)
    count = search.count()
    plan = space.plan(next(plans_up_to(search, search.least)))
    if plan.cost != plain(space.cost(search.least)):
        raise AssertionError("the plain rules and the search disagree on the cost of a plan")
    return kind(puzzle, plan, count, limits)


@overload
def solve(puzzle: Puzzle, *, limits: Limits = ...) -> Solution: ...
@overload
def solve(puzzle: StateSpace, *, limits: Limits = ...) -> SpaceSolution: ...
def solve(puzzle: Puzzle | StateSpace, *, limits: Limits = DEFAULT_LIMITS) -> Solution:
    """A best plan, and the exact number of them. Raises TooLargeError past the limits."""
    return solution_of(puzzle, explore(space_of(puzzle, limits)))


@overload
def best_plans(puzzle: Puzzle, *, within: Number = ..., limits: Limits = ...) -> Iterator[Plan]: ...
@overload
def best_plans(
    puzzle: StateSpace, *, within: Number = ..., limits: Limits = ...
) -> Iterator[Path]: ...
def best_plans(
    puzzle: Puzzle | StateSpace, *, within: Number = 0, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Plan | Path]:
    """Every best plan, lazily; then those up to ``within`` dearer that repeat no state."""
    margin = exact(check_number("within", within))
    space = space_of(puzzle, limits)
    search = explore(space, slack=space.heaviest(margin) if margin else 0)
    if search.least is None or not search.best_goals:
        return iter(())
    most = space.heaviest(space.cost(search.least) + margin) if margin else search.least
    if space.deadline is not None:
        most = min(most, space.heaviest(exact(space.deadline)))
    return map(space.plan, plans_up_to(search, most))

"""Solve a puzzle, count its best plans, and list them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from river_solver.errors import Number, PuzzleError, TooLargeError, brief, check_number
from river_solver.model.plans import Plan, check_start, replayed
from river_solver.model.puzzle import Puzzle
from river_solver.model.words import digits
from solver_common.words import counted

from .astar import search
from .limits import DEFAULT_LIMITS, Limits
from .listing import plans_up_to
from .reach import Reach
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
        """The crossings, or the total time, as the objective says."""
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
        cost = counted(self.plan.crossings, "crossing")
        best = f"{cost}, proved shortest"
        if self.puzzle.objective == "time":
            best = f"time {self.cost} in {cost}, proved fastest"
        return f"{self.puzzle.name}: {best}; {counted(self.optimal_plans, 'best plan')}."

    def __repr__(self) -> str:
        return f"<Solution {self.headline}>"

    def __str__(self) -> str:
        return f"{self.headline}\n\n{self.explanation if self.plan is None else self.plan}"

    def _repr_html_(self) -> str:
        from river_solver.views.solutions import notebook_output

        return notebook_output(self)


def check_puzzle(puzzle: object) -> None:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle, not {brief(puzzle)}; load() makes one from a name")


def explore(puzzle: Puzzle, limits: Limits, within: Number = 0) -> tuple[Space, Reach, int | None]:
    """Search, and say what the dearest wanted plan may cost, or None if there is no plan."""
    check_puzzle(puzzle)
    if puzzle.version > 1:
        raise TooLargeError("the search does not take version 2 puzzles")
    space = Space(puzzle, limits)
    if check_start(puzzle):
        return space, Reach({}, [], 0), None
    reach = search(space, slack=space.whole(within))
    if reach.cost is None:
        return space, reach, None
    most = reach.cost + space.whole(within)
    if puzzle.deadline is not None:
        most = min(most, space.whole(puzzle.deadline))
    return space, reach, most if most >= reach.cost else None


def solve(puzzle: Puzzle, *, limits: Limits = DEFAULT_LIMITS) -> Solution:
    """A best plan, and the exact number of them. Raises TooLargeError past the limits."""
    space, reach, most = explore(puzzle, limits)
    if most is None:
        return Solution(puzzle, None, 0, limits)
    plan = replayed(puzzle, next(plans_up_to(space, reach, most)))
    if plan.cost != space.real(most):
        raise AssertionError("the plain rules and the search disagree on the cost of a plan")
    return Solution(puzzle, plan, reach.plans, limits)


def best_plans(
    puzzle: Puzzle, *, within: Number = 0, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Plan]:
    """Every best plan, lazily; then those up to ``within`` dearer that repeat no position."""
    space, reach, most = explore(puzzle, limits, check_number("within", within))
    found = iter(()) if most is None else plans_up_to(space, reach, most)
    return (replayed(puzzle, trips) for trips in found)

"""What makes a puzzle unsolvable, found by solving it again with parts left out."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from river_solver.errors import TooLargeError
from river_solver.model.parts import Boat
from river_solver.model.puzzle import Puzzle
from river_solver.model.rules import Rule
from river_solver.model.values import Number, plain
from river_solver.search.limits import Limits, Meter
from river_solver.search.merged import MergedSpace, explore

from .boats import is_solvable

TRIAL_EFFORT = 5000  # making a puzzle costs as much as trying this many trips
STATES_FOR_A_COST = 2000  # the cost without the rules is a nicety, so it gets only a quick search


class Blame(NamedTuple):
    rules: tuple[Rule, ...]
    """Rules without which there is a plan. Empty if there is none even with no rules at all."""
    is_smallest: bool = True
    """False if the limits ended the search for a smaller set."""
    cost: Number | None = None
    """The best cost without the rules, if it was quick to find."""
    is_late: bool = False
    """Whether that cost misses the deadline, as it would with no rules at all."""


class _Trials:
    """Solves a puzzle without some of its rules. All trials together keep to the limits."""

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.meter = puzzle, Meter(limits)
        self.everything = tuple(range(len(puzzle.rules)))

    def without(self, dropped: Iterable[int]) -> Puzzle:
        kept = sorted(set(self.everything) - set(dropped))
        return replace(self.puzzle, rules=tuple(self.puzzle.rules[index] for index in kept))

    def frees(self, dropped: Iterable[int]) -> bool:
        puzzle = self.without(dropped)
        if _is_plainly_solvable(puzzle):
            return True
        self.meter.charge(TRIAL_EFFORT)
        return is_solvable(puzzle, self.meter)

    def first_that_frees(self, size: int) -> tuple[int, ...] | None:
        return next(filter(self.frees, combinations(self.everything, size)), None)


def blame_rules(puzzle: Puzzle, limits: Limits) -> Blame | None:
    """A smallest set of rules that makes a puzzle unsolvable. None if the limits hide it."""
    if not puzzle.rules:
        return Blame(())
    trials = _Trials(puzzle, limits)
    try:
        if not trials.frees(trials.everything):
            if puzzle.deadline is None:
                return Blame(())
            blame = blame_rules(replace(puzzle, deadline=None), limits)
            return blame and blame._replace(is_late=True)
        dropped = trials.everything if len(puzzle.rules) == 1 else trials.first_that_frees(1)
    except TooLargeError:
        return None
    dropped, is_smallest = (dropped, True) if dropped else _smallest_set(trials)
    rules = tuple(puzzle.rules[index] for index in dropped)
    return Blame(rules, is_smallest, _quick_cost(trials.without(dropped), limits))


def _smallest_set(trials: _Trials) -> tuple[tuple[int, ...], bool]:
    """Shrink a set that frees the puzzle. Dropping more never hurts, so the set is a smallest
    one as soon as no set with one rule fewer will do."""
    dropped: tuple[int, ...] = trials.everything
    with suppress(TooLargeError):
        while True:
            for index in dropped:
                if trials.frees(fewer := tuple(other for other in dropped if other != index)):
                    dropped = fewer
            smaller = trials.first_that_frees(len(dropped) - 1) if len(dropped) > 2 else None
            if smaller is None:
                return dropped, True
            dropped = smaller
    return dropped, False


def _quick_cost(puzzle: Puzzle, limits: Limits) -> Number | None:
    with suppress(TooLargeError):
        limits = replace(limits, states=min(limits.states, STATES_FOR_A_COST))
        space = MergedSpace(puzzle, Meter(limits))
        if (least := explore(space).least) is not None:
            return plain(space.cost(least))
    return None


def _is_plainly_solvable(puzzle: Puzzle) -> bool:
    """Whether two can go over and one come back until all are across. A crowd needs no search."""
    ends = puzzle.places[0], puzzle.places[-1]
    return (
        not (puzzle.rules or puzzle.has_memory or puzzle.boats)
        and puzzle.deadline is None
        and puzzle.boat == Boat(puzzle.boat.capacity)
        and puzzle.boat.capacity != 1
        and ends in puzzle.passed
        and ends[::-1] in puzzle.passed
        and all((puzzle.start_of(t), puzzle.goal_of(t)) == ends for t in puzzle.travellers)
    )


def other_cause(puzzle: Puzzle, meter: Meter) -> str:
    """What is to blame, in a puzzle that has no plan even without its rules and its deadline."""
    bare = replace(puzzle, rules=(), deadline=None)
    tireless = replace(
        bare, travellers=tuple(replace(t, rides=None, rows=None) for t in bare.travellers)
    )
    reliefs = {
        "the weight_step is": bare.with_boats(weight_step=None),
        "the limits on riding and rowing are": tireless,
        "the weight_step and the limits on riding and rowing are": tireless.with_boats(
            weight_step=None
        ),
    }
    for culprit, relieved in reliefs.items():
        with suppress(TooLargeError):
            if relieved != bare and is_solvable(relieved, meter):
                return f"{culprit} to blame: there would be no plan even with no rules to keep"
    culprit = "the boats are to blame: they" if puzzle.boats else "the boat is to blame: it"
    routes = " on these routes" if puzzle.one_way else ""
    return f"{culprit} could not do the job{routes} even with no rules to keep"

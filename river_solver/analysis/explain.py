"""Why a puzzle is unsolvable: how far one can get, what blocks, and what boat would do."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from itertools import islice
from textwrap import fill
from typing import Any

from river_solver.errors import TooLargeError
from river_solver.model.describe import group_words, rule_words
from river_solver.model.plans import (
    IllegalTripError,
    Plan,
    Position,
    Trip,
    astray,
    check_start,
    cost_words,
    cross,
    moved,
    replayed,
    start,
    trip_words,
)
from river_solver.model.puzzle import Boat, Puzzle
from river_solver.model.rules import Rule
from river_solver.model.words import sentence
from river_solver.search.limits import Limits
from river_solver.search.listing import route_to
from river_solver.search.naming import named_trip
from river_solver.search.reach import Reach
from river_solver.search.solver import explore
from river_solver.search.space import BOAT, Load, Space, State
from solver_common.words import counted

from .boats import boat_json, boat_words, is_solvable, smallest_boat

STATES_TO_PROBE = 200


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a puzzle has no plan."""

    reason: str
    rule: Rule | None
    """The rule that blocks, or None if the boat or the deadline is to blame."""
    furthest: Plan
    """Legal trips that leave as few as possible away from their goal, deadline aside."""
    remaining: int
    """How many those trips leave."""
    states: int
    """The merged states that were searched."""
    smallest_boat: Boat | None
    smallest_boat_known: bool
    """False if the search for a boat ran into the limits."""

    def sentences(self) -> list[str]:
        lines = [sentence(self.reason)]
        if self.states and self.remaining:
            size = self.furthest.puzzle.size
            lines.append(
                f"Of {counted(self.states, 'state')} within reach, the best leaves "
                f"{self.remaining} of {counted(size, 'traveller')} short of the goal."
            )
        if self.smallest_boat:
            return [
                *lines,
                f"The smallest boat that would do has {boat_words(self.smallest_boat)}.",
            ]
        if self.smallest_boat_known:
            return [*lines, "No larger boat would help."]
        return [*lines, "Whether a larger boat would help is unknown: that search is too large."]

    def to_dict(self) -> dict[str, Any]:
        return {
            "reason": self.reason,
            "rule": self.rule and rule_words(self.furthest.puzzle, self.rule),
            "furthest": self.furthest.to_list(),
            "remaining": self.remaining,
            "states": self.states,
            "smallest_boat": boat_json(self.smallest_boat),
            "smallest_boat_known": self.smallest_boat_known,
        }

    def __repr__(self) -> str:
        return f"<Explanation {self.reason}>"

    def __str__(self) -> str:
        title = "As far as one can get" if self.remaining else "The nearest miss"
        drawing = f"\n\n{title}:\n{self.furthest}" if self.furthest else ""
        return "\n".join(fill(line, 79) for line in self.sentences()) + drawing

    def _repr_html_(self) -> str:
        drawing = self.furthest._repr_html_() if self.furthest else ""
        return f"<p>{'<br>'.join(map(escape, self.sentences()))}</p>{drawing}"


def explain(puzzle: Puzzle, limits: Limits) -> Explanation:
    """For a puzzle that is known to be unsolvable."""
    trips: list[Trip] = []
    states = 0
    if broken := check_start(puzzle):
        reason, rule = str(broken), broken.rule
    else:
        space, reach, _ = explore(puzzle, limits)
        states = len(reach.distance)
        ranked = reach.goals or sorted(
            reach.distance, key=lambda s: (space.remaining(space.counts(s)), reach.distance[s])
        )
        trips, _ = _walk(space, reach, ranked[0])
        reason, rule = _blame(space, reach, ranked)
    boat, known = None, False
    with suppress(TooLargeError):
        boat, known = smallest_boat(puzzle, limits), True
    furthest = replayed(puzzle, trips, finished=False)
    position = start(puzzle)
    for trip in furthest:
        position = moved(puzzle, position, trip)
    remaining = sum(astray(puzzle, position).values())
    return Explanation(reason, rule, furthest, remaining, states, boat, known)


def _walk(space: Space, reach: Reach, state: State) -> tuple[list[Trip], Position]:
    trips, position = [], start(space.puzzle)
    for load in route_to(space, reach.distance, state):
        trips.append(named_trip(space, position, load))
        position = moved(space.puzzle, position, trips[-1])
    return trips, position


def _blame(space: Space, reach: Reach, ranked: list[State]) -> tuple[str, Rule | None]:
    puzzle = space.puzzle
    if reach.cost is not None:
        best = cost_words(puzzle, space.real(reach.cost))
        return f"the best plan takes {best}, and the deadline is {puzzle.deadline}", None
    if _boat_is_useless(puzzle, space.limits):
        return "the boat is to blame: it could not do the job even with no rules to keep", None
    if blocked := _boldest_refusal(space, reach, ranked):
        state, load = blocked
        trips, position = _walk(space, reach, state)
        trip = named_trip(space, position, load)
        try:
            cross(puzzle, position, trip)
        except IllegalTripError as error:
            assert error.rule is not None
            banks = " | ".join(group_words(puzzle, g) or "-" for g in position.banks.values())
            when = f'from "{banks}"' if trips else "from the start"
            example = f'For instance, try "{trip_words(puzzle, trip)}" {when}: {error}'
            return f"this rule blocks the way: {error.rule.words(puzzle)}. {example}", error.rule
        raise AssertionError("the search refused a trip that the plain rules allow")
    return "the boat is to blame: no trip that it can make leads anywhere new", None


def _boat_is_useless(puzzle: Puzzle, limits: Limits) -> bool:
    """Whether the puzzle is known to be unsolvable even without its rules."""
    seats, ends = puzzle.boat.capacity or 2, (puzzle.places[0], puzzle.places[-1])
    one_way = all((puzzle.start_of(t), puzzle.goal_of(t)) == ends for t in puzzle.travellers)
    if (
        seats > 1
        and puzzle.boat == Boat(puzzle.boat.capacity)
        and one_way
        and ends in puzzle.passed
    ):
        return False  # two go over and one comes back; no need to search a crowd for that
    with suppress(TooLargeError):
        return not is_solvable(replace(puzzle, rules=(), deadline=None), limits)
    return False


def _boldest_refusal(space: Space, reach: Reach, ranked: list[State]) -> tuple[State, Load] | None:
    """Of the trips that only a rule forbids, one from the furthest state, and to as far as any."""
    states = iter(ranked)
    while batch := list(islice(states, STATES_TO_PROBE)):
        for onward_only in (True, False):
            for state in batch:
                counts = space.counts(state)
                refused = [
                    (space.remaining(space.counts(state + load.delta)), len(load.parts), load)
                    for load in space.table(state & BOAT, safe_only=False).available(counts)
                    if state + load.delta not in reach.distance
                ]
                if refused:
                    left, _, load = min(refused, key=lambda option: option[:2])
                    if not onward_only or left < space.remaining(counts):
                        return state, load
    return None

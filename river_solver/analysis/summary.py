"""The shape of a puzzle: its states, its dead ends and the trips that every best plan needs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from river_solver.errors import TooLargeError
from river_solver.model.puzzle import Boat, Puzzle
from river_solver.model.words import listing
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.naming import load_words, state_words
from river_solver.search.solver import Solution, solve
from river_solver.search.space import BOAT, Load, State
from river_solver.search.survey import Survey
from solver_common.words import counted

from .boats import boat_json, boat_words, conflicts_of, smallest_boat, vertex_cover_number

MOST_LISTED = 8


class Needed(NamedTuple):
    """A trip that every best plan makes."""

    origin: str
    landing: str
    load: str
    times: int
    """The fewest times that a best plan makes it."""
    steps: tuple[int, ...]
    """The crossings, counted from 1, at which all best plans make it."""


@dataclass(frozen=True, repr=False)
class Analysis:
    """The shape of a puzzle's merged state graph. It prints as a report."""

    solution: Solution
    states: int
    """Merged states within reach of the start."""
    trips: int
    """Edges between them."""
    states_on_best_plans: int
    dead_ends: tuple[str, ...]
    """States, other than the start or a goal, whose only trip is the one back."""
    needed: tuple[Needed, ...]
    smallest_boat: Boat | None
    smallest_boat_known: bool
    alcuin_number: int | None
    """For a puzzle of a ferryman and conflicts: the fewest seats besides his."""
    vertex_cover: int | None

    def to_dict(self) -> dict[str, Any]:
        answer = {key: value for key, value in self.solution.to_dict().items() if key != "plan"}
        return answer | {
            "states": self.states,
            "trips": self.trips,
            "states_on_best_plans": self.states_on_best_plans,
            "dead_ends": len(self.dead_ends),
            "needed": [
                {"from": origin, "to": to, "load": load, "times": times, "steps": list(steps)}
                for origin, to, load, times, steps in self.needed
            ],
            "smallest_boat": boat_json(self.smallest_boat),
            "smallest_boat_known": self.smallest_boat_known,
            "alcuin_number": self.alcuin_number,
            "vertex_cover": self.vertex_cover,
        }

    def __repr__(self) -> str:
        boat = "none would do" if self.smallest_boat_known else "unknown: the search is too large"
        lines = [
            self.solution.headline,
            f"States: {self.states:,} within reach, {self.states_on_best_plans:,} on best plans",
            f"Trips between them: {self.trips:,}",
            f"Dead ends: {len(self.dead_ends):,}",
            *(f"  {state}" for state in _few(self.dead_ends)),
            f"Smallest boat: {boat_words(self.smallest_boat) if self.smallest_boat else boat}",
        ]
        if self.alcuin_number is not None:
            lines.append(f"Alcuin number: {self.alcuin_number} (vertex cover {self.vertex_cover})")
        if self.solution.plan:
            lines.append(f"Every best plan needs:{'' if self.needed else ' no trip in particular'}")
        for origin, to, load, times, steps in self.needed:
            again = f", {times:,} times or more" if times > max(1, len(steps)) else ""
            noun = "crossings" if len(steps) > 1 else "crossing"
            when = f" ({noun} {listing(_few(steps))})" if steps else ""
            lines.append(f"  {origin} -> {to}: {load}{again}{when}")
        return "\n".join(lines)


def _few(items: tuple[object, ...]) -> list[str]:
    more = [counted(len(items) - MOST_LISTED, "other")] if len(items) > MOST_LISTED else []
    return [*map(str, items[:MOST_LISTED]), *more]


def analyze(puzzle: Puzzle, *, limits: Limits = DEFAULT_LIMITS) -> Analysis:
    """Survey the whole merged graph. That can be too large even where ``solve`` is quick."""
    survey = Survey(puzzle, limits)
    space, ends = survey.space, {survey.space.start, *survey.goals}
    boat, known = None, False
    with suppress(TooLargeError):
        boat, known = smallest_boat(puzzle, limits), True
    alcuin = cover = None
    if (enemies := conflicts_of(puzzle)) is not None and boat and boat.capacity:
        import networkx as nx

        if puzzle.size == len(puzzle.travellers):
            graph = nx.Graph([(one, other) for one in enemies for other in enemies[one]])
            alcuin, cover = boat.capacity - 1, vertex_cover_number(graph)
    return Analysis(
        solve(puzzle, limits=limits),
        states=len(survey.trips),
        trips=sum(map(len, survey.trips.values())) // 2,
        states_on_best_plans=len(survey.best_trips),
        dead_ends=tuple(
            state_words(space, state)
            for state, loads in survey.trips.items()
            if len(loads) == 1 and state not in ends
        ),
        needed=tuple(_needed(survey)),
        smallest_boat=boat,
        smallest_boat_known=known,
        alcuin_number=alcuin,
        vertex_cover=cover,
    )


def _needed(survey: Survey) -> Iterator[Needed]:
    """Only the trips of one best plan can be in all of them, so try each of those."""
    space, best = survey.space, survey.best_trips
    if not best:
        return
    names: dict[int, tuple[str, str, str]] = {}

    def name(state: State, load: Load) -> tuple[str, str, str]:
        if id(load) not in names:
            origin, landing = (space.puzzle.places[s & BOAT] for s in (state, state + load.delta))
            names[id(load)] = origin, landing, load_words(space, load)
        return names[id(load)]

    onward = {s: [(s + load.delta, name(s, load)) for load in best[s]] for s in best}
    candidates, state = dict[tuple[str, str, str], list[int]](), space.start
    while onward[state]:
        state, trip = onward[state][0]
        candidates[trip] = []
    layer, step = {space.start}, 1
    while all(onward[state] for state in layer):
        trips = {trip for state in layer for _, trip in onward[state]}
        if len(trips) == 1:
            candidates[trips.pop()].append(step)
        layer, step = {target for state in layer for target, _ in onward[state]}, step + 1
    for candidate, steps in candidates.items():
        fewest: dict[State, int] = {}
        for state in reversed(onward):
            options = (fewest[target] + (trip == candidate) for target, trip in onward[state])
            fewest[state] = min(options, default=0)
        if fewest[space.start]:
            yield Needed(*candidate, fewest[space.start], tuple(steps))

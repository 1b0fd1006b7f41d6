"""The shape of a puzzle: its states, its dead ends and the trips that every best plan needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from river_solver.model.parts import Boat
from river_solver.model.puzzle import Puzzle
from river_solver.search.custom import StateSpace
from river_solver.search.graph import Survey
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.solver import Solution, solution_of, space_of
from river_solver.search.space import State
from solver_common.words import counted, listed

from .boats import boat_json, boat_words, conflicts_of, smallest_boat, vertex_cover_number

MOST_LISTED = 8

Name = tuple[str, str, str]
"""A trip's origin, landing and load."""


class Needed(NamedTuple):
    """A trip that every best plan makes. A move of a ``StateSpace`` has no origin or landing."""

    origin: str
    landing: str
    load: str
    """Who is aboard, after the name of the boat if it has one; or a move's label."""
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
    """States, other than the start or a goal, that have no trip but the one back, or none at all.
    Those that lie beyond a goal do not count."""
    needed: tuple[Needed, ...]
    smallest_boat: Boat | None
    smallest_boat_known: bool
    alcuin_number: int | None
    """For a puzzle of a ferryman and conflicts: the fewest seats besides his."""
    vertex_cover: int | None
    stranded: int = 0
    """States from which no goal can be reached."""

    def to_dict(self) -> dict[str, Any]:
        answer = {key: value for key, value in self.solution.to_dict().items() if key != "plan"}
        return answer | {
            "states": self.states,
            "trips": self.trips,
            "states_on_best_plans": self.states_on_best_plans,
            "dead_ends": len(self.dead_ends),
            "stranded": self.stranded,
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
        is_river = isinstance(self.solution.puzzle, Puzzle)
        trip, crossing = ("trip", "crossing") if is_river else ("move", "move")
        lines = [
            self.solution.headline,
            f"States: {self.states:,} within reach, {self.states_on_best_plans:,} on best plans",
            f"{trip.title()}s between them: {self.trips:,}",
            f"Dead ends: {len(self.dead_ends):,}",
            *(f"  {state}" for state in _few(self.dead_ends)),
        ]
        if 0 < self.stranded < self.states:
            lines.append(f"States from which no goal can be reached: {self.stranded:,}")
        if is_river:
            known = self.smallest_boat_known
            boat = "none would do" if known else "unknown: the search is too large"
            if self.smallest_boat:
                boat = boat_words(self.solution.puzzle, self.smallest_boat)
            lines.append(f"Smallest boat: {boat}")
        if self.alcuin_number is not None:
            lines.append(f"Alcuin number: {self.alcuin_number} (vertex cover {self.vertex_cover})")
        if self.solution.plan:
            none = "" if self.needed else f" no {trip} in particular"
            lines.append(f"Every best plan needs:{none}")
        for origin, to, load, times, steps in self.needed:
            way = f"{origin} -> {to}: " if is_river else ""
            again = f", {times:,} times or more" if times > max(1, len(steps)) else ""
            noun = f"{crossing}s" if len(steps) > 1 else crossing
            when = f" ({noun} {listed(_few(steps))})" if steps else ""
            lines.append(f"  {way}{load}{again}{when}")
        return "\n".join(lines)


def _few(items: tuple[object, ...]) -> list[str]:
    more = [counted(len(items) - MOST_LISTED, "other")] if len(items) > MOST_LISTED else []
    return [*map(str, items[:MOST_LISTED]), *more]


def analyze(puzzle: Puzzle | StateSpace, *, limits: Limits = DEFAULT_LIMITS) -> Analysis:
    """Survey the whole merged graph. That can be too large even where ``solve`` is quick."""
    survey = Survey(space_of(puzzle, limits))
    boat, known, alcuin, cover = None, False, None, None
    if isinstance(puzzle, Puzzle):
        boat, known = smallest_boat(puzzle, limits)
        conflicts = conflicts_of(puzzle) if puzzle.size == len(puzzle.travellers) else None
        if conflicts is not None and boat and boat.capacity:
            alcuin, cover = boat.capacity - 1, vertex_cover_number(conflicts)
    trips = survey.graph.number_of_edges() // (2 if survey.space.reversible else 1)
    if isinstance(puzzle, StateSpace):  # two moves may join the same states
        trips = sum(len(survey.space.between(*edge)) for edge in survey.graph.edges)
    can_go_back = survey.space.reversible and survey.goals  # to the start, and so to a goal
    return Analysis(
        solution_of(puzzle, survey),
        states=len(survey.graph),
        trips=trips,
        states_on_best_plans=len(survey.best),
        dead_ends=tuple(survey.space.node(state)[1]["label"] for state in _dead_ends(survey)),
        needed=tuple(_needed(survey)),
        smallest_boat=boat,
        smallest_boat_known=known,
        alcuin_number=alcuin,
        vertex_cover=cover,
        stranded=0 if can_go_back else len(survey.graph) - len(survey.to_goal),
    )


def _dead_ends(survey: Survey) -> Iterator[State]:
    graph, goals = survey.graph, survey.goals

    def onward(state: State) -> Iterator[State]:
        return iter(()) if state in goals else graph.successors(state)

    for _, state in nx.generic_bfs_edges(graph, survey.space.start, onward):
        ways_out, ways_in = set(graph.succ[state]) - {state}, set(graph.pred[state]) - {state}
        leads_nowhere = not ways_out or (len(ways_out) == 1 and ways_out == ways_in)
        if leads_nowhere and state not in goals:
            yield state


def _needed(survey: Survey) -> Iterator[Needed]:
    """Only the trips of one best plan can be in all of them, so try each of those."""
    best, start = survey.best, survey.space.start
    if not best:
        return
    name_of = {edge: _name(survey, *edge) for edge in best.edges}
    one_plan = pairwise([start, *survey.route_to(survey.best_goals[0])])
    steps: dict[Name | None, list[int]] = {name_of[edge]: [] for edge in one_plan}
    layer, step = {start}, 1
    while layer.isdisjoint(survey.goals):
        edges = [(state, target) for state in layer for target in best.successors(state)]
        if len({name_of[edge] for edge in edges}) == 1:
            steps[name_of[edges[0]]].append(step)
        layer, step = {target for _, target in edges}, step + 1

    def fewest_times(name: Name) -> int:
        """The length of a shortest path among the best plans, if only this trip has any length."""
        times = nx.single_source_dijkstra_path_length(
            best, start, weight=lambda u, v, _: int(name_of[u, v] == name)
        )
        return int(min(times[goal] for goal in survey.best_goals))

    for name, crossings in steps.items():
        if name and (times := fewest_times(name)):
            yield Needed(*name, times, tuple(crossings))


def _name(survey: Survey, source: State, target: State) -> Name | None:
    """An edge's origin, landing and load. None if best plans have a choice of moves for it."""
    moves = survey.space.between(source, target)
    lightest = min(move.weight for move in moves)
    names = {
        (move.origin, move.landing, f"{move.boat}: {move.label}" if move.boat else move.label)
        for move in moves
        if move.weight == lightest
    }
    return names.pop() if len(names) == 1 else None

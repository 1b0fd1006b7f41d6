"""Every position that a player can reach, and what comes of each trip that can be tried there.

The searches merge travellers who are alike and never list a forbidden trip. A player names the
travellers and may try anything, so this asks the plain rule book.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import networkx as nx

from river_solver.errors import TooLargeError
from river_solver.model.memory import memory_words
from river_solver.model.patterns import Group
from river_solver.model.positions import Position, Trip, astray, courses, is_goal, start
from river_solver.model.puzzle import Puzzle
from river_solver.model.rule_types import Apart
from river_solver.model.rulebook import cross, trip_cost
from river_solver.model.rules import IllegalTripError
from river_solver.model.values import exact
from river_solver.model.words import capitalised, sentence
from solver_common.views.drawing import isolated

MOST_TRIPS = 150_000
"""The trips that can be tried, added up over all the positions."""
Refusal = tuple[str, str | None, tuple[str, ...]]
"""The reason, the place (None for the boat), and the names of those who are to blame."""


class States:
    """``states[0]`` is the start. A state's ``tried`` has an outcome for each trip's number.

    That is an index of ``refusals``, or else the next state and the cost, in units of 1 / ``unit``.
    If a ``goal`` can be reached, ``rest`` is the least cost of that, and ``best`` the first trip.
    If the puzzle has no goal within reach, ``best`` leads as far as one can get, so that one hint
    does not betray it.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.states: list[dict[str, Any]] = []
        self.trips: dict[Trip, int] = {}
        self.refusals: dict[Refusal, int] = {}
        self._numbers: dict[object, int] = {}
        self._found: list[tuple[Position, list[Trip]]] = []
        self._steps: list[tuple[int, int, list[Any]]] = []  # a state, a trip, and its outcome
        self._room = MOST_TRIPS
        self._number(start(puzzle))
        for position, trips in self._found:  # it grows meanwhile
            self.states.append(self._state(position, trips))
        self.unit = math.lcm(*(cost.denominator for _, _, (_, cost) in self._steps))
        if self.unit > 10**6:  # or the script's sums might not be exact
            raise TooLargeError(f"a page holds costs of up to 6 decimals, unlike {puzzle.name}'s")
        for _, _, outcome in self._steps:
            outcome[1] = int(outcome[1] * self.unit)
        self._add_best_trips()

    def _number(self, position: Position) -> int:
        """Trips are counted as soon as their position is found, so that a refusal comes early."""
        banks = tuple(frozenset(bank.items()) for bank in position.banks.values())
        key = banks, position.moorings, position.memory
        if key not in self._numbers:
            self._numbers[key] = len(self._found)
            tried = () if is_goal(self.puzzle, position) else self._trips_from(position)
            trips = list(islice(tried, self._room + 1))
            self._room -= len(trips)
            if self._room < 0:
                raise TooLargeError(
                    f"a page holds {MOST_TRIPS:,} trips, added up over all positions, and "
                    f"{self.puzzle.name} has more; play it in the terminal, without --out"
                )
            self._found.append((position, trips))
        return self._numbers[key]

    def _trips_from(self, position: Position) -> Iterator[Trip]:
        for course in courses(puzzle := self.puzzle, position):
            boat, bank = puzzle.fleet[course.boat], position.banks[course.origin]
            bears = math.inf if boat.weight_limit is None else exact(boat.weight_limit)
            for load in self._loads(puzzle.in_order(bank), bank, boat.capacity or math.inf, bears):
                yield Trip(course.origin, course.landing, load, course.boat)

    def _loads(
        self, names: list[str], bank: Group, seats: float, bears: float | Fraction
    ) -> Iterator[tuple[str, ...]]:
        """All that there is room for, from the empty load on."""
        yield ()
        for at, name in enumerate(names if seats else ()):
            weight = self.puzzle.by_name[name].number("weight")
            for count in range(1, int(min(bank[name], seats)) + 1):
                if (spare := bears - count * weight) >= 0:
                    rests = self._loads(names[at + 1 :], bank, seats - count, spare)
                    yield from ((name,) * count + rest for rest in rests)

    def _state(self, position: Position, trips: list[Trip]) -> dict[str, Any]:
        puzzle, tried = self.puzzle, dict[int, Any]()
        for trip in trips:
            number = self.trips.setdefault(trip, len(self.trips))
            try:
                after = cross(puzzle, position, trip)
            except IllegalTripError as error:
                refusal = _refusal(puzzle, trip, error)
                tried[number] = self.refusals.setdefault(refusal, len(self.refusals))
            else:
                cost = trip_cost(puzzle, trip, position.memory.crossing)
                tried[number] = [self._number(after), cost]
                self._steps.append((len(self.states), number, tried[number]))
        note = " ".join(f"{capitalised(words)}." for words in memory_words(puzzle, position.memory))
        goal = {"goal": True, "rest": 0} if is_goal(puzzle, position) else {}
        return {"tried": tried, "note": isolated(note), **goal}

    def _add_best_trips(self) -> None:
        """Ties in cost go to the fewest crossings, so hints never circle among free trips."""
        many = len(self.states)
        backwards: nx.MultiDiGraph[int] = nx.MultiDiGraph()
        goals = [at for at, state in enumerate(self.states) if "goal" in state]
        behind = [sum(astray(self.puzzle, position).values()) for position, _ in self._found]
        fewest = min(behind)
        ends = goals or [at for at, number in enumerate(behind) if number == fewest]
        backwards.add_nodes_from(ends)
        backwards.add_weighted_edges_from((to, at, c * many + 1) for at, _, (to, c) in self._steps)
        far = nx.multi_source_dijkstra_path_length(backwards, ends)
        for at, trip, (to, cost) in reversed(self._steps):
            if to in far and far[to] + cost * many + 1 == far[at]:
                self.states[at] |= {"best": trip} | ({"rest": far[at] // many} if goals else {})


def _refusal(puzzle: Puzzle, trip: Trip, error: IllegalTripError) -> Refusal:
    rule, group = error.rule, error.group
    if rule is None:
        return isolated(sentence(str(error))), None, tuple(dict.fromkeys(trip.load))
    named = frozenset[str]().union(*rule.selections(puzzle))
    clash = rule.clash(puzzle, group) if isinstance(rule, Apart) else None
    culprits = clash or puzzle.in_order(group.keys() & named or group)
    return isolated(f"That breaks a rule: {error}."), error.place, tuple(culprits)

"""The one search: A*, which keeps every lightest way to each state that it explores.

It turns first to the states that could lie on the lightest plans, and it goes on past the first
goal until no state that is left could lie on a wanted plan. The best plans are then a sub-graph of
what it has explored. The loop is our own because networkx searches only graphs that are built.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf

import networkx as nx

from river_solver.errors import PuzzleError
from river_solver.model.values import exact

from .space import Space, State, Weight

KEEPING_EFFORT = 6  # an edge in a networkx graph costs as much as trying this many trips


class Search:
    """The states that matter to plans from ``source`` which weigh at most ``slack`` over the best.

    With no goal in reach, or with ``slack=None``, those are all the states within reach.
    """

    def __init__(self, space: Space, source: State, slack: Weight | None = 0) -> None:
        self.space, self.source, self.slack = space, source, slack
        self.distance: dict[State, Weight] = {}
        """The least weight from the source to each state."""
        self.goals: dict[State, Weight] = {}
        """The same for the goals alone, nearest first."""
        self._before: dict[State, list[State]] = {source: []}
        """The states from which the lightest ways come."""
        self._explore()

    def _explore(self) -> None:
        space, before, most = self.space, self._before, inf
        lightest: dict[State, Weight] = {self.source: 0}
        ticket = count()  # among equal estimates, the first to come is the first explored
        queue: list[tuple[Weight, int, State]] = [(0, next(ticket), self.source)]
        while queue and queue[0][0] <= most:
            _, _, state = heappop(queue)
            if state in self.distance:
                continue
            self.distance[state] = here = lightest[state]
            if space.is_goal(state) and not space.is_doomed:
                self.goals[state] = here
                if self.slack is not None:
                    most = min(most, here + self.slack)  # type: ignore[assignment]
            space.meter.charge(len(moves := self._moves(state)))
            for target, weight in moves.items():
                known, total = lightest.get(target), here + weight
                if known is None or total < known:
                    lightest[target], before[target] = total, [state]
                    space.meter.check_states(len(lightest))
                    bound = 0 if self.slack is None else space.bound(target)
                    heappush(queue, (total + bound, next(ticket), target))
                elif total == known:
                    before[target].append(state)

    def _moves(self, state: State) -> dict[State, Weight]:
        """A plan stops at a goal."""
        return {} if self.space.is_doomed or state in self.goals else self.space.moves(state)

    @cached_property
    def least(self) -> Weight | None:
        """The weight of a best plan, whatever the deadline. None if there is no plan."""
        return min(self.goals.values(), default=None)

    @cached_property
    def best_goals(self) -> list[State]:
        """Where the best plans end. There are none if they would miss the deadline."""
        least, deadline = self.least, self.space.deadline
        if least is None or (deadline is not None and self.space.cost(least) > exact(deadline)):
            return []
        return [goal for goal, distance in self.goals.items() if distance == least]

    @cached_property
    def best(self) -> nx.DiGraph[State]:
        """The sub-graph of the best plans: its paths from the source to a goal are just those."""
        best: nx.DiGraph[State] = nx.DiGraph()
        best.add_nodes_from(states := list(self.best_goals))
        for state in states:
            self.space.meter.charge(len(self._before[state]) * KEEPING_EFFORT)
            for source in self._before[state]:
                if source not in best:
                    states.append(source)
                best.add_edge(source, state)
        return best

    def count(self) -> int:
        """The number of best plans. An edge counts once for each named move that it stands for."""
        best, ways = self.best, self.space.ways
        plans: dict[State, int] = {}
        try:
            for state in nx.topological_sort(best):
                into = (plans[source] * ways(source, state) for source in best.predecessors(state))
                plans[state] = 1 if state == self.source else sum(into)
        except nx.NetworkXUnfeasible:
            raise PuzzleError(
                "moves that cost nothing lead round in a circle, so there is no end to the best "
                "plans; give those moves a cost above 0"
            ) from None
        return sum(plans[goal] for goal in self.best_goals)

    def sources(self, state: State) -> Iterable[State]:
        """The states from which a wanted plan could come to this one, in the order of listing."""
        sources = self._nearly_before[state] if self.slack else self._before[state]
        if len(sources) > 1:
            return sorted(sources, key=lambda source: self.space.rank(source, state))
        return sources

    @cached_property
    def _nearly_before(self) -> dict[State, list[State]]:
        """The states from which ways come that are within the slack of the lightest."""
        sources: dict[State, list[State]] = {state: [] for state in self.distance}
        for state, here in self.distance.items():
            for target, weight in self._moves(state).items():
                if target in sources and here + weight - self.distance[target] <= (self.slack or 0):
                    sources[target].append(state)
        return sources

    def route_to(self, state: State) -> list[State]:
        """The states along one lightest way from the source, which is itself left out."""
        route = []
        while state != self.source:
            route.append(state)
            state = next(iter(self.sources(state)))
        return route[::-1]

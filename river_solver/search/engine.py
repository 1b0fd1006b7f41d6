"""The one search. networkx explores a state space, and the best plans are a sub-graph of that.

Dijkstra's algorithm walks the space as a lazy directed graph. Each edge's weight is raised by what
it adds to the space's lower bound, which makes the walk A*: it turns first to the states that could
lie on the lightest plans. Every goal has an edge to one further node, END, which is just heavier
than the slack that is wanted. So when the walk comes to END it has been through every state of
every wanted plan, and from then on the graph offers it no more edges.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

import networkx as nx

from river_solver.errors import PuzzleError

from .lazy import LazyGraph, Memo
from .space import Space, State, Weight

END = -1
A_HAIR = Fraction(1, 10**100)
KEEPING_EFFORT = 6  # an edge in a networkx graph costs as much as trying this many trips


def _itself(source: State, target: State, edge: Any) -> Any:
    """An edge of the lazy graph is just its weight, which saves making a dict for each."""
    return edge


class Search:
    """The states that matter to plans from ``source`` which weigh at most ``slack`` over the best.

    With no goal in reach, or with ``slack=None``, those are all the states within reach.
    """

    def __init__(self, space: Space, source: State, slack: Weight | None = 0) -> None:
        self.space, self.source, self.slack = space, source, slack
        self.goals: list[State] = []
        """Nearest first."""
        self.distance: dict[State, Weight] = {}
        """The least weight from the source to each state."""
        self._explore()

    def _explore(self) -> None:
        self._bounds = Memo(self._bound)
        self._kept: dict[State, dict[State, Weight]] = {}  # only with no limit on the slack
        self._met = {self.source}
        self._explored: dict[State, None] = {}  # a set, in order
        self._goal_set: set[State] = set()
        self._has_ended = False
        self._before, estimates = nx.dijkstra_predecessor_and_distance(
            LazyGraph(self._edges_from), self.source, weight=_itself
        )
        at_source = self._bounds[self.source]
        for state in self._explored:
            self.distance[state] = estimates[state] + at_source - self._bounds[state]  # type: ignore[assignment]

    def _bound(self, state: State) -> Weight:
        self.space.meter.check_states(len(self._bounds) + 1)
        return 0 if self.slack is None else self.space.bound(state)

    def _edges_from(self, state: State) -> dict[State, Weight]:
        """The next states, each with how much the move raises the estimate of a whole plan."""
        if self._has_ended or state == END:
            self._has_ended = True
            return {}
        self._explored[state] = None
        if self.space.is_goal(state) and not self.space.is_doomed:
            self.goals.append(state)
            self._goal_set.add(state)
            if self.slack is not None:
                return {END: self.slack + A_HAIR}
        if self.slack is None:  # there is no bound, and the graph will want every move
            self._kept[state] = moves = self._moves(state)
            self.space.meter.charge(len(moves) * KEEPING_EFFORT)
            self._met.update(moves)
            self.space.meter.check_states(len(self._met))
            return moves
        bounds, here, explored = self._bounds, self._bounds[state], self._explored
        return {
            target: rise
            for target, weight in self._moves(state).items()
            # An explored state's estimate is no more than this one's, so only a level edge can tie.
            if not (rise := weight + bounds[target] - here) or target not in explored
        }

    def _moves(self, state: State) -> dict[State, Weight]:
        """A plan stops at a goal. Only a whole undirected graph has the states beyond one."""
        if self.space.is_doomed:
            return {}
        goes_on = self.slack is None and self.space.reversible
        return self.space.moves(state) if goes_on or state not in self._goal_set else {}

    @property
    def least(self) -> Weight | None:
        """The weight of a best plan, whatever the deadline. None if there is no plan."""
        return self.distance[self.goals[0]] if self.goals else None

    @cached_property
    def graph(self) -> nx.DiGraph[State]:
        """The explored states, and the moves between them that a wanted plan could make."""
        graph: nx.DiGraph[State] = nx.DiGraph()
        graph.add_nodes_from(self.distance)
        for state in self.distance:
            moves = self._kept.pop(state) if self.slack is None else self._near(state, self.slack)
            for target, weight in moves.items():
                graph.add_edge(state, target, weight=weight)
        return graph

    def _near(self, state: State, slack: Weight) -> dict[State, Weight]:
        """The moves that are within the slack of a lightest way to where they lead."""
        distance, least = self.distance, self.distance[state] - slack
        moves = {
            target: weight
            for target, weight in self._moves(state).items()
            if target in distance and least + weight <= distance[target]
        }
        self.space.meter.charge(len(moves) * KEEPING_EFFORT)
        return moves

    @cached_property
    def best_goals(self) -> list[State]:
        return [goal for goal in self.goals if self.distance[goal] == self.least]

    @cached_property
    def best(self) -> nx.DiGraph[State]:
        """The sub-graph of the best plans: its paths from the source to a goal are just those."""
        best: nx.DiGraph[State] = nx.DiGraph()
        best.add_nodes_from(self.best_goals)
        for _, state in nx.generic_bfs_edges(nx.DiGraph(), END, self._ways_back, sys.maxsize):
            for source in self._before[state]:
                best.add_edge(source, state)
        return best

    def _ways_back(self, state: State) -> Iterator[State]:
        sources = self.best_goals if state == END else self._before[state]
        self.space.meter.charge(len(sources) * KEEPING_EFFORT)
        return iter(sources)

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
        sources = list(self.graph.predecessors(state)) if self.slack else self._before[state]
        if len(sources) > 1:
            return sorted(sources, key=lambda source: self.space.rank(source, state))
        return sources

    def route_to(self, state: State) -> list[State]:
        """The states along one lightest way from the source, which is itself left out."""
        route = []
        while state != self.source:
            route.append(state)
            state = self.nearest_source(state)
        return route[::-1]

    def nearest_source(self, state: State) -> State:
        sources: list[State] = self._before[state]
        return min(sources, key=lambda source: self.space.rank(source, state))

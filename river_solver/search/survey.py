"""The whole graph within reach of the start, for analysis and for pictures."""

from __future__ import annotations

from functools import cached_property

import networkx as nx

from river_solver.model.puzzle import Puzzle

from .custom import StateSpace
from .engine import Search
from .limits import Limits
from .solver import in_time, space_of
from .space import State, Weight


class Survey:
    def __init__(self, puzzle: Puzzle | StateSpace, limits: Limits, *, merge: bool = True) -> None:
        self.space = space_of(puzzle, limits, merge=merge)
        self.search = Search(self.space, self.space.start, slack=None)
        self.graph, self.goals = self.search.graph, set(self.search.goals)
        self.is_solvable = in_time(self.search)
        self.best: nx.DiGraph[State] = self.search.best if self.is_solvable else nx.DiGraph()

    @cached_property
    def crossings(self) -> dict[State, int]:
        """The fewest moves from the start to each state, nearest first."""
        return nx.single_source_shortest_path_length(self.graph, self.space.start)

    @cached_property
    def to_goal(self) -> dict[State, Weight]:
        """The least weight to a goal, from each state that can reach one."""
        if not self.goals:
            return {}
        return nx.multi_source_dijkstra_path_length(self.graph.reverse(copy=False), self.goals)  # type: ignore[return-value]

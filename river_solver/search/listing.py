"""Plans, listed lazily and lightest first, as the simple paths of a graph.

The search leaves the exact weight from the start to each state. Walking back from a goal, that
tells whether a plan of a given weight can still be completed, so no step towards a best plan is
ever wasted. Heavier plans come from the same walk, made once for each weight.

networkx's ``shortest_simple_paths`` lists paths by weight too, but it needs the graph of named
travellers built in full, and its time grows with the square of the number of plans.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator
from functools import cache, partial
from typing import Any

import networkx as nx

from .engine import Search
from .lazy import LazyEdges, LazyGraph
from .limits import log
from .space import State, Weight

REPORT_EVERY = 20_000  # steps
LEG = 300
"""Each step of ``all_simple_paths`` looks at the whole path, so a long plan is walked in legs."""
LEG_END = "end"


class _Stop(tuple[State, Hashable]):
    """A state and a lineup, met on the way back from a goal.

    The rest takes no part in comparisons, so a simple path is a plan that repeats no state.
    """

    action: Any
    """The trip that leaves it."""
    to_goal: Weight
    steps_back: int

    def __new__(
        cls,
        state: State,
        lineup: Hashable,
        action: Any = None,
        to_goal: Weight = 0,
        steps_back: int = 0,
    ) -> _Stop:
        stop = super().__new__(cls, (state, lineup))
        stop.action, stop.to_goal, stop.steps_back = action, to_goal, steps_back
        return stop


class _Walk:
    """The graph, from the goals backwards, of the plans of exactly one weight."""

    def __init__(self, search: Search, weight: Weight) -> None:
        self.search, self.space, self.weight = search, search.space, weight
        self.next_weight: Weight | None = None
        """The least weight above this one that a plan may have."""
        self._sources = cache(search.sources)
        self._steps = 0
        self._walked: dict[_Stop, None] = {}
        """The stops of the legs before the one that is being walked, in order."""

    def _admits(self, estimate: Weight) -> bool:
        if estimate > self.weight:
            self.next_weight = min(estimate, self.next_weight or estimate)
        return estimate <= self.weight

    def ends(self) -> Iterator[_Stop]:
        for goal in self.search.goals:
            if self._admits(self.search.distance[goal]):
                yield from (_Stop(goal, lineup) for lineup in self.space.lineups(goal))

    def earlier(self, stop: _Stop) -> Iterator[_Stop]:
        self._steps += 1
        if not self._steps % REPORT_EVERY:
            log.info("listing plans that cost %g", self.space.cost(self.weight))
        state, lineup = stop
        for source in self._sources(state):
            for action, weight, earlier in self.space.steps(source, state, lineup):
                to_goal = stop.to_goal + weight
                if self._admits(self.search.distance[source] + to_goal):
                    if source != self.search.source or to_goal == self.weight:
                        yield _Stop(source, earlier, action, to_goal, stop.steps_back + 1)
                elif self.space.is_merged:
                    break  # its other steps differ only in their names

    def paths_from(self, first: _Stop) -> Iterator[list[_Stop]]:
        """Each way back to the start, from the goal through the legs so far and then this stop."""
        graph = LazyGraph(partial(self._edges_from, first.steps_back + LEG))
        for *leg, last, _ in nx.all_simple_paths(graph, first, LEG_END, sys.maxsize):
            if last[0] == self.search.source:
                yield [*self._walked, *leg, last]
                continue
            self._walked |= dict.fromkeys(leg)
            yield from self.paths_from(last)
            for _ in leg:
                self._walked.popitem()

    def _edges_from(self, most_steps: int, stop: _Stop) -> LazyEdges:
        if stop[0] == self.search.source or stop.steps_back == most_steps:
            return LazyEdges([LEG_END])
        return LazyEdges(earlier for earlier in self.earlier(stop) if earlier not in self._walked)


def first_plan(search: Search) -> list[Any]:
    """The actions of the plan that ``plans_up_to`` gives first."""
    assert search.least is not None
    walk = _Walk(search, search.least)
    stop, actions = next(walk.ends()), []
    while stop[0] != search.source:
        stop = next(walk.earlier(stop))
        actions.append(stop.action)
    return actions[::-1]


def plans_up_to(search: Search, most: Weight) -> Iterator[list[Any]]:
    """The actions of each plan that weighs at most ``most`` and repeats no state."""
    if search.source in search.goals:
        yield []
        return
    weight = search.least
    while weight is not None and weight <= most:
        walk = _Walk(search, weight)
        for end in walk.ends():
            for path in walk.paths_from(end):
                yield [stop.action for stop in reversed(path[1:])]
        weight = walk.next_weight

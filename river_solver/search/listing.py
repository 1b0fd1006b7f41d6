"""Plans of named travellers, listed lazily and cheapest first.

The search leaves the exact cost from the start to each state. Walking back from the goal, that
is a perfect heuristic: no step towards a best plan is ever wasted. Longer plans come from
iterative deepening on the same walk.
"""

from __future__ import annotations

from collections.abc import Iterator

from river_solver.model.plans import Trip

from .limits import log
from .naming import Lineup, lineups, named_loads
from .reach import Reach
from .space import BOAT, Load, Space, State

Node = tuple[State, Lineup]


def plans_up_to(space: Space, reach: Reach, most: int) -> Iterator[list[Trip]]:
    """Each plan that costs at most ``most``, repeats no position and stops at the goal."""
    cost = reach.cost
    while cost is not None and cost <= most:
        walk = _Walk(space, reach, cost)
        for goal in reach.goals:
            if walk.admits(reach.distance[goal]):
                for lineup in lineups(space, goal):
                    yield from walk.back_from((goal, lineup))
        cost = walk.next_cost


class _Walk:
    """A depth-first walk for the plans of exactly one cost."""

    def __init__(self, space: Space, reach: Reach, cost: int) -> None:
        self.space, self.distance, self.goals = space, reach.distance, set(reach.goals)
        self.cost = cost
        self.next_cost: int | None = None
        self.steps = 0

    def admits(self, estimate: int) -> bool:
        if estimate > self.cost:
            self.next_cost = min(estimate, self.next_cost or estimate)
        return estimate <= self.cost

    def earlier(self, node: Node, spent: int) -> Iterator[tuple[Node, Trip, int]]:
        space, (state, lineup) = self.space, node
        places = space.puzzle.places
        for load in space.loads(state, space.counts(state)):
            source, total = state + load.delta, spent + load.cost
            if source not in self.distance or source in self.goals:
                continue
            if self.admits(self.distance[source] + total):
                for names, before in named_loads(space, lineup, load):
                    trip = Trip(places[source & BOAT], places[state & BOAT], names)
                    yield (source, before), trip, total

    def back_from(self, goal: Node) -> Iterator[list[Trip]]:
        if goal[0] == self.space.start:
            yield []
            return
        path: dict[Node, Trip | None] = {goal: None}  # each node, and the trip that leaves it
        stack = [self.earlier(goal, 0)]
        while stack:
            self.steps += 1
            if not self.steps % 20_000:
                log.info("listing plans that cost %s", self.space.real(self.cost))
            for node, trip, spent in stack[-1]:
                if node[0] == self.space.start:  # which stands for one position only
                    if spent == self.cost:
                        yield [trip, *filter(None, reversed(path.values()))]
                elif node not in path:
                    path[node] = trip
                    stack.append(self.earlier(node, spent))
                    break
            else:
                stack.pop()
                path.popitem()


def route_to(space: Space, distance: dict[State, int], state: State) -> list[Load]:
    """The merged loads of one cheapest way from a search's source to a state."""
    route = []
    while distance[state]:
        back = next(
            load
            for load in space.loads(state, space.counts(state))
            if distance.get(state + load.delta) == distance[state] - load.cost
        )
        state += back.delta
        onward = space.loads(state, space.counts(state))
        route.append(next(load for load in onward if load.delta == -back.delta))
    return route[::-1]

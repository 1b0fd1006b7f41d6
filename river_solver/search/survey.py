"""Every state within reach, with its distance from the start and from the goal."""

from __future__ import annotations

from collections import deque
from functools import cached_property
from heapq import heapify, heappop, heappush

from river_solver.model.plans import check_start
from river_solver.model.puzzle import Puzzle

from .limits import Limits, Meter
from .solver import check_puzzle
from .space import Load, Space, State

KEEPING_EFFORT = 8  # storing a trip, and walking it twice more, costs as much as trying this many


class Survey:
    def __init__(self, puzzle: Puzzle, limits: Limits, *, merge: bool = True) -> None:
        check_puzzle(puzzle)
        self.space = space = Space(puzzle, limits, merge=merge)
        self.meter = Meter(limits)
        self.trips: dict[State, list[Load]] = {space.start: []}
        """The loads that can leave each state, one for each neighbour."""
        self.crossings = {space.start: 0}
        """The fewest crossings from the start."""
        self.goals: list[State] = []
        if not check_start(puzzle):
            self._explore()
        self.from_start = self._distances([space.start])
        self.to_goal = self._distances(self.goals)

    def _explore(self) -> None:
        space, crossings = self.space, self.crossings
        queue, unsafe = deque([space.start]), set[State]()
        while queue:
            state = queue.popleft()
            counts = space.counts(state)
            if space.is_goal(state, counts):
                self.goals.append(state)
            loads, kept = space.loads(state, counts), {}
            for load in loads:
                target = state + load.delta
                if target not in crossings and target not in unsafe:
                    self.meter.charge(len(crossings), space.judging_effort)
                    if space.is_safe(target, space.counts(target)):
                        crossings[target] = crossings[state] + 1
                        queue.append(target)
                    else:
                        unsafe.add(target)
                if target in crossings:
                    kept[target] = load
            self.trips[state] = list(kept.values())
            effort = space.effort(state, loads) + len(kept) * KEEPING_EFFORT
            self.meter.charge(len(crossings), effort)

    def _distances(self, sources: list[State]) -> dict[State, int]:
        distance = dict.fromkeys(sources, 0)
        heapify(heap := [(0, state) for state in sources])
        while heap:
            cost, state = heappop(heap)
            for load in self.trips[state] if cost == distance[state] else ():
                target, total = state + load.delta, cost + load.cost
                if total < distance.get(target, total + 1):
                    distance[target] = total
                    heappush(heap, (total, target))
        return distance

    @cached_property
    def cost(self) -> int | None:
        """The cost of a best plan, if there is one within the deadline."""
        cost, deadline = self.to_goal.get(self.space.start), self.space.puzzle.deadline
        late = cost is not None and deadline is not None and cost > self.space.whole(deadline)
        return None if late else cost

    @cached_property
    def best_trips(self) -> dict[State, list[Load]]:
        """The states on best plans, nearest the start first, with the loads that keep to one."""
        to_goal = self.to_goal
        on_plan = [s for s in to_goal if self.from_start[s] + to_goal[s] == self.cost]
        return {
            state: [
                load
                for load in self.trips[state]
                if to_goal[state + load.delta] + load.cost == to_goal[state]
            ]
            for state in sorted(on_plan, key=self.from_start.__getitem__)
        }

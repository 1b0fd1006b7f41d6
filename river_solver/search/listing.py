"""Plans, listed lazily and lightest first, by a depth-first walk back from the goals.

The search leaves the exact weight from the start to each state. Walking back from a goal, that
tells whether a plan of a given weight can still be completed, so no step towards a best plan is
ever wasted. Heavier plans come from the same walk, made once for each weight.

networkx's ``shortest_simple_paths`` lists paths by weight too, but it needs the graph of named
travellers built in full, and its time grows with the square of the number of plans.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from .engine import Search
from .limits import log
from .space import State, Weight

T = TypeVar("T")

REPORT_EVERY = 20_000  # steps


def sequences(
    choices: Callable[[list[T]], Iterator[T]], is_whole: Callable[[list[T]], bool]
) -> Iterator[list[T]]:
    """A lazy product in which each choice may depend on those before it. It needs no recursion."""
    chosen: list[T] = []
    stack: list[Iterator[T]] = []
    while True:
        if is_whole(chosen):
            yield chosen
        else:
            stack.append(choices(chosen))
        while stack and (choice := next(stack[-1], None)) is None:
            stack.pop()
        if not stack or choice is None:
            return
        chosen[len(stack) - 1 :] = [choice]


class _Stop(NamedTuple):
    """A state and a lineup, met on the way back from a goal."""

    state: State
    lineup: Hashable
    action: Any = None
    """The trip that leaves it."""
    to_goal: Weight = 0


class _Walk:
    """The plans of exactly one weight."""

    def __init__(self, search: Search, weight: Weight) -> None:
        self.search, self.space, self.weight = search, search.space, weight
        self.next_weight: Weight | None = None
        """The least weight above this one that a plan may have."""
        self._sources = cache(search.sources)
        self._steps = 0
        self._on_path: set[tuple[State, Hashable]] = set()

    def __iter__(self) -> Iterator[list[Any]]:
        source = self.search.source
        for path in sequences(self._next_stops, lambda p: bool(p) and p[-1].state == source):
            yield [stop.action for stop in reversed(path[1:])]

    def _admits(self, estimate: Weight) -> bool:
        if estimate > self.weight:
            self.next_weight = min(estimate, self.next_weight or estimate)
        return estimate <= self.weight

    def _next_stops(self, path: list[_Stop]) -> Iterator[_Stop]:
        if path:
            return self._earlier(path[-1])
        goals = (goal for goal, distance in self.search.goals.items() if self._admits(distance))
        return (_Stop(goal, lineup) for goal in goals for lineup in self.space.lineups(goal))

    def _earlier(self, stop: _Stop) -> Iterator[_Stop]:
        self._steps += 1
        if not self._steps % REPORT_EVERY:
            log.info("listing plans that cost %g", self.space.cost(self.weight))
        self._on_path.add((stop.state, stop.lineup))
        for source in self._sources(stop.state):
            for action, weight, lineup in self.space.steps(source, stop.state, stop.lineup):
                to_goal = stop.to_goal + weight
                if self._admits(self.search.distance[source] + to_goal):
                    is_too_light = source == self.search.source and to_goal < self.weight
                    if not is_too_light and (source, lineup) not in self._on_path:
                        yield _Stop(source, lineup, action, to_goal)
                elif self.space.is_merged:
                    break  # its other steps differ only in their names
        self._on_path.remove((stop.state, stop.lineup))


def plans_up_to(search: Search, most: Weight) -> Iterator[list[Any]]:
    """The actions of each plan that weighs at most ``most`` and repeats no state."""
    weight = search.least
    while weight is not None and weight <= most:
        walk, listed = _Walk(search, weight), 0
        for actions in walk:
            listed += 1
            yield actions
        if weight == search.least and listed != (counted := search.count()):
            raise AssertionError(f"{listed} best plans were listed, but {counted} were counted")
        weight = walk.next_weight

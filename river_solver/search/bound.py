"""A lower bound on the weight of finishing, which tells the engine how far to explore.

Split each trip's weight into a *fare*, which is the least that any such trip weighs, and the
*delay* beyond it. Each part is bounded by the exact answer to an easier puzzle, with no rules:

- Fares: travellers are all alike, the boat goes over full, and one of them rows it back. A trip
  back pays the fastest rower's time, and a trip over pays that of the fastest pair.
- Delays: the boat comes back by itself, so it is best to fill it with the slowest who are left.

That leaves out who is there to row back. So where many walkers all differ in pace, the fares come
from a *pattern database*: a table of exact costs for the puzzle in which all but the fastest two
paces are sped up to the third. The delays are then what is left beyond that pace.

The exact cost of an easier puzzle is a consistent bound, and so is the sum of two that share out
the cost. Counting plans needs that consistency, as well as the proof. Memory, one-way routes and a
tariff only take trips away or make them dearer, so the bound holds with them too.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from heapq import nsmallest
from itertools import compress, product
from math import prod
from operator import mul, sub

import networkx as nx

from river_solver.model.positions import Moorings

from .layout import Counts, Layout

PACES_KEPT = 3
FEWEST_PACES, LARGEST_DATABASE = 8, 50_000
"""A pattern database repays its making from so many paces up, and with at most so many trips."""

Walkers = tuple[int, ...]
"""How many there are of each pace that a pattern database keeps, fastest first."""


def bound_for(layout: Layout, least_weight: Callable[[str], int]) -> Bound:
    """``least_weight`` gives the least that a trip with some traveller weighs."""
    puzzle, bound = layout.puzzle, Bound(layout, least_weight)
    paces = sorted(set(map(least_weight, puzzle.by_name)))
    if not bound.shuttles or len(paces) < FEWEST_PACES or len(puzzle.rowers) < len(puzzle.by_name):
        return bound
    paced = PacedBound(layout, least_weight, paces[:PACES_KEPT])
    return paced if paced.database_size <= LARGEST_DATABASE else bound


class Bound:
    def __init__(self, layout: Layout, least_weight: Callable[[str], int]) -> None:
        puzzle, boats = layout.puzzle, layout.puzzle.fleet.values()
        self.seats = max(boat.capacity or puzzle.size for boat in boats)
        self.far = puzzle.places[1]
        self.shuttles = (
            len(puzzle.places) == 2
            and all(puzzle.goal_of(t) == self.far for t in puzzle.travellers)
            and puzzle.boat_count == 1
            and self.seats > 1
        )
        """Whether one boat takes all to the far bank, so that whoever returns must cross again."""
        self.fare = self.fare_over = min(map(least_weight, puzzle.rowers))
        if self.shuttles:
            paces = (
                least_weight(t.name) for t in puzzle.travellers for _ in range(min(t.count, 2))
            )
            self.fare_over = max(self.fare, *nsmallest(2, paces))
        self.slowest_first = _delays(layout, least_weight, self.fare_over)

    def __call__(self, counts: Counts, waiting: int, moorings: Moorings) -> int:
        """``waiting`` is the number of travellers who are not at their goal."""
        if not waiting:
            return 0
        total = self._fares(counts, waiting, returns=int(moorings[0][0] == self.far))
        free = 0  # seats left in the boat that is being filled
        for delay, slot in self.slowest_first:
            free -= counts[slot]
            if free < 0:
                boats, free = divmod(free, self.seats)
                total -= boats * delay
        return total

    def _fares(self, counts: Counts, waiting: int, returns: int) -> int:
        """``returns`` is 1 if the boat must first come back, with one more to take over."""
        if not self.shuttles:
            return self.fare * -(-waiting // self.seats)
        if waiting + returns == 1:
            return self.fare
        trips_over = -(-(waiting + returns - 1) // (self.seats - 1))
        return self.fare_over * trips_over + self.fare * (trips_over - 1 + returns)


class PacedBound(Bound):
    """For one boat that shuttles, and that anyone can row."""

    def __init__(
        self, layout: Layout, least_weight: Callable[[str], int], paces: list[int]
    ) -> None:
        super().__init__(layout, least_weight)
        puzzle, self.paces = layout.puzzle, paces
        self.slowest_first = _delays(layout, least_weight, paces[-1])
        pace_of = {name: min(least_weight(name), paces[-1]) for name in puzzle.by_name}
        self._everyone = tuple(
            sum(t.count for t in puzzle.travellers if pace_of[t.name] == pace) for pace in paces
        )
        self._astray = [
            [sum(pace_of[name] == pace for name in names) for names in layout.astray]
            for pace in paces
        ]
        """By pace and by slot, how many of a unit have yet to cross."""
        self.database_size = prod((n + 1) * (min(n, self.seats) + 1) for n in self._everyone)

    def _fares(self, counts: Counts, waiting: int, returns: int) -> int:
        walkers = tuple(sum(map(mul, counts, astray)) for astray in self._astray)
        return self._database.get((walkers, returns), 0)  # 0 if nobody is with the boat

    @cached_property
    def _database(self) -> dict[tuple[Walkers, int], int]:
        """The least weight of finishing, by who is on the near bank and where the boat is."""
        graph: nx.Graph[tuple[Walkers, int]] = nx.Graph()
        for near in product(*(range(n + 1) for n in self._everyone)):
            for load in product(*(range(min(n, self.seats) + 1) for n in near)):
                if 0 < sum(load) <= self.seats:
                    left = tuple(map(sub, near, load))
                    graph.add_edge((near, 0), (left, 1), weight=max(compress(self.paces, load)))
        nobody = (0,) * len(self.paces)
        return nx.single_source_dijkstra_path_length(graph, (nobody, 1))  # type: ignore[return-value]


def _delays(layout: Layout, least_weight: Callable[[str], int], fare: int) -> list[tuple[int, int]]:
    """The delay and the slot of each traveller who is slower than the fare, slowest first."""
    delays = (
        (least_weight(name) - fare, slot)
        for slot, names in enumerate(layout.astray)
        for name in names
    )
    return sorted((pair for pair in delays if pair[0] > 0), reverse=True)

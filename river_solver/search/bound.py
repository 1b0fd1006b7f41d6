"""A lower bound on the weight of finishing, which tells the engine how far to explore.

Split each trip's weight into a *fare*, which is the least that any such trip weighs, and the
*delay* beyond it. Each part is bounded by the exact answer to an easier puzzle, with no rules:

- Fares: travellers are all alike, the boat goes over full, and one of them rows it back. A trip
  back pays the fastest rower's time, and a trip over pays that of the fastest pair.
- Delays: the boat comes back by itself, so it is best to fill it with the slowest who are left.

The exact cost of an easier puzzle is a consistent bound, and so is the sum of two that share out
the cost. Counting plans needs that consistency, as well as the proof. Memory, one-way routes and a
tariff only take trips away or make them dearer, so the bound holds with them too.
"""

from __future__ import annotations

from collections.abc import Callable
from heapq import nsmallest

from river_solver.model.positions import Moorings

from .layout import Counts, Layout


class Bound:
    def __init__(self, layout: Layout, least_weight: Callable[[str], int]) -> None:
        """``least_weight`` gives the least that a trip with some traveller weighs."""
        puzzle, boats = layout.puzzle, layout.puzzle.fleet.values()
        self.seats = max(boat.capacity or puzzle.size for boat in boats)
        self.far = puzzle.places[1]
        self.shuttles = (
            len(puzzle.places) == 2
            and all(puzzle.goal_of(t) == self.far for t in puzzle.travellers)
            and sum(boat.count for boat in boats) == 1
            and self.seats > 1
        )
        """Whether one boat takes all to the far bank, so that whoever returns must cross again."""
        self.fare = self.fare_over = min(map(least_weight, puzzle.rowers))
        if self.shuttles:
            paces = (
                least_weight(t.name) for t in puzzle.travellers for _ in range(min(t.count, 2))
            )
            self.fare_over = max(self.fare, *nsmallest(2, paces))
        delays = (
            (least_weight(name) - self.fare_over, slot)
            for slot, names in enumerate(layout.astray)
            for name in names
        )
        self.slowest_first = sorted((pair for pair in delays if pair[0] > 0), reverse=True)

    def __call__(self, counts: Counts, waiting: int, moorings: Moorings) -> int:
        """``waiting`` is the number of travellers who are not at their goal."""
        if not waiting:
            return 0
        total = self._fares(waiting, returns=int(moorings[0][0] == self.far))
        free = 0  # seats left in the boat that is being filled
        for delay, slot in self.slowest_first:
            free -= counts[slot]
            if free < 0:
                boats, free = divmod(free, self.seats)
                total -= boats * delay
        return total

    def _fares(self, waiting: int, returns: int) -> int:
        """``returns`` is 1 if the boat must first come back, with one more to take over."""
        if not self.shuttles:
            return self.fare * -(-waiting // self.seats)
        if waiting + returns == 1:
            return self.fare
        trips_over = -(-(waiting + returns - 1) // (self.seats - 1))
        return self.fare_over * trips_over + self.fare * (trips_over - 1 + returns)

"""A lower bound on the cost of finishing, which tells the engine how far to explore.

Split each trip's cost into a *fare*, which is the fastest rower's time, and the *delay* beyond
it. Each part is bounded by the exact answer to an easier puzzle, with no rules in it:

- Fares: travellers are all alike, the boat goes over full, and one of them rows it back.
- Delays: the boat comes back by itself, so it is best to fill it with the slowest who are left.

The exact cost of an easier puzzle is a consistent bound, and so is the sum of two that share out
the cost. Counting plans needs that consistency, as well as the proof. Memory, one-way routes and a
tariff only take trips away or make them dearer, so the bound holds with them too.
"""

from __future__ import annotations

from collections.abc import Callable

from river_solver.model.plans import Moorings

from .layout import Counts, Layout


class Bound:
    def __init__(self, layout: Layout, least_weight: Callable[[str], int]) -> None:
        """``least_weight`` gives the least that a trip with some traveller weighs."""
        puzzle, boats = layout.puzzle, layout.puzzle.fleet.values()
        self.seats = max(boat.capacity or puzzle.size for boat in boats)
        self.fare = min(map(least_weight, puzzle.rowers))
        delays = (
            (least_weight(name) - self.fare, slot)
            for slot, names in enumerate(layout.astray)
            for name in names
        )
        self.slowest_first = sorted((pair for pair in delays if pair[0] > 0), reverse=True)
        # Each rower who returns must cross again only if one boat takes all from bank to bank.
        self.far = puzzle.places[1]
        self.shuttles = (
            len(puzzle.places) == 2
            and all(puzzle.goal_of(t) == self.far for t in puzzle.travellers)
            and sum(boat.count for boat in boats) == 1
            and self.seats > 1
        )

    def __call__(self, counts: Counts, waiting: int, moorings: Moorings) -> int:
        total = self.fare * self._trips(waiting, returns=int(moorings[0][0] == self.far))
        free = 0
        for delay, slot in self.slowest_first:
            free -= counts[slot]
            if free < 0:
                boats, free = divmod(free, self.seats)
                total -= boats * delay
        return total

    def _trips(self, waiting: int, returns: int) -> int:
        """``returns`` is 1 if the boat must first come back, with one more to take over."""
        if not self.shuttles or not waiting:
            return -(-waiting // self.seats)
        crossings_over = max(1, -(-(waiting + returns - 1) // (self.seats - 1)))
        return returns + 2 * crossings_over - 1

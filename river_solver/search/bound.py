"""A lower bound on the cost of finishing, for A*.

Split each trip's cost into a *fare*, which is the fastest rower's time, and the *delay* beyond
it. Each part is bounded by the exact answer to an easier puzzle, with no rules in it:

- Fares: travellers are all alike, the boat goes over full, and one of them rows it back.
- Delays: the boat comes back by itself, so it is best to fill it with the slowest who are left.

The exact cost of an easier puzzle is a consistent bound, and so is the sum of two that share out
the cost. Counting plans needs that consistency, as well as the proof.
"""

from __future__ import annotations

from .space import BOAT, Counts, Space, State


class Bound:
    def __init__(self, space: Space) -> None:
        puzzle, self.space = space.puzzle, space
        self.seats = puzzle.boat.capacity or puzzle.size
        self.fare = min(map(space.time, puzzle.rowers))
        delays = (
            (space.time(name) - self.fare, slot)
            for slot, names in enumerate(space.astray)
            for name in names
        )
        self.slowest_first = sorted((pair for pair in delays if pair[0] > 0), reverse=True)
        # Only when all are bound for the far bank of two must each rower who returns cross again.
        goals = {puzzle.goal_of(t) for t in puzzle.travellers}
        self.shuttles = len(puzzle.places) == 2 and goals == {puzzle.places[1]} and self.seats > 1

    def __call__(self, state: State, counts: Counts) -> int:
        total = self.fare * self._trips(self.space.remaining(counts), state & BOAT)
        free = 0
        for delay, slot in self.slowest_first:
            free -= counts[slot]
            if free < 0:
                boats, free = divmod(free, self.seats)
                total -= boats * delay
        return total

    def _trips(self, waiting: int, boat: int) -> int:
        if not self.shuttles or not waiting:
            return -(-waiting // self.seats)
        crossings_over = max(1, -(-(waiting + boat - 1) // (self.seats - 1)))
        return boat + 2 * crossings_over - 1

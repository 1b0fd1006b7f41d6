"""Breadth-first search a whole layer at a time, for counted kinds and a large boat.

With 100 missionaries, 100 cannibals and a boat of 99 there can be 20,000 states and 5,000 loads:
too many pairs for a Python loop. But a state is then a point on a grid (how many of each kind are
with the boat's landing), and a load is a step on it, so the next layer's counts are a convolution
of this layer's with the loads. numpy sums them exactly, 32 bits of each count at a time.
That gives the engine its distances and its count; plans are listed from them as usual.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .engine import Search
from .layout import Slot
from .space import State

if TYPE_CHECKING:
    from .merged import MergedSpace

LIMB = 32  # a float64 holds the sum of 2**21 of these exactly, and the grid is smaller than that
PAIRS_AT_ONCE = 1 << 19
PAIRS_PER_TRIP = 30  # numpy does this many pairs for the cost of one trip in Python


class LayeredSearch(Search):
    """The search from the start, for a space of which ``is_wide`` is true."""

    space: MergedSpace

    def _explore(self) -> None:
        space, grid = self.space, _Grid(self.space, self.source)
        seen = np.zeros((2, grid.size), dtype=bool)
        seen[0, grid.point(self.source, 0)] = True
        self._plans = 0
        self.distance[self.source] = depth = 0
        layer = {self.source: 1}  # the number of plans that lead to each state
        while layer:
            self.goals = {state: depth for state in layer if space.is_goal(state)}
            if self.goals:
                self._plans = sum(layer[goal] for goal in self.goals)
                return
            depth += 1
            side = depth % 2
            sums = grid.spread(layer, side)
            new = np.flatnonzero(sums.any(axis=0) & ~seen[side])
            seen[side, new] = True
            layer = {}
            for point, limbs in zip(new.tolist(), sums[:, new].T.tolist(), strict=True):
                if (state := grid.state_at(point, side)) is not None:
                    layer[state] = sum(int(limb) << at * LIMB for at, limb in enumerate(limbs))
                    self.distance[state] = depth
            space.meter.check_states(len(self.distance))

    def count(self) -> int:
        return self._plans

    def sources(self, state: State) -> Iterable[State]:
        """Every trip can be undone, so these are the neighbours in the layer before."""
        layout, [sailing] = self.space.layout, self.space.sailings.from_state(state)
        base = layout.banks(state) + sailing.next_context
        neighbours = (base + load.delta for load in sailing.table.available(layout.counts(state)))
        return [s for s in neighbours if self.distance.get(s) == self.distance[state] - 1]


class _Grid:
    """States as points. Side 0 is the bank where the boat starts, and side 1 is the other."""

    def __init__(self, space: MergedSpace, start: State) -> None:
        self.space, self.layout = space, space.layout
        self.sizes = [cohort.size for cohort in self.layout.cohorts]
        # Each axis has room for twice its kind, so a step off the edge lands on no real state.
        *self.strides, self.size = accumulate((2 * n + 1 for n in self.sizes), mul, initial=1)
        [out] = space.sailings.from_state(start)
        [back] = space.sailings.from_state(out.next_context)
        self.arrivals = back, out
        kinds = range(len(self.sizes))
        self.slots = [
            [self.layout.slot_index[Slot(kind, (way.route.landing,))] for kind in kinds]
            for way in self.arrivals
        ]
        stride_of = dict(zip(self.slots[0], self.strides, strict=True))
        steps = [sum(stride_of[p.slot] * n for p, n in load.parts) for load in out.table.loads]
        self.steps = np.array(steps, dtype=np.int64)

    def point(self, state: State, side: int) -> int:
        """Where a state lies, by how many of each kind are on one side."""
        counts = self.layout.counts(state)
        return sum(map(mul, (counts[slot] for slot in self.slots[side]), self.strides))

    def state_at(self, point: int, side: int) -> State | None:
        """The state with the boat on that side, if there is one and it is safe."""
        counts = [0] * len(self.layout.slots)
        for kind, size in enumerate(self.sizes):
            point, here = divmod(point, 2 * size + 1)
            if here > size:
                return None
            counts[self.slots[side][kind]], counts[self.slots[1 - side][kind]] = here, size - here
        state = self.layout.pack(counts, 0) + self.arrivals[side].next_context
        return state if self.arrivals[side].lands_safely[state] else None

    def spread(self, layer: dict[State, int], side: int) -> NDArray[np.float64]:
        """The plans that lead to each point after one more trip, as a row for each limb."""
        points = np.array([self.point(state, side) for state in layer])
        rows = max(1, PAIRS_AT_ONCE // max(1, len(self.steps)))
        shifts = range(0, max(layer.values()).bit_length(), LIMB)
        sums = np.zeros((len(shifts), self.size))
        for row, shift in enumerate(shifts):
            self.space.meter.charge((len(points) * len(self.steps) + self.size) // PAIRS_PER_TRIP)
            limb = np.array([n >> shift & (1 << LIMB) - 1 for n in layer.values()], dtype=float)
            for at in range(0, len(points), rows):
                targets = (points[at : at + rows, None] + self.steps).ravel()
                plans = np.repeat(limb[at : at + rows], len(self.steps))
                sums[row] += np.bincount(targets, plans, self.size)
        return sums

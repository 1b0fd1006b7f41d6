"""Breadth-first search a whole layer at a time, for counted kinds and a large boat.

With 100 missionaries, 100 cannibals and a boat of 99 there can be 20,000 states and 5,000 loads:
too many pairs for a Python loop. But a state is then a point on a grid (how many of each kind are
with the boat's landing), and a load is a step on it, so the next layer's counts are a convolution
of this layer's with the loads. numpy sums them exactly, 32 bits of each count at a time.
"""

from __future__ import annotations

from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import NDArray

from .limits import Meter
from .reach import Reach
from .space import BOAT, Slot, Space, State

LIMB = 32  # a float64 holds the sum of 2**21 of these exactly, and the grid is smaller than that
PAIRS_AT_ONCE = 1 << 19
PAIRS_PER_TRIP = 30  # numpy does this many pairs for the cost of one trip in Python


def search_by_layers(space: Space) -> Reach:
    meter = Meter(space.limits)
    sizes = [cohort.size for cohort in space.cohorts]
    # Each axis has room for twice its kind, so a step off the edge lands on no real state.
    *strides, grid = accumulate((2 * size + 1 for size in sizes), mul, initial=1)
    slots = [[space.slot_index[Slot(c, (p,))] for c in range(len(sizes))] for p in (0, 1)]
    steps = np.array(
        [
            sum(strides[space.slots[part.slot].cohort] * n for part, n in load.parts)
            for load in space.table(0).loads
        ],
        dtype=np.int64,
    )

    def point(state: State, place: int) -> int:
        counts = space.counts(state)
        return sum(
            counts[slot] * stride for slot, stride in zip(slots[place], strides, strict=True)
        )

    def state_at(spot: int, place: int) -> State | None:
        counts = [0] * len(space.slots)
        for kind, size in enumerate(sizes):
            spot, here = divmod(spot, 2 * size + 1)
            if here > size:
                return None
            counts[slots[place][kind]], counts[slots[1 - place][kind]] = here, size - here
        state = space.pack(counts, place)
        return state if space.is_safe(state, counts) else None

    seen = np.zeros((2, grid), dtype=bool)
    place = space.start & BOAT
    seen[place, point(space.start, place)] = True
    layer, distance, depth = {space.start: 1}, {space.start: 0}, 0
    while layer:
        if goals := [state for state in layer if space.is_goal(state, space.counts(state))]:
            return Reach(distance, goals, sum(layer[goal] for goal in goals))
        place, depth = 1 - place, depth + 1
        points = np.array([point(state, place) for state in layer])
        limbs = []
        for shift in range(0, max(layer.values()).bit_length(), LIMB):
            meter.charge(len(distance), (len(points) * len(steps) + grid) // PAIRS_PER_TRIP)
            limb = np.array([n >> shift & (1 << LIMB) - 1 for n in layer.values()], dtype=float)
            limbs.append(_convolve(points, limb, steps, grid))
        sums = np.array(limbs)
        new = np.flatnonzero(sums.any(axis=0) & ~seen[place])
        seen[place, new] = True
        layer = {}
        for spot, parts in zip(new.tolist(), sums[:, new].T.tolist(), strict=True):
            if (state := state_at(spot, place)) is not None:
                layer[state] = sum(int(part) << at * LIMB for at, part in enumerate(parts))
                distance[state] = depth
        meter.charge(len(distance), len(new) * space.judging_effort)
    return Reach(distance, [], 0)


def _convolve(
    points: NDArray[np.int64], values: NDArray[np.float64], steps: NDArray[np.int64], grid: int
) -> NDArray[np.float64]:
    total = np.zeros(grid)
    rows = max(1, PAIRS_AT_ONCE // max(1, len(steps)))
    for at in range(0, len(points), rows):
        targets = (points[at : at + rows, None] + steps).ravel()
        total += np.bincount(targets, np.repeat(values[at : at + rows], len(steps)), grid)
    return total

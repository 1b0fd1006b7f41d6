"""The replay buffer: the samples of recent rounds, and batches drawn from them for one phase."""

from __future__ import annotations

import numpy as np

from dozen_solver.network.layout import BORDERS

from .samples import Samples, value_targets

OVERLAP = 3.0
"""A layer of a wide beam spans about four moves, so a phase learns this far past its borders."""
STRAYS = 0.02
"""How likely a sample from farther away is to be drawn, against one of the phase's own."""
_CANDIDATES = 6  # for each sample of a batch


class ReplayBuffer:
    """Samples in a ring, where new ones replace the oldest. ``count`` were ever added."""

    def __init__(self, samples: Samples, count: int = 0) -> None:
        self.samples, self.count = samples, count
        self._targets = value_targets(samples)

    def add(self, fresh: Samples) -> None:
        places = (self.count + np.arange(len(fresh.boards))) % len(self._targets)
        self.samples.boards[places] = fresh.boards
        self.samples.moves[places] = fresh.moves
        self.samples.distances[places] = fresh.distances
        self.samples.credits[places] = fresh.credits
        self._targets[places] = value_targets(fresh)
        self.count += len(places)

    def draw(
        self, size: int, recent: int, phase: int | None, random: np.random.Generator
    ) -> Samples:
        """A batch from the last ``recent`` samples. Without a ``phase``, all are equally likely."""
        capacity = len(self._targets)
        ages = random.integers(min(recent, self.count, capacity), size=_CANDIDATES * size)
        places = (self.count - 1 - ages) % capacity
        if phase is not None:
            borders = (-np.inf, *BORDERS, np.inf)
            low, high = borders[phase] - OVERLAP, borders[phase + 1] + OVERLAP
            targets = self._targets[places]
            in_phase = (targets >= low) & (targets < high)
            # The candidates with the lowest keys are drawn, so a stray seldom is.
            keys = random.random(len(places)) / np.where(in_phase, 1, STRAYS)
            places = places[np.argpartition(keys, size)]
        return Samples._make(part.take(places[:size], axis=0) for part in self.samples)

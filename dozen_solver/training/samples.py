"""What the trainer learns from: boards, each with a few labelled moves, and a buffer of them."""

from typing import NamedTuple

import numpy as np

from dozen_solver.network.layout import BORDERS
from dozen_solver.packed.boards import SIZE, Bytes, Floats, Shorts
from dozen_solver.simd.vectors import aligned

NO_MOVE = -1
FARTHEST = 80.0
"""Labels stop here. On a dead board they would climb for ever."""
OVERLAP = 3.0
"""A layer of a wide beam spans about four moves, so a phase learns this far past its borders."""
STRAYS = 0.02
"""How likely a sample from farther away is to be drawn, against one of the phase's own."""
_CANDIDATES = 6  # for each sample of a batch


class Samples(NamedTuple):
    """A row for each sample, and in all but ``boards`` a column for each *try*."""

    boards: Bytes
    moves: Shorts
    """The moves tried on each board, and ``NO_MOVE`` where it has too few legal ones."""
    distances: Floats
    """The distance that is left after each move."""
    credits: Floats
    """For each move, the share of its continuations that no likelier move could begin."""


def empty_samples(count: int, tries: int) -> Samples:
    return Samples(
        boards=aligned((count, SIZE), np.uint8),
        moves=np.full((count, tries), NO_MOVE, np.int16),
        distances=np.zeros((count, tries), np.float32),
        credits=np.ones((count, tries), np.float32),
    )


def value_targets(samples: Samples) -> Floats:
    """Each board's distance: one move, and what is left after the best one tried."""
    targets: Floats = 1 + samples.distances.min(axis=1)
    return targets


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

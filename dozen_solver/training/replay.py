"""The lessons of recent rounds, and batches drawn from them for one phase."""

from __future__ import annotations

import numpy as np

from dozen_solver.network.layout import BORDERS

from .selfplay import Lessons

OVERLAP = 3.0
"""A layer of a wide beam spans about four moves, so a phase learns this far past its borders."""
STRAYS = 0.02
"""How likely a lesson from farther away is to be drawn, against one of the phase's own."""
_CANDIDATES = 6  # for each lesson of a batch


class Replay:
    """Lessons in a ring. ``count`` is how many were ever added."""

    def __init__(self, lessons: Lessons, count: int = 0) -> None:
        self.lessons, self.count = lessons, count
        self._labels = 1 + lessons.distances.min(1)

    def add(self, fresh: Lessons) -> None:
        places = (self.count + np.arange(len(fresh.boards))) % len(self._labels)
        ring = self.lessons
        ring.boards[places], ring.moves[places], ring.distances[places] = fresh
        self._labels[places] = 1 + fresh.distances.min(1)
        self.count += len(places)

    def draw(
        self, size: int, recent: int, phase: int | None, random: np.random.Generator
    ) -> Lessons:
        """A batch from the last ``recent`` lessons. Without a ``phase``, all are equally likely."""
        room = len(self._labels)
        ages = random.integers(min(recent, self.count, room), size=_CANDIDATES * size)
        places = (self.count - 1 - ages) % room
        if phase is not None:
            low, high = (-np.inf, *BORDERS, np.inf)[phase : phase + 2]
            labels = self._labels[places]
            own = (labels >= low - OVERLAP) & (labels < high + OVERLAP)
            turns = random.random(len(places)) / np.where(own, 1, STRAYS)
            places = places[np.argpartition(turns, size)]
        return Lessons._make(part.take(places[:size], axis=0) for part in self.lessons)

"""What the trainer learns from: boards, each with a few labelled moves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from dozen_solver.packed.boards import SIZE, Bytes, Floats, Shorts
from dozen_solver.simd.vectors import aligned

NO_MOVE = -1
FARTHEST = 80.0
"""Labels stop here. On a dead board they would climb for ever."""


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

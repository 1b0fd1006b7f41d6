"""The network's answers in plain units, for users and analysis. The beam calls the kernels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import TARGET, Board
from dozen_solver.packed.batches import SLICE, packed_slices
from dozen_solver.packed.boards import MOVE_COUNT, Bytes, Floats, Shorts, legal_flags
from dozen_solver.runtime.compile import kernel
from dozen_solver.simd.vectors import aligned

from . import weights
from .forward import evaluate
from .layout import ONE, WORK_SIZE

_UNIT = np.float32(1 / ONE)
_ILLEGAL = np.float32(-np.inf)


def estimates(boards: Sequence[Board]) -> list[float]:
    """The moves that a narrow beam would need from each board. A wide one needs fewer."""
    distances, _ = distances_and_scores(np.array([board.cells for board in boards]))
    return list(map(float, distances))


def distances_and_scores(cells: NDArray[Any]) -> tuple[Floats, Floats]:
    """For checked rows of 25 cells, the distance in moves, and the score of each move."""
    distances = np.empty(len(cells), np.float32)
    scores = np.empty((len(cells), MOVE_COUNT), np.float32)
    room, work = min(len(cells), SLICE), aligned(WORK_SIZE, np.int16)
    values, policy = np.empty(room, np.int32), np.empty((room, MOVE_COUNT), np.int16)
    legal = np.empty((room, MOVE_COUNT), np.uint8)
    for part, boards in packed_slices(cells):
        evaluate(boards, weights.load(), work, values, policy)
        legal_flags(boards, legal)
        unsolved = (cells[part] != TARGET).any(axis=1)
        distances[part] = np.maximum(values[: len(boards)] / ONE, 1) * unsolved
        _to_scores(policy, legal, scores[part])
    return distances, scores


@kernel
def _to_scores(policy: Shorts, legal: Bytes, scores: Floats) -> None:
    for at in range(len(scores)):
        for move in range(MOVE_COUNT):
            score = np.float32(policy[at, move]) * _UNIT
            scores[at, move] = score if legal[at, move] else _ILLEGAL

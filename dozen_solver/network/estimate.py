"""The network's value of plain boards, for analysis. The search calls the kernels directly."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from dozen_solver.board import Board
from dozen_solver.packed.boards import MOVE_COUNT, pack
from dozen_solver.simd.vectors import aligned

from . import weights
from .forward import evaluate
from .layout import ONE, WORK_SIZE


def estimates(boards: Sequence[Board]) -> list[float]:
    """The moves that a narrow beam would need from each board. A wide one needs fewer."""
    values = np.zeros(len(boards), np.int32)
    scores = np.zeros((len(boards), MOVE_COUNT), np.int16)
    evaluate(pack(boards), weights.load(), aligned(WORK_SIZE, np.int16), values, scores)
    pairs = zip(boards, values.tolist(), strict=True)
    return [0.0 if board.is_solved else max(value / ONE, 1.0) for board, value in pairs]

"""This machine, and the speed of the kernels on it."""

import contextlib
import platform
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dozen_solver.arrays import estimate, legal_move_mask
from dozen_solver.board import CELLS_OF, HIGHEST, LINES, STEPS, Board, step_result
from dozen_solver.runtime.machine import all_cores


def hardware() -> str:
    name = platform.processor() or platform.machine()
    with contextlib.suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
        name = next(line for line in lines if line.startswith("model name")).split(": ")[1]
    from llvmlite.binding import get_host_cpu_name

    return f"{name} ({get_host_cpu_name()}), {all_cores()} logical cores, {platform.system()}"


_ALLOWS = np.array([[step_result(v, *s) is not None for s in STEPS] for v in range(HIGHEST + 1)])
_LINE_CELLS = np.array([CELLS_OF[line] for line in LINES])


def numpy_mask(boards: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Move generation as NumPy does it best: a table of steps, reduced along each line."""
    allowed = _ALLOWS[boards.reshape(-1, 25)[:, _LINE_CELLS]]
    return np.asarray(allowed.all(axis=2)).reshape(len(boards), -1)


def _rate(job: Callable[[], object], items: int) -> float:
    """Items a second: the best of four runs, of which the first may compile."""
    return items / min(timeit.repeat(job, number=1, repeat=4))


def throughput(boards: Sequence[Board]) -> dict[str, dict[str, float]]:
    """On one thread: boards whose moves are generated a second, and children scored a second."""
    from dozen_solver.beam.handmade import handmade  # these load numba
    from dozen_solver.packed.boards import pack

    array, few = np.array([np.asarray(board) for board in boards]), boards[:100]
    children = [board.after(move) for board in boards[:20] for move in board.legal_moves()]
    packed, moves = pack(children), int(legal_move_mask(array).sum())
    return {
        "move_generation": {
            "python": _rate(lambda: [board.legal_moves() for board in few], len(few)),
            "numpy": _rate(lambda: numpy_mask(array), len(array)),
            "numba": _rate(lambda: legal_move_mask(array), len(array)),
        },
        "children_scored": {
            "handmade": _rate(lambda: handmade(packed), len(packed)),
            "learned": _rate(lambda: estimate(array), moves),  # one pass scores every child
        },
    }

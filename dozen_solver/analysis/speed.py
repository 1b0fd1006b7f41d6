"""Measurements for ``dozen-solve benchmark`` and for the scripts in ``benchmarks/``."""

import contextlib
import itertools
import platform
import statistics
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.arrays import estimate, legal_move_mask
from dozen_solver.beam.handmade import handmade
from dozen_solver.board import CELLS_OF, HIGHEST, LINES, STEPS, Board, step_result
from dozen_solver.packed.boards import pack
from dozen_solver.runtime.machine import all_cores
from dozen_solver.settings import HEURISTICS, HeuristicName
from dozen_solver.solution import Solution
from dozen_solver.solver import solve


def hardware() -> str:
    name = platform.processor() or platform.machine()
    with contextlib.suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
        name = next(line for line in lines if line.startswith("model name")).split(": ")[1]
    from llvmlite.binding import get_host_cpu_name

    return f"{name} ({get_host_cpu_name()}), {all_cores()} logical cores, {platform.system()}"


def curve(
    boards: Sequence[Board],
    times: Sequence[float],
    threads: int | None,
    progress: Callable[[float, float], None],
) -> Iterator[dict[str, Any]]:
    """Moves against time for each heuristic. ``progress`` gets the budget spent and its total."""
    spent, total = 0.0, len(HEURISTICS) * sum(times) * len(boards)
    for heuristic, time in itertools.product(HEURISTICS, times):
        solutions = []
        for board in boards:
            progress(spent, total)
            solutions.append(solve(board, time=time, heuristic=heuristic, threads=threads))
            spent += time
        yield curve_point(solutions, heuristic, time)


def curve_point(
    solutions: Sequence[Solution], heuristic: HeuristicName, time: float
) -> dict[str, Any]:
    """A summary of the solutions at one budget. Lengths are those of the boards solved."""
    lengths = [s.length for s in solutions if s.length is not None]
    return {
        "heuristic": heuristic,
        "time": time,
        "seconds": statistics.fmean(s.seconds for s in solutions),
        "boards": len(solutions),
        "solved": len(lengths),
        "mean": statistics.fmean(lengths) if lengths else None,
        "deviation": statistics.stdev(lengths) if len(lengths) > 1 else None,
        "longest": max(lengths, default=None),
    }


_ALLOWS = np.array([[step_result(v, *s) is not None for s in STEPS] for v in range(HIGHEST + 1)])
_LINE_CELLS = np.array([CELLS_OF[line] for line in LINES])


def numpy_mask(boards: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Move generation as NumPy does it best: a table of steps, reduced along each line."""
    allowed = _ALLOWS[boards.reshape(-1, 25)[:, _LINE_CELLS]]
    return np.asarray(allowed.all(axis=2)).reshape(len(boards), -1)


def _rate(job: Callable[[], object], items: int) -> float:
    """Items a second: the best of three, after one run that may compile."""
    job()
    best = float("inf")
    for _ in range(3):
        started = perf_counter()
        job()
        best = min(best, perf_counter() - started)
    return items / best


def throughput(boards: Sequence[Board]) -> dict[str, dict[str, float]]:
    """On one thread: boards whose moves are generated a second, and children scored a second."""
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

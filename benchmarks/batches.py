"""Measure the functions on arrays and the solving of batches, each as a ratio from this one run.

    uv run python benchmarks/batches.py

It takes about five minutes, and needs two cores with nothing else to do.
"""

from __future__ import annotations

import math
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

import click
import numpy as np
from figures import DOZEN_SOLVE, SEED, Run, measure, say, table

from dozen_solver import MOVES, Board, deal, estimate, lower_bounds, solve_many, successors
from dozen_solver.network import weights
from dozen_solver.network.forward import evaluate
from dozen_solver.network.layout import WORK_SIZE
from dozen_solver.packed.boards import pack
from dozen_solver.proofs.bounds import bound_each, new_sheets
from dozen_solver.proofs.pattern_store import pattern_database
from dozen_solver.simd.vectors import aligned

WIDTH = 16
LARGE_BATCH, PLAIN_BATCH = 20_000, 200

Job = Callable[[], object]


class Ratio(NamedTuple):
    name: str
    value: float
    least: float = 0
    most: float = math.inf

    @property
    def target(self) -> str:
        return f"at least {self.least:g}" if self.least else f"at most {self.most:g}"


def time_ratio(
    job: Job, other: Job, clock: Callable[[], float] = process_time, repeats: int = 5
) -> float:
    """The best time of one job over the best of the other. They take turns, to share any noise."""
    best = [math.inf, math.inf]
    for _ in range(repeats):
        for which, run in enumerate((job, other)):
            started = clock()
            run()
            best[which] = min(best[which], clock() - started)
    return best[0] / best[1]


def array_ratios(boards: list[Board]) -> Iterator[Ratio]:
    array, packed, few = np.array(boards), pack(boards), boards[:PLAIN_BATCH]
    slower = time_ratio(
        lambda: [board.after(move) for board in few for move in board.legal_moves()],
        lambda: successors(array),
    )
    speed = slower * len(boards) / len(few)
    yield Ratio("Speed of `successors`, against the plain rules", speed, least=200)

    database, sheet, bounds = pattern_database(), new_sheets(1)[0], np.empty(len(boards), np.int64)

    def bare_bounds() -> object:
        bound_each(packed, database, sheet, bounds)
        return bounds

    cost = time_ratio(lambda: lower_bounds(array), bare_bounds)
    yield Ratio("Time of `lower_bounds`, against its kernel", cost, most=1.5)

    work, values = aligned(WORK_SIZE, np.int16), np.empty(len(boards), np.int32)
    scores = np.empty((len(boards), len(MOVES)), np.int16)

    def bare_estimates() -> object:
        evaluate(packed, weights.load(), work, values, scores)
        return values

    cost = time_ratio(lambda: estimate(array), bare_estimates)
    yield Ratio("Time of `estimate`, against its kernel", cost, most=1.5)


def library_ratio(boards: list[Board]) -> Ratio:
    def on(threads: int) -> Job:
        return lambda: deque(solve_many(boards, width=WIDTH, threads=threads), maxlen=0)

    share = time_ratio(on(2), on(1), perf_counter, repeats=2)  # the first also loads the solver
    return Ratio("Time of `solve_many` on two threads, against one", share, most=0.6)


def command_ratios(count: int) -> Iterator[Ratio]:
    shares = []
    for _ in range(3):  # one turn alone varies by a tenth
        start_up, one, two = run_command(1, 1), run_command(count, 1), run_command(count, 2)
        shares.append((two.wall - start_up.wall) / (one.wall - start_up.wall))
    share = median(shares)
    yield Ratio("Time of `solve --json` on two threads, against one", share, most=0.6)
    growth = run_command(10 * count, 2).megabytes / two.megabytes
    yield Ratio("Memory of `solve --json` for ten times as many boards", growth, most=1.05)


def run_command(count: int, threads: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "boards.txt"
        file.write_text("".join(f"{board}\n" for board in deal(count, seed=SEED)))
        options = f"--json --width {WIDTH} --threads {threads}".split()
        return measure([DOZEN_SOLVE, "solve", str(file), *options])


def ratios(count: int) -> Iterator[Ratio]:
    yield from array_ratios(deal(LARGE_BATCH, seed=SEED))
    yield library_ratio(deal(count, seed=SEED))
    yield from command_ratios(count)


@click.command(help=__doc__)
@click.option("--count", default=4_000, show_default=True, help="Deals in a batch to solve.")
def main(count: int) -> None:
    rows = []
    for ratio in ratios(count):
        shown = f"{ratio.value:,.0f}" if ratio.value >= 100 else f"{ratio.value:.2f}"
        met = ratio.least <= ratio.value <= ratio.most
        rows.append([ratio.name, shown, ratio.target if met else f"{ratio.target}: missed"])
        say(f"{ratio.name}: {shown}")
    print(table(["Measure", "Ratio", "Target"], rows))


if __name__ == "__main__":
    main()

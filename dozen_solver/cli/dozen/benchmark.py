"""``benchmark``: the solver's quality and speed on this machine."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import click

from dozen_solver.board import Board
from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_json
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import deal
from dozen_solver.runtime.machine import all_cores
from dozen_solver.settings import HEURISTICS, Settings

from .options import seed_option, threads_option
from .searching import start_solver


@command(
    examples=["dozen-solve benchmark", "dozen-solve benchmark --count 50 --time 0.01 --time 0.1"]
)
@click.option(
    "--count", type=click.IntRange(1, 100_000), default=20, show_default=True, help="Deals."
)
@seed_option
@click.option(
    "--time",
    "times",
    type=float,
    multiple=True,
    default=(0.003, 0.03, 0.3),
    show_default=True,
    metavar="SECONDS",
    help="Time for each board. Repeat it for several.",
)
@threads_option
@json_option
def benchmark(
    count: int, seed: int, times: tuple[float, ...], threads: int | None, as_json: bool
) -> int:
    """Measure moves against time for each heuristic, and the speed of the kernels."""
    for time in times:
        Settings(time=time, threads=threads)
    boards = deal(count, seed=seed)
    for heuristic in HEURISTICS:
        start_solver(Settings(heuristic=heuristic))
    from dozen_solver.analysis import speed

    curve: list[dict[str, Any]] = []
    report = {"hardware": speed.hardware(), "threads": threads or all_cores(), "curve": curve}
    try:
        report |= speed.throughput(deal(2_000, seed=seed))
        for point in _curve(boards, times, threads):
            curve.append(point)
    finally:  # Ctrl-C keeps what there is
        if as_json:
            say_json(report)
        else:
            _print(report)
    return DONE


def _curve(
    boards: Sequence[Board], times: Sequence[float], threads: int | None
) -> Iterator[dict[str, Any]]:
    """A point for each heuristic and time. Progress is counted in seconds of budget."""
    from dozen_solver.analysis import speed

    def show(heuristic: str, time: float, done: int) -> None:
        detail = f"{heuristic}, {time:g} s, board {done + 1} of {len(boards)}"
        measuring.update(spent + done * time, detail=detail)

    spent, total = 0.0, len(HEURISTICS) * sum(times) * len(boards)
    with progress.task("Measuring", total=total) as measuring:
        for heuristic, time in itertools.product(HEURISTICS, times):
            tick = functools.partial(show, heuristic, time)
            yield speed.moves_in_time(boards, heuristic, time, threads, tick)
            spent += time * len(boards)


def _print(report: Any) -> None:
    say(f"{report['hardware']}; threads: {report['threads']}")
    say("\nheuristic    budget     taken   solved   mean moves   longest")
    for point in report["curve"]:
        mean = "-" if point["mean"] is None else f"{point['mean']:.2f}"
        say(
            f"{point['heuristic']:9} {point['time']:7g} s {point['seconds']:7.3f} s "
            f"{point['solved']:4}/{point['boards']:<4}{mean:>12}{point['longest'] or '-':>10}"
        )
    for key, title in (
        ("move_generation", "Move generation, boards a second on one thread"),
        ("children_scored", "Children scored a second on one thread"),
    ):
        if rates := report.get(key):
            say(f"\n{title}")
            for name, rate in rates.items():
                say(f"  {name:9}{rate:15,.0f}{rate / min(rates.values()):10,.1f}x")

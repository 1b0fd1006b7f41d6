from __future__ import annotations

from typing import Any

import click

from dozen_solver.deals import deal
from dozen_solver.settings import HEURISTICS, Settings, all_cores

from . import common
from .common import echo


@click.command()
@click.option(
    "--count", type=click.IntRange(1, 100_000), default=20, show_default=True, help="Deals."
)
@common.seed_option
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
@common.threads_option
@common.json_option
def benchmark(
    count: int, seed: int, times: tuple[float, ...], threads: int | None, as_json: bool
) -> None:
    """Measure moves against time for each heuristic, and the speed of the kernels."""
    for time in times:
        Settings(time=time, threads=threads)
    boards = deal(count, seed=seed)
    for learned in (True, False):
        common.start_solver(learned)
    from dozen_solver.analysis import speed

    curve: list[dict[str, Any]] = []
    report = {"hardware": speed.hardware(), "threads": threads or all_cores(), "curve": curve}
    try:
        report |= speed.throughput(deal(2_000, seed=seed))
        for heuristic in HEURISTICS:
            for time in times:

                def tick(done: int, label: str = f"{heuristic}, {time:g} s") -> None:
                    common.status_line.show(f"{label}: board {done + 1} of {count}")

                curve.append(speed.moves_in_time(boards, heuristic, time, threads, tick))
    finally:  # Ctrl-C keeps what there is
        (common.echo_json if as_json else _print)(report)


def _print(report: Any) -> None:
    echo(f"{report['hardware']}; threads: {report['threads']}")
    echo("\nheuristic    budget     taken   solved   mean moves   longest")
    for point in report["curve"]:
        mean = "-" if point["mean"] is None else f"{point['mean']:.2f}"
        echo(
            f"{point['heuristic']:9} {point['time']:7g} s {point['seconds']:7.3f} s "
            f"{point['solved']:4}/{point['boards']:<4}{mean:>12}{point['longest'] or '-':>10}"
        )
    for key, title in (
        ("move_generation", "Move generation, boards a second on one thread"),
        ("children_scored", "Children scored a second on one thread"),
    ):
        if rates := report.get(key):
            echo(f"\n{title}")
            for name, rate in rates.items():
                echo(f"  {name:9}{rate:15,.0f}{rate / min(rates.values()):10,.1f}x")

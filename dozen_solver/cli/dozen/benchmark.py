"""``benchmark``: the solver's quality and speed on this machine."""

from typing import Any

import click

from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_json, say_table
from dozen_solver.cli.exits import DONE
from dozen_solver.deals import deal
from dozen_solver.runtime.machine import all_cores
from dozen_solver.settings import HEURISTICS, Settings

from .options import seed_option, threads_option
from .searching import start_solver


@command(
    examples=["dozen-solve benchmark", "dozen-solve benchmark --count 50 --time 0.01 --time 0.1"],
    context_settings={"show_default": True},
)
@click.option("--count", type=click.IntRange(1, 100_000), default=20, help="Deals.")
@seed_option
@click.option(
    "--time",
    "times",
    type=float,
    multiple=True,
    default=(0.003, 0.03, 0.3),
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
        with progress.task("Measuring") as measuring:
            for point in speed.curve(boards, times, threads, measuring.update):
                curve.append(point)
    finally:  # Ctrl-C keeps what there is
        if as_json:
            say_json(report)
        else:
            _print(report)
    return DONE


def _print(report: Any) -> None:
    say(f"{report['hardware']}; threads: {report['threads']}\n")
    rows = [["heuristic", "budget", "taken", "solved", "mean moves", "longest"]]
    for point in report["curve"]:
        forms = "{heuristic}", "{time:g} s", "{seconds:.3f} s", "{solved}/{boards}"
        mean = "-" if point["mean"] is None else f"{point['mean']:.2f}"
        rows.append([*(form.format(**point) for form in forms), mean, point["longest"] or "-"])
    say_table(rows)
    for key, title in (
        ("move_generation", "Move generation, boards a second on one thread"),
        ("children_scored", "Children scored a second on one thread"),
    ):
        if rates := report.get(key):
            slowest = min(rates.values())
            say(f"\n{title}")
            say_table([[name, f"{n:,.0f}", f"{n / slowest:,.1f}x"] for name, n in rates.items()])

"""``benchmark`` and ``dataset``: for people who bring a search of their own."""

from pathlib import Path
from typing import Any

import click

from dozen_solver import InputError, deal
from dozen_solver.analysis.speed import throughput
from dozen_solver.benchmarking.benchmark import TIMEOUT, Benchmark
from dozen_solver.benchmarking.boards import SETS, WIDTH, write_dataset
from dozen_solver.censuses.report import check_plot
from dozen_solver.cli import progress
from dozen_solver.cli.commands import OUTPUT_FILE, command, json_option
from dozen_solver.cli.console import say, say_result, say_table
from dozen_solver.cli.exits import DONE
from dozen_solver.settings import HEURISTICS
from solver_common.views.saving import format_of

from .options import seed_option
from .searching import start_solver

_KERNELS = {
    "move_generation": "Move generation, boards a second on one thread",
    "children_scored": "Children scored a second on one thread",
}


@command(
    examples=[
        "dozen-solve benchmark",
        "dozen-solve benchmark learned mine:policy --boards deals -o rows.csv --plot curve.pdf",
        "dozen-solve benchmark learned 'C=./beam {width}' --width 10 --width 100",
    ]
)
@click.argument("contestants", nargs=-1)
@click.option("--boards", type=click.Choice(SETS), help="A named set of boards.")
@click.option("--count", type=click.IntRange(1, 100_000), help="Boards.  [default: all, or 20]")
@click.option("--seed", type=int, help="Names the deals, without --boards.  [default: 0]")
@click.option("--time", "times", type=float, multiple=True, help="Seconds a board; one or more.")
@click.option("--width", "widths", type=int, multiple=True, help="Beam width; one or more.")
@click.option("--threads", default=1, show_default=True, help="For each contestant.")
@click.option("--timeout", default=TIMEOUT, show_default=True, help="Seconds a board, at a width.")
@click.option("-o", "--out", type=OUTPUT_FILE, help="Write a row for each board (.csv or .json).")
@click.option("--plot", type=OUTPUT_FILE, help="Draw moves against time (.pdf, .svg or .png).")
@json_option
def benchmark(
    contestants: tuple[str, ...],
    boards: str | None,
    seed: int | None,
    out: Path | None,
    plot: Path | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Compare searches on the same boards and budgets, each against the first.

    A contestant is learned, handmade, auto, ida or pencil; a heuristic or policy, as
    module:function; or a command in quotes, which reads a line of 25 numbers and prints a line of
    moves. It may have {time}, {width} and {threads} in it, and NAME= before it.

    With no contestant, this compares learned and handmade, and measures the kernels.
    """
    if boards and seed is not None:
        raise InputError("give --boards or --seed, not both")
    chosen = boards or deal(options["count"] or 20, seed=seed or 0)
    race = Benchmark(list(contestants or HEURISTICS), chosen, **options)
    if out:
        format_of(out, ["csv", "json"], InputError)
    if plot:
        check_plot(plot)
    start_solver()
    rates = {} if contestants else throughput(deal(2_000, seed=seed or 0))
    try:
        with progress.task("Measuring") as measuring:
            race.run(measuring.update)
    finally:  # Ctrl-C keeps what there is
        if race.rows:
            if out:
                race.save(out)
            say_result(as_json, race.to_dict() | rates, race)
            if plot:
                race.plot(plot)
    for key, speeds in {} if as_json else rates.items():
        say(f"\n{_KERNELS[key]}")
        slowest = min(speeds.values())
        say_table([[name, f"{n:,.0f}", f"{n / slowest:,.1f}x"] for name, n in speeds.items()])
    return DONE


@command(examples=["dozen-solve dataset boards.csv --games 1000"])
@click.argument("out", type=OUTPUT_FILE)
@click.option("--games", default=100, show_default=True, help="Deals to solve.")
@click.option("--width", default=WIDTH, show_default=True, help="Beam width.")
@seed_option
@json_option
def dataset(out: Path, as_json: bool, **options: Any) -> int:
    """Write each position of solved games as CSV, with its distance, its move and any proof."""
    start_solver()
    with progress.task("Solving", unit="games") as solving:
        rows = write_dataset(out, progress=solving.update, **options)
    say_result(as_json, {"rows": rows}, f"Wrote {rows:,} boards to {out}.")
    return DONE

"""``census``: solve many deals, and report how many are under a number of moves."""

import contextlib
import logging
import tempfile
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

import dozen_solver as library
from dozen_solver.censuses import plan
from dozen_solver.censuses.report import check_plot
from dozen_solver.censuses.run import COUNT, UNDER, WIDTH
from dozen_solver.cli import progress
from dozen_solver.cli.commands import OUTPUT_FILE, command, json_option, refuse_overwriting
from dozen_solver.cli.console import say_result, warn
from dozen_solver.cli.exits import DONE, UNDECIDED
from dozen_solver.errors import InputError
from dozen_solver.settings import Settings

from .options import seed_option, threads_option
from .searching import start_solver


@command(
    examples=[
        "dozen-solve census --count 1000",
        "dozen-solve census --count 100000 --out results",
        "dozen-solve census --count 10000 --method pencil",
        "dozen-solve census --report --out results --plot lengths.png",
    ],
    context_settings={"show_default": True},
)
@click.option("--deal", type=click.Choice(plan.DEALS), default="classic", help="How to deal.")
@click.option("--count", default=COUNT, help="Boards to solve.")
@seed_option
@click.option("--under", default=UNDER, help="The mark, in moves.")
@click.option("--width", default=WIDTH, help="The first beam for each board.")
@click.option(
    "--method",
    type=click.Choice(plan.METHODS),
    default="beam",
    help="pencil simulates a person, and has no beam.",
)
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the results in this folder. The same command resumes.",
)
@click.option("--report", is_flag=True, help="Only read --out, whatever made it.")
@click.option("--plot", type=OUTPUT_FILE, help="Save the histogram.")
@threads_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed scheduler.")
@json_option
def census(out: Path | None, report: bool, plot: Path | None, as_json: bool, **run: Any) -> int:
    """Solve many seeded deals, and count those solved in under a number of moves.

    A board that is not yet under the mark is tried again with wider beams. The results are the
    same on any number of threads or workers.
    """
    if report and out is None:
        raise InputError("--report needs --out, the folder to read")
    plan.Plan(**{field.name: run[field.name] for field in fields(plan.Plan)})  # before the wait
    if plot:
        # The census makes its folder, and the picture may be meant to go there.
        check_plot(Path(plot.name) if plot.parent == out else plot)
    if plot and out:
        refuse_overwriting(plot, (file for file in out.rglob("*") if file.suffix != plot.suffix))
    if report and out:
        return _show(library.read_census(out), as_json, plot)
    start_solver(Settings(method=run["method"]))
    with contextlib.ExitStack() as stack:
        folder = out or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # When a cluster fails, dask logs tracebacks, which would bury the line with the cause.
        logging.disable()
        stack.callback(logging.disable, logging.NOTSET)
        try:
            with progress.task("Solving", unit="boards") as solving:
                result = library.census(out=folder, progress=solving.update, **run)
        except (KeyboardInterrupt, InputError):
            if solving.total and out:
                warn(f"The results so far are in {out}; the same command resumes.")
            elif solving.total:  # they would go with the temporary folder
                _show(library.read_census(folder), as_json, plot)
            raise
    return _show(result, as_json, plot)


def _show(result: library.CensusReport, as_json: bool, plot: Path | None) -> int:
    say_result(as_json, result.to_dict(), result)
    if plot:
        result.plot(plot)
    return UNDECIDED if result.boards < result.settings["count"] else DONE

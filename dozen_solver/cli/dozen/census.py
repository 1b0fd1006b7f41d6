from __future__ import annotations

import contextlib
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import click

from dozen_solver import censuses as library
from dozen_solver.censuses import plan
from dozen_solver.censuses.plots import check_target
from dozen_solver.errors import InputError

from . import common


@click.command(context_settings={"show_default": True})
@click.option("--deal", type=click.Choice(plan.DEALS), default="classic", help="How to deal.")
@click.option("--count", default=plan.COUNT, help="Boards to solve.")
@common.seed_option
@click.option("--under", default=plan.UNDER, help="The mark, in moves.")
@click.option("--width", default=plan.WIDTH, help="The first beam for each board.")
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the results in this folder. The same command resumes.",
)
@click.option("--report", is_flag=True, help="Only read --out, whatever made it.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Save the histogram.")
@common.threads_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed scheduler.")
@common.json_option
def census(out: Path | None, report: bool, plot: Path | None, as_json: bool, **run: Any) -> None:
    """Solve many seeded deals, and count those solved in under a number of moves.

    A board that is not yet under the mark is tried again with wider beams. The results are the
    same on any number of threads or workers.
    """
    if report and out is None:
        raise InputError("--report needs --out, the folder to read")
    plan.Plan(**{name: run[name] for name in ("deal", "count", "seed", "under", "width")})
    if plot:
        # The census makes its folder, and the picture may be meant to go there.
        check_target(Path(plot.name) if plot.parent == out else plot)
    interrupted = False
    with contextlib.ExitStack() as stack:
        folder = out or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if report:
            result = library.read_census(folder)
        else:
            common.start_solver()
            try:
                result = library.census(out=folder, progress=_Progress().show, **run)
            except KeyboardInterrupt:
                if out:
                    common.status_line.say(
                        f"The results so far are in {out}; the same command resumes."
                    )
                    raise
                result, interrupted = library.read_census(folder), True
    if as_json:
        common.echo_json(result.to_dict())
    else:
        common.echo(str(result))
    if plot:
        result.plot(plot)
    unfinished = result.boards < result.settings["count"]
    sys.exit(common.INTERRUPTED if interrupted else common.UNDECIDED if unfinished else common.DONE)


class _Progress:
    def __init__(self) -> None:
        self._first: tuple[float, int] | None = None

    def show(self, done: int, total: int) -> None:
        started, before = self._first = self._first or (time.monotonic(), done)
        text = f"{done:,} of {total:,} boards"
        if done > before:
            left = (time.monotonic() - started) * (total - done) / (done - before)
            text += (
                f", about {left:.0f} s to go"
                if left < 120
                else f", about {left / 60:.0f} min to go"
            )
        common.status_line.show(text)

"""Time whole runs of the command, warm and from an empty cache.

    uv run python benchmarks/startup.py [--write]

It takes a minute, and needs a machine with nothing else to do.
"""

from __future__ import annotations

import compileall
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from figures import ROOT, Run, measure, rewrite, say, table

PACKAGES = ("dozen_solver", "river_solver", "solver_common")


class Case(NamedTuple):
    name: str
    arguments: str
    repeats: int
    empty_cache: bool = False


CASES = (
    Case("First run, with `--width 1`", "solve --example --width 1", 3, empty_cache=True),
    Case("A later run, with `--width 1`", "solve --example --width 1", 15),
    Case("A later run, with `--time 0.01`", "solve --example --time 0.01", 7),
    Case("`--help`", "--help", 7),
)


def run(source: Path, case: Case) -> Run:
    cache = source / "cache"
    if case.empty_cache:
        shutil.rmtree(cache, ignore_errors=True)
    command = [sys.executable, "-m", "dozen_solver", *case.arguments.split()]
    return measure(command, folder=str(source), DOZEN_CACHE_DIR=str(cache))


def row(source: Path, case: Case) -> list[object]:
    say(f"Measuring: {case.name}")
    runs = sorted((run(source, case) for _ in range(case.repeats)), key=lambda run: run.wall)
    median = runs[len(runs) // 2]
    return [case.name, f"{median.wall:.2f}", round(median.megabytes)]


@click.command(help=__doc__)
@click.option("--write", is_flag=True, help="Put the table into docs/results.md.")
def main(write: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for package in PACKAGES:
            shutil.copytree(ROOT / package, Path(folder, package))
        compileall.compile_dir(folder, quiet=2)  # as an installer does
        rows = [row(Path(folder), case) for case in CASES]
    text = table(["Whole process", "Seconds", "MB"], rows)
    print(text)
    if write:
        rewrite("start", text)


if __name__ == "__main__":
    main()

"""Time whole runs of the command, warm and from an empty cache, against an earlier release.

    uv run python benchmarks/startup.py [--write]

The release is taken from this clone's git history. The two take turns, with the same interpreter
and libraries and a cache each. It takes two minutes, and needs a machine with nothing else to do.
"""

from __future__ import annotations

import compileall
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from figures import ROOT, Run, measure, rewrite, say, table

RELEASE = "88de1d2"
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


def unpack_release(folder: Path) -> None:
    archive = folder.with_suffix(".zip")
    if subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT).returncode:
        sys.exit(f"This needs a clone with its history, back to {RELEASE}.")
    shutil.unpack_archive(archive, folder)


def copy_current(folder: Path) -> None:
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)


def run(source: Path, case: Case) -> Run:
    cache = source / "cache"
    if case.empty_cache:
        shutil.rmtree(cache, ignore_errors=True)
    command = [sys.executable, "-m", "dozen_solver", *case.arguments.split()]
    return measure(command, folder=str(source), DOZEN_CACHE_DIR=str(cache))


def median(runs: tuple[Run, ...]) -> Run:
    return sorted(runs, key=lambda run: run.wall)[len(runs) // 2]


def row(case: Case, current: Path, release: Path) -> list[object]:
    say(f"Measuring: {case.name}")
    turns = [(run(current, case), run(release, case)) for _ in range(case.repeats)]
    new, old = map(median, zip(*turns, strict=True))
    ratios = f"{new.wall / old.wall:.2f}", f"{new.cpu / old.cpu:.2f}"
    return [case.name, f"{new.wall:.2f}", round(new.megabytes), *ratios]


@click.command(help=__doc__)
@click.option("--write", is_flag=True, help="Put the table into docs/performance.md.")
def main(write: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        current, release = Path(folder, "current"), Path(folder, "release")
        copy_current(current)
        unpack_release(release)
        compileall.compile_dir(folder, quiet=2)  # as an installer does
        rows = [row(case, current, release) for case in CASES]
    text = table(["Whole process", "Seconds", "MB", "Ratio of times", "Ratio of CPU times"], rows)
    print(text)
    if write:
        rewrite("performance.md", "start", text)


if __name__ == "__main__":
    main()

"""What the benchmarks share: timing whole processes, and writing figures into the docs."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
DOCS, RESULTS = ROOT / "docs", ROOT / "benchmarks" / "results"
PAGE = DOCS / "results.md"
DOZEN_SOLVE = str(Path(sys.executable).with_name("dozen-solve"))
SEED = 1984
"""Of the deals that are reported on, beside the named sets. Nothing is trained or tuned on them."""


class Run(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


# A child's peak memory starts from its parent's, so a small process stands in between.
_GO_BETWEEN = """
import json, os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stderr=subprocess.DEVNULL).pid, 0)
cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - began
json.dump([os.waitstatus_to_exitcode(status), cpu, wall, usage.ru_maxrss], sys.stderr)
"""


def measure(
    command: list[str], repeats: int = 1, folder: str | None = None, **environment: str
) -> Run:
    """The median run of a whole process, by CPU time."""
    runs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-c", _GO_BETWEEN, *command],
            capture_output=True,
            text=True,
            check=True,
            cwd=folder,
            env=os.environ | environment,
        )
        status, cpu, wall, peak = json.loads(done.stderr)
        if status not in (0, 1):
            sys.exit(f"{' '.join(command)} exited with {status}")
        runs.append(Run(cpu, wall, peak / (1e6 if sys.platform == "darwin" else 1e3), done.stdout))
    return sorted(runs)[len(runs) // 2]


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Markdown, with every column but the first set to the right."""
    head = list(head)
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def rewrite(name: str, text: str) -> None:
    """Replace what stands between the two markers of this name, on the page of results."""
    begin, end = f"<!-- {name}: begin -->", f"<!-- {name}: end -->"
    before, rest = PAGE.read_text("utf-8").split(begin)
    PAGE.write_text(f"{before}{begin}\n{text}\n{end}{rest.split(end)[1]}", "utf-8")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)

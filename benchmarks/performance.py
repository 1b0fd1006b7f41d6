"""Measure the Dozen solver, and write the figures and pictures of docs/results.md.

    uv run --extra plot python benchmarks/performance.py [SECTION ...]

Each section is written as soon as it is measured. All of them take about 6 minutes, and need a
machine with nothing else to do.
"""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Callable
from statistics import fmean

import click
import pictures
from figures import DOCS, DOZEN_SOLVE, PAGE, RESULTS, SEED, measure, rewrite, say, table

from dozen_solver import EXAMPLE, GOAL, Benchmark, deal, estimate, named_set, solve
from dozen_solver.analysis import speed
from dozen_solver.benchmarking import summary


def means(race: Benchmark) -> str:
    rows = [
        [
            p["contestant"],
            f"{p['time']:g}",
            f"{p['solved']} of {p['boards']}",
            f"{p['mean']:.2f} ± {p['margin']:.2f}",
            f"{p['excess']:.2f}",
            p["longest"],
        ]
        for p in summary.curve(race.rows)
        if p["solved"] > 1
    ]
    return table(["Guide", "Budget s", "Solved", "Mean moves", "Over best known", "Longest"], rows)


def curve() -> str:
    guides = {"learned": "learned", "plugged-in policy": estimate, "handmade": "handmade"}
    race = Benchmark(guides, "deals", times=[0.003, 0.01, 0.1, 0.3]).run()
    race.rows += Benchmark(["learned"], "deals", times=[1]).run().rows
    (RESULTS / "curve.json").write_text(json.dumps(summary.curve(race.rows), indent=1))
    race.plot().savefig(DOCS / "img" / "curve.png", dpi=150)
    bound = fmean(known.lower_bound for known in named_set("deals"))
    return f"{means(race)}\n\nTheir mean proved lower bound is {bound:.2f}."


def optimum() -> str:
    return means(Benchmark(["learned"], "scrambles", times=[0.001, 0.01, 0.1]).run())


def tight() -> str:
    return means(Benchmark(["auto"], "tight", times=[0.1, 0.5]).run())


def scaling() -> str:
    rows = []
    for width in (2_000, 18_000, 60_000):
        boards = deal(max(45_000 // width, 2), seed=SEED)
        times = [[solve(b, width=width, threads=n).seconds for n in (1, 2)] for b in boards]
        one, two = map(fmean, zip(*times, strict=True))
        peak = measure([DOZEN_SOLVE, "solve", "--example", "--width", str(width)]).megabytes
        rows.append(
            [
                f"{width:,}",
                f"{one:.2f}",
                f"{1000 * one / width:.3f}",
                f"{two / one:.2f}",
                round(peak),
            ]
        )
    head = "Width", "One thread, s", "ms a unit of width", "Two threads against one", "Process MB"
    return table(head, rows)


def kernels() -> str:
    titles = {"move_generation": "Boards' moves generated", "children_scored": "Children scored"}
    rows = [
        [f"{titles[kind]}: {name}", f"{rate:,.0f}", f"{rate / min(rates.values()):,.0f}"]
        for kind, rates in speed.throughput(deal(2_000, seed=SEED)).items()
        for name, rate in rates.items()
    ]
    return table(["One thread", "A second", "Ratio"], rows)


def recorded_example() -> list[str]:
    block = re.search(r"example: begin -->.*?```text(.*?)```", PAGE.read_text("utf-8"), re.S)
    return block[1].split() if block else []


def example() -> str:
    """The record stands until a shorter solution is found."""
    moves = [str(move) for move in solve(EXAMPLE, time=20).moves]
    moves = min(recorded_example() or moves, moves, key=len)
    (DOCS / "img" / "solution.png").write_bytes(pictures.solution(EXAMPLE, moves))
    return f"{len(moves)} moves:\n\n```text\n{textwrap.fill(' '.join(moves), 68)}\n```"


SECTIONS: dict[str, Callable[[], str]] = {
    section.__name__: section for section in (curve, optimum, tight, scaling, kernels, example)
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    solve(GOAL)
    rewrite("hardware", f"Hardware: {speed.hardware()}.")
    for name in sections or SECTIONS:
        say(f"Measuring: {name}")
        text = SECTIONS[name]()
        rewrite(name, text)
        print(text, end="\n\n", flush=True)


if __name__ == "__main__":
    main()

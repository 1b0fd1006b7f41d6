"""Measure the Dozen solver, and write the figures and pictures of docs/results.md.

    uv run --extra plot python benchmarks/performance.py [SECTION ...]

Each section is written as soon as it is measured. All of them take about 35 minutes, and need a
machine with nothing else to do.
"""

from __future__ import annotations

import functools
import json
import math
import re
import textwrap
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import Any

import click
import pictures
from figures import DOCS, DOZEN_SOLVE, PAGE, RESULTS, fixed_boards, measure, rewrite, say, table

from dozen_solver import EXAMPLE, GOAL, deal, solve
from dozen_solver.analysis import speed
from dozen_solver.settings import HeuristicName

SEED = 1984
"""Of the deals that are reported on. Nothing is trained or tuned on them."""
BUDGETS: dict[HeuristicName, list[float]] = {
    "learned": [0.001, 0.003, 0.01, 0.1, 1, 10, 60],
    "handmade": [0.1, 1, 10],
}
CURVE_DEALS = 30
"""Every budget of the curve is measured on the same deals."""
MEAN_BUDGETS, MEAN_DEALS = [0.003, 0.01, 0.1, 1], 200
"""Deals differ by more than budgets do, so the mean of a typical deal needs more of them."""
AT_ONCE = 2


def point(heuristic: HeuristicName, time: float, count: int) -> dict[str, Any]:
    """Solve each deal on one thread. Long budgets take two deals at once, to halve the wait."""
    say(f"{heuristic}, {count} boards at {time} s")
    solve_one = functools.partial(solve, time=time, heuristic=heuristic, threads=1)
    with ThreadPoolExecutor(AT_ONCE if time >= 10 else 1) as pool:
        solutions = list(pool.map(solve_one, deal(count, seed=SEED)))
    return speed.curve_point(solutions, heuristic, time)


def curve() -> str:
    points = [point(name, time, CURVE_DEALS) for name, times in BUDGETS.items() for time in times]
    deals = deal(CURVE_DEALS, seed=SEED)
    bounds = {
        "table": fmean(solve(board, width=1, method="beam").lower_bound for board in deals),
        "second": fmean(solve(board, time=1, method="ida").lower_bound for board in deals),
    }
    (RESULTS / "curve.json").write_text(json.dumps({"points": points, "bounds": bounds}, indent=1))
    pictures.curve(points, bounds["second"]).savefig(DOCS / "img" / "curve.png", dpi=110)
    return (
        f"Their mean proved lower bound is {bounds['table']:.2f} from the table alone, and "
        f"{bounds['second']:.2f} after one second of `--method ida` on all threads."
    )


def means() -> str:
    points = [point("learned", time, MEAN_DEALS) for time in MEAN_BUDGETS]
    rows = [
        [
            f"{p['time']:g}",
            f"{p['solved']} of {p['boards']}",
            f"{p['mean']:.2f} ± {p['deviation'] / math.sqrt(p['solved']):.2f}",
            p["longest"],
        ]
        for p in points
    ]
    return table(["Budget s", "Solved", "Mean moves", "Longest"], rows)


def optimum() -> str:
    proved, known = [], fixed_boards("scrambles")
    for record in known:
        solution = solve(record["board"], time=10)
        if solution.length < record["at_least"] or solution.lower_bound > record["at_most"]:
            raise RuntimeError(f"{solution} is outside its known range")
        proved += [solution] * solution.optimal
    rows = []
    for time in (0.001, 0.01, 0.1):
        gaps = [
            solve(s.board, time=time, method="beam", threads=1).length - s.length for s in proved
        ]
        rows.append([time, f"{gaps.count(0)} of {len(gaps)}", f"{fmean(gaps):.2f}", max(gaps)])
    lengths = [solution.length for solution in proved]
    return (
        f"`--time 10` proves the optimum of {len(proved)} of {len(known)} scrambles, from "
        f"{min(lengths)} to {max(lengths)} moves. On those, the beam alone does this:\n\n"
        + table(["Budget s", "Shortest found", "Mean gap", "Largest gap"], rows)
    )


def tight() -> str:
    pairs = [(solve(record["board"]), record["verdict"]) for record in fixed_boards("tight")]
    right = sum(s.status == {"solvable": "solved"}.get(verdict, verdict) for s, verdict in pairs)
    lengths = [s.length for s, _ in pairs if s.length]
    return (
        f"On the default budget, {right} of {len(pairs)} boards get the right verdict."
        f" The {len(lengths)} that are solved take {fmean(lengths):.1f} moves on average and "
        f"{max(lengths)} at most."
    )


def scaling() -> str:
    rows = []
    for width in (2_000, 18_000, 60_000, 180_000):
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
    moves = [str(move) for move in solve(EXAMPLE, time=60).moves]
    moves = min(recorded_example() or moves, moves, key=len)
    (DOCS / "img" / "solution.png").write_bytes(pictures.solution(EXAMPLE, moves))
    return f"{len(moves)} moves:\n\n```text\n{textwrap.fill(' '.join(moves), 68)}\n```"


SECTIONS: dict[str, Callable[[], str]] = {
    section.__name__: section
    for section in (curve, means, optimum, tight, scaling, kernels, example)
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

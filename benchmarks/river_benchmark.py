"""Time the river solver, alone and beside Fast Downward, and rewrite the figures in the manual.

    uv run --extra peers python benchmarks/river_benchmark.py

Every figure is a whole process, start-up included: the median of a few runs. It exits 1 if a
target is missed, and 2 if Fast Downward is not installed.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import tempfile
from importlib import metadata, util
from itertools import combinations
from pathlib import Path

from figures import DOZEN_SOLVE, Run, measure, rewrite, say, table

from dozen_solver.analysis.speed import hardware
from river_solver import load, verify

MOST_SECONDS, MOST_MB, LEAST_RATIO = 5, 1000, 8
USAGE = "CPU s", "Wall s", "MB"

PRIMES = "times=2,3,5,7,11,13,17,19,23,29,31,37,41,43"
NEAR_EQUAL = "times=" + ",".join(map(str, range(100, 114)))
CROWD = "missionaries missionaries=100"
CASES = {
    "farmer": "farmer",
    "100 couples, boat 4": "couples couples=100 capacity=4",
    "1,000 couples, boat 4": "couples couples=1000 capacity=4",
    "7 couples, island `via`": "couples couples=7 island=via",
    "7 couples, island `direct`": "couples couples=7 island=direct",
    "7 couples, island `passing`": "couples couples=7 island=passing",
    "100 missionaries, 100 cannibals, boat 100": f"{CROWD} cannibals=100 capacity=100",
    "100 and 50, boat 2": f"{CROWD} cannibals=50 capacity=2",
    "100 and 50, boat 50": f"{CROWD} cannibals=50 capacity=50",
    "100 and 100, boat 99, `scope=boat`": f"{CROWD} cannibals=100 capacity=99 scope=boat",
    "100 and 100, boat 9, `margin=-100`": f"{CROWD} cannibals=100 capacity=9 margin=-100",
    "100 and 99, boat 2, `margin=1`, explained": f"{CROWD} cannibals=99 margin=1",
    "`torch`, the first 14 primes": f"torch {PRIMES}",
    "`torch`, times 100 to 113": f"torch {NEAR_EQUAL}",
    "`torch`, times 100 to 113, capacity 6": f"torch {NEAR_EQUAL} capacity=6",
}
IN_THE_MANUAL = (
    "farmer",
    "1,000 couples, boat 4",
    "7 couples, island `direct`",
    "100 missionaries, 100 cannibals, boat 100",
    "100 and 99, boat 2, `margin=1`, explained",
    "`torch`, the first 14 primes",
)


def usage(run: Run) -> tuple[str, str, str]:
    return f"{run.cpu:.2f}", f"{run.wall:.2f}", f"{run.megabytes:.0f}"


def ours(case: str, repeats: int) -> Run:
    name, *params = case.split()
    options = [word for param in params for word in ("-p", param)]
    return measure([DOZEN_SOLVE, "river", "solve", name, *options, "--json"], repeats)


def pddl(couples: int, seats: int) -> tuple[str, str]:
    """A ground action for each safe load, which a planner prefers to boarding one by one.

    An axiom marks the states that break the rule, and no action leaves them.
    """
    numbers = range(1, couples + 1)
    people = [f"{sex}{n}" for sex in "hw" for n in numbers]
    actions = []
    for riders in (crew for n in range(1, seats + 1) for crew in combinations(people, n)):
        husbands = {name[1:] for name in riders if name[0] == "h"}
        if husbands and any(name[1:] not in husbands for name in riders):
            continue
        left = " ".join(f"(not (over {name}))" for name in ("boat", *riders))
        right = " ".join(f"(over {name})" for name in ("boat", *riders))
        for way, before, after in (("go", left, right), ("back", right, left)):
            actions.append(
                f"(:action {way}-{'-'.join(riders)} :parameters ()"
                f" :precondition (and (not (unsafe)) {before}) :effect (and {after}))"
            )
    axioms = [
        f"(:derived (unsafe) (and {with_.format(f'w{i}')} {with_.format(f'h{j}')} "
        f"{away.format(f'h{i}')}))"
        for i in numbers
        for j in numbers
        if i != j
        for with_, away in (("(over {})", "(not (over {}))"), ("(not (over {}))", "(over {})"))
    ]
    domain = (
        f"(define (domain river) (:requirements :adl :derived-predicates)"
        f" (:constants boat {' '.join(people)}) (:predicates (over ?x) (unsafe))\n"
        + "\n".join([*axioms, *actions, ")"])
    )
    goal = " ".join(f"(over {name})" for name in people)
    return domain, f"(define (problem cross) (:domain river) (:init) (:goal (and {goal})))"


def fast_downward(couples: int, seats: int, repeats: int) -> Run:
    spec = util.find_spec("up_fast_downward")
    if spec is None or spec.origin is None:
        say('Fast Downward is missing: pip install ".[peers]" in the checkout')
        sys.exit(2)
    driver = Path(spec.origin).parent / "downward" / "fast-downward.py"
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "domain.pddl"), Path(folder, "problem.pddl")]
        for file, text in zip(files, pddl(couples, seats), strict=True):
            file.write_text(text)
        command = [sys.executable, str(driver), *map(str, files), "--search", "astar(blind())"]
        run = measure(command, repeats, folder)
        trips = re.findall(r"\((?:go|back)-(\S+)", Path(folder, "sas_plan").read_text())
    puzzle = load("couples", couples=couples, capacity=seats)
    if (verdict := verify(puzzle, [trip.split("-") for trip in trips])).verdict != "optimal":
        sys.exit(f"Fast Downward's plan is {verdict}")
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=3, help="runs of each case (3)")
    parser.add_argument("--dry-run", action="store_true", help="leave the manual alone")
    options = parser.parse_args()
    repeats = max(1, options.repeats)

    peer, own = fast_downward(10, 4, repeats), ours("couples couples=10 capacity=4", repeats)
    ratio = peer.cpu / own.cpu
    version = metadata.version("up-fast-downward")
    race = [
        ["`river solve`, counting every best plan", *usage(own), 1],
        [
            f"Fast Downward (`up-fast-downward` {version}), blind A*, one plan",
            *usage(peer),
            f"{ratio:.0f}",
        ],
    ]
    missed = [f"only {ratio:.1f} times as fast as Fast Downward"] * (ratio < LEAST_RATIO)

    rows = []
    for name, case in CASES.items():
        say(name)
        run = ours(case, repeats)
        answer = json.loads(run.output)
        solved = answer["status"] == "solved"
        result = [f"{answer['cost'] or 0:,}", f"{len(answer['optimal_plans']):,}"]
        rows.append([name, *(result if solved else ["unsolvable", ""]), *usage(run)])
        if run.cpu >= MOST_SECONDS or run.megabytes >= MOST_MB:
            missed.append(f"{name} is past {MOST_SECONDS} s or {MOST_MB} MB")

    compared = table(["10 couples, boat 4", *USAGE, "CPU ratio"], race)
    head = "Puzzle", "Cost", "Digits in the count", *USAGE
    print(compared, table(head, rows), sep="\n\n")
    if not options.dry_run:
        chosen = table(head, [row for row in rows if row[0] in IN_THE_MANUAL])
        method = f"Median of {repeats} by CPU time, on {hardware()}."
        rewrite("river", f"{compared}\n\n{chosen}\n\n{method}")
    for miss in missed:
        say(f"Missed: {miss}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())

"""How the time to grade grows with a reply's length, and the time for 10,000 replies.

    python benchmarks/grading.py

The replies are graded by `dozen-solve grade` in a process of its own, which must not load numba.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dozen_solver
import river_solver

MEGABYTE = 1_000_000
SHORTER = 8
"""Each kind of reply is timed at a megabyte, and at this many times less."""
MOST_GROWTH = 2.0
"""The time for a byte may be this many times higher in the longer reply. Quadratic would be 8."""
MOST_SECONDS = 60
MOST_FOR_REASONING = 0.05
"""Seconds for a megabyte that lies outside the answer."""

REASONING = {
    "thinking": ("<think>", "Perhaps {step}, but let me look again.\n", "</think>\n{answer}"),
    "before a block": ("", "Perhaps {step} -> no; look again. ", "<answer>{answer}</answer>"),
}
FILLERS = {
    **REASONING,
    "before a label": ("", "There is much to consider here. ", "\nFinal answer: {answer}"),
    "steps on a line": ("", "{step}; ", ""),
    "a numbered list": ("", "1. **{step}**\n", ""),
    "a JSON list": ("[", '"{step}",' + " " * 10, '"{step}"]'),
    "tags": ("", "<answer>{step}</answer> ", ""),
    "spaces": ("{step}", " ", "{step}"),
    "brackets": ("{step} ", "([{{", ""),
    "boxes": ("", "\\boxed{{", ""),
    "digits": ("{step} ", "12 ", "?"),
}
STYLES = (
    "<answer>{answer}</answer>",
    "<think>\nLet me try {step} first.\n</think>\nFinal answer:\n\n{listed}",
    "```\n{answer}\n```",
    "I see no way through. <answer>impossible</answer>",
)
GRADE = """
import sys
from dozen_solver.cli import main
try:
    main(["grade", *sys.argv[1:], "--json", "--quiet"])
except SystemExit:
    sys.exit("numba" in sys.modules)
"""


def steps_of(entry: dict) -> list[str]:
    is_dozen = entry["metadata"]["source_dataset"] == "dozen"
    return entry["answer"].split(" " if is_dozen else "\n")


def seconds_for(tasks, entry: dict, kind: str, size: int) -> float:
    words = {"step": steps_of(entry)[0], "answer": entry["answer"]}
    before, filler, after = (part.format(**words) for part in FILLERS[kind])
    reply = before + filler * (size // len(filler)) + after
    started = time.process_time()
    tasks.score_answer(reply, entry)
    return time.process_time() - started


def long_replies(tasks, size: int) -> bool:
    """Print the time for each kind of long reply. True if all meet their bounds."""
    entry, is_linear = tasks[0], True
    for kind in FILLERS:
        seconds_for(tasks, entry, kind, 1000)  # imports and patterns
        short, long = (seconds_for(tasks, entry, kind, n) for n in (size // SHORTER, size))
        growth = long / max(short, 0.005) / SHORTER
        is_linear &= growth <= MOST_GROWTH
        is_linear &= kind not in REASONING or long <= MOST_FOR_REASONING
        print(f"{tasks.DATASET:6} {kind:16} {long:6.3f} s, {growth:4.1f} times as long for a byte")
    return is_linear


def many_replies(tasks, count: int) -> bool:
    """Grade each task in every style, under ids of its own, until there are enough replies."""
    entries = list(tasks)
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "tasks.jsonl"), Path(folder, "replies.jsonl")
        with paths[0].open("w") as questions, paths[1].open("w") as replies:
            for number in range(count):
                style, place = divmod(number, len(entries))
                entry, steps = entries[place], steps_of(entries[place])
                listed = "\n".join(f"{n}. **{step}**" for n, step in enumerate(steps, 1))
                reply = STYLES[style % len(STYLES)].format(
                    answer=entry["answer"], step=steps[0], listed=listed
                )
                print(json.dumps({"id": number} | entry), file=questions)
                print(json.dumps({"id": number, "response": reply}), file=replies)
        started = time.perf_counter()
        done = subprocess.run([sys.executable, "-c", GRADE, *paths], capture_output=True, text=True)
        seconds = time.perf_counter() - started
    report = json.loads(done.stdout)
    print(
        f"{tasks.DATASET:6} {count:,} replies in {seconds:.1f} s, {report['right']:,} right and "
        f"{report['unreadable']:,} unreadable; numba {'WAS' if done.returncode else 'not'} loaded"
    )
    return seconds < MOST_SECONDS and not done.returncode and not report["unreadable"]


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replies", type=int, default=10_000)
    parser.add_argument("--bytes", type=int, default=MEGABYTE)
    options = parser.parse_args(arguments)
    count = max(1, min(options.replies // len(STYLES), 500))
    sets = (
        dozen_solver.Tasks(count, seed=1, optimal=4),
        river_solver.Tasks(count, seed=1, size=5),
    )
    met = [long_replies(tasks, options.bytes) for tasks in sets]
    met += [many_replies(tasks, options.replies) for tasks in sets]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

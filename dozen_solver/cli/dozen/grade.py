"""``grade``: score a file of replies to a task set of either puzzle."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import click

from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say, say_bytes, say_json, warn
from dozen_solver.cli.exits import BAD_INPUT, DONE, NO
from dozen_solver.errors import InputError
from dozen_solver.tasks import report
from dozen_solver.tasks.files import Problem, read_replies, read_tasks
from river_solver.views.display import text_table
from solver_common.tasks import RIGHT
from solver_common.words import counted

from .sources import opened

MOST_PROBLEMS_SHOWN = 10
COUNTS = ("tasks", "right", "wrong", "unreadable", "unanswered")


@command(
    examples=[
        "dozen-solve grade tasks.jsonl replies.jsonl",
        "dozen-solve grade tasks.jsonl replies.csv --csv > results.csv",
    ]
)
@click.argument("tasks_name", metavar="TASKS")
@click.argument("answers_name", metavar="ANSWERS")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each task, as CSV.")
def grade(tasks_name: str, answers_name: str, as_json: bool, as_csv: bool) -> int:
    """Score the ANSWERS to a file of TASKS, with the accuracy by difficulty and by verdict.

    ANSWERS is JSON Lines, a JSON array or CSV, with an "id" and a "response" for each task.
    Either file may be - for standard input.
    """
    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")
    if tasks_name == answers_name == "-":
        raise InputError("only one of TASKS and ANSWERS can come from standard input")
    with _reading(tasks_name) as file:
        tasks = read_tasks(file)
    with _reading(answers_name) as file:
        replies = read_replies(file, tasks)
    results: list[report.Result] = []
    try:
        with progress.task("Grading", total=len(tasks), unit="tasks") as grading:
            for name, entry in grading.track(tasks.items()):
                results.append(report.result_of(name, entry, replies.by_id))
    finally:  # after Ctrl-C too
        if results and as_json:
            say_json(_fields(results, replies.problems, complete=len(results) == len(tasks)))
        elif results and as_csv:
            _say_csv(results)
        elif results:
            _say_summary(results)
        _warn_of(replies.problems, answers_name)
    verdicts = {result.verdict for result in results}
    if replies.problems or "unreadable" in verdicts:
        return BAD_INPUT
    return DONE if verdicts <= set(RIGHT) else NO


@contextmanager
def _reading(name: str) -> Iterator[BinaryIO]:
    try:
        with opened(name) as file:
            yield file
    except InputError as error:
        raise InputError(f"{'standard input' if name == '-' else name}: {error}") from None


def _fields(
    results: list[report.Result], problems: list[Problem], complete: bool
) -> dict[str, Any]:
    return {
        **report.figures(results),
        "confidence": report.CONFIDENCE,
        "complete": complete,
        "by_difficulty": report.by_difficulty(results),
        "problems": [problem._asdict() for problem in problems],
        "results": [result._asdict() for result in results],
    }


def _say_summary(results: list[report.Result]) -> None:
    total = report.figures(results)
    say(
        f"Accuracy {total['accuracy']:.1%} ({report.CONFIDENCE:.0%} interval {_interval(total)}): "
        f"{total['right']:,} of {total['tasks']:,} right. Mean score {total['mean_score']:.3f}.\n"
    )
    rows = [["difficulty", *COUNTS, "accuracy", "interval", "score"]]
    for group in report.by_difficulty(results):
        name = f"{group['puzzle']} {group['difficulty']}"
        counts = [f"{group[key]:,}" for key in COUNTS]
        rates = [f"{group['accuracy']:.1%}", _interval(group), f"{group['mean_score']:.3f}"]
        rows.append([name if name.isprintable() else ascii(name), *counts, *rates])
    say(text_table(rows, ">") + "\n")
    say(text_table([[name, f"{count:,}"] for name, count in total["verdicts"].items()], ">"))


def _interval(figures: dict[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{low:.1%} to {high:.1%}"


def _say_csv(results: list[report.Result]) -> None:
    for row in [report.Result._fields, *results]:
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(map(_inert, row))
        say_bytes(line.getvalue().encode(errors="replace"))


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _warn_of(problems: list[Problem], name: str) -> None:
    for problem in problems[:MOST_PROBLEMS_SHOWN]:
        warn(f"Not scored: {name}, {problem.place}: {problem.reason}")
    if (more := len(problems) - MOST_PROBLEMS_SHOWN) > 0:
        warn(f"Not scored: {counted(more, 'more row')}, which --json lists")

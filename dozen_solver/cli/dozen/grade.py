"""``grade``: score a file of replies to tasks of either puzzle, from a model or a class."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from dozen_solver.cli import progress
from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import note, say, say_csv, say_json, say_table, warn
from dozen_solver.cli.exits import BAD_INPUT, DONE, NO
from dozen_solver.cli.streams import opened
from dozen_solver.errors import InputError
from dozen_solver.tasks import report
from dozen_solver.tasks.files import Replies, is_header, read_tasks
from dozen_solver.tasks.report import Result
from dozen_solver.tasks.tables import Row, read_table
from solver_common.replies import RIGHT
from solver_common.words import counted

from .options import repeatable

MOST_ROWS_NAMED = 10
COUNTS = ("right", "wrong", "unparsed", "no_answer", "unanswered")
SHARES = ("accuracy", "shortest")
USUAL_K = (1, 2, 4, 5, 8, 10, 16, 32, 64, 100)


@command(
    examples=[
        "dozen-solve grade tasks.jsonl replies.jsonl",
        "dozen-solve grade tasks.jsonl samples.jsonl --field predictions",
        "dozen-solve grade sheet.html class.csv --csv > marks.csv",
    ]
)
@click.argument("tasks_name", metavar="TASKS")
@click.argument("answers_name", metavar="[ANSWERS]", required=False)
@repeatable("--field", "fields", metavar="NAME", help="The field or column of the replies.")
@repeatable("--names", metavar="COLUMN", help="The column of pupils' names.  [default: name]")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each reply, or each pupil.")
def grade(
    tasks_name: str,
    answers_name: str | None,
    fields: tuple[str, ...],
    names: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
) -> int:
    """Score the ANSWERS of a model or a class to TASKS from `tasks`, or from either `generate`.

    ANSWERS is JSON Lines, a JSON array or CSV, with an "id" and a "response" in each row. Leave
    it out if you added the replies to the tasks' own lines. Either file may be - for standard
    input. Several replies to a task give pass@k. A CSV of a class has a column of names, and may
    head the others with the puzzles' numbers on the sheet: name,1,2,3.
    """
    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")
    if tasks_name == answers_name == "-":
        raise InputError("only one of TASKS and ANSWERS can come from standard input")
    with _blaming(tasks_name), progress.task("Reading", unit="tasks") as reading:
        tasks = read_tasks(reading.track(rows := _table(tasks_name)))
    with _blaming(answers_name or tasks_name):
        rows = _table(answers_name, tasks, names) if answers_name else rows
        replies = Replies(rows, tasks, fields, names)
    results: list[Result] = []
    complete = False
    try:
        with progress.task("Grading", total=len(tasks), unit="tasks") as grading:
            for task_id, task in grading.track(tasks.items()):
                results += report.results_of(task_id, task, replies)
        complete = True
    finally:  # after Ctrl-C too
        if results and as_json:
            details = {"complete": complete, "fields": replies.fields, "problems": replies.problems}
            details["results"] = [result._asdict() for result in results]
            say_json(report.summary(results) | details)
        elif results and as_csv:
            _say_csv(results, replies)
        elif results:
            _say_summary(results, replies)
        _warn_of(replies, answers_name or tasks_name)
    verdicts = {result.verdict for result in results}
    if replies.problems or "unreadable" in verdicts:
        return BAD_INPUT
    return DONE if verdicts <= set(RIGHT) else NO


def _table(name: str, tasks: Collection[str] = (), names: Sequence[str] = ()) -> list[Row]:
    with opened(name) as file:
        return read_table(file, lambda cells: is_header(cells, tasks, names))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{'standard input' if name == '-' else name}: {error}") from None


def _say_csv(results: list[Result], replies: Replies) -> None:
    if not replies.names:
        for row in [Result._fields, *results]:
            say_csv(row[:-1])  # all but the name
        return
    columns = (*COUNTS, *SHARES, "mean_score")
    say_csv(["name", *columns, *range(1, len({result.id for result in results}) + 1)])
    for name, own in report.grouped(results, "name").items():
        figures = report.figures(own)
        say_csv([name, *(round(figures[key], 4) for key in columns), *(r.verdict for r in own)])


def _say_summary(results: list[Result], replies: Replies) -> None:
    total = report.summary(results)
    spread = "" if replies.names else f" ({report.CONFIDENCE:.0%} interval {_interval(total)})"
    say(
        f"Accuracy {total['accuracy']:.1%}{spread}: {total['right']:,} of {len(results):,} right. "
        f"Shortest {total['shortest']:.1%}. Mean score {total['mean_score']:.3f}."
    )
    if not replies.names and len(results) > total["tasks"]:
        most = max(total["pass_at"])
        rates = [f"pass@{k} {p:.1%}" for k, p in total["pass_at"].items() if k in (*USUAL_K, most)]
        say(f"With {most:,} or more replies to each answered task: {', '.join(rates)}.")
    say()
    heading = [*(key.replace("_", " ") for key in COUNTS), *SHARES, "score"]
    if replies.names:
        say_table([["name", *heading], *([row["name"], *_cells(row)] for row in total["pupils"])])
        say()
    levels = [["difficulty", *heading, "" if replies.names else "interval"]]
    for row in total["by_difficulty"]:
        interval = "" if replies.names else _interval(row)
        levels.append([f"{row['puzzle']} {row['difficulty']}", *_cells(row), interval])
    say_table(levels)
    say()
    say_table([[verdict, f"{count:,}"] for verdict, count in total["verdicts"].items()])
    unparsed = [each for each in results if each.verdict == "unreadable" and each.answered]
    for result in unparsed[:MOST_ROWS_NAMED]:
        whose = f" for {result.name}" if result.name else ""
        note(f"Unparsed{whose} at {result.place}: {result.reason}")


def _cells(figures: dict[str, Any]) -> list[str]:
    counts = [f"{figures[key]:,}" for key in COUNTS]
    return [*counts, *(f"{figures[key]:.1%}" for key in SHARES), f"{figures['mean_score']:.3f}"]


def _interval(figures: dict[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{low:.1%} to {high:.1%}"


def _warn_of(replies: Replies, name: str) -> None:
    for problem in replies.problems[:MOST_ROWS_NAMED]:
        warn(f"Not scored: {name}, {problem['place']}: {problem['reason']}")
    if (more := len(replies.problems) - MOST_ROWS_NAMED) > 0:
        warn(f"Not scored: {counted(more, 'more row')}, which --json lists")

"""``generate`` and ``verify``: fresh puzzles, and the grading of answers to them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click

from dozen_solver.cli import progress
from dozen_solver.cli.commands import json_option
from dozen_solver.cli.console import json_list, say, say_json
from dozen_solver.cli.exits import BAD_INPUT, DONE, NO, UNDECIDED, batch_status
from river_solver.errors import PuzzleError, brief, located
from river_solver.grading import check
from river_solver.model.plans import trip_words
from river_solver.puzzles import batch, generator
from river_solver.puzzles.families import FAMILIES
from river_solver.puzzles.reading import open_bytes, read_text
from river_solver.search.limits import Limits
from river_solver.views.display import text_table

from .options import limit_options, open_puzzle, params_option
from .running import river_command

STATUS = {"optimal": DONE, "valid": DONE, "unreadable": BAD_INPUT, "unknown": UNDECIDED}
JSON_LINES = (".jsonl", ".ndjson")


@river_command(
    examples=[
        "dozen-solve river generate --count 100 --seed 1 > puzzles.jsonl",
        "dozen-solve river generate --size 8 --unsolvable",
    ]
)
@click.option("--count", type=int, default=10, show_default=True, help="How many puzzles.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed, the same set.")
@click.option("--size", type=int, default=6, show_default=True, help="Travellers, from 4 to 12.")
@click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(list(FAMILIES)),
    help="Only this kind of puzzle. May be repeated.",
)
@click.option(
    "--unsolvable",
    type=float,
    is_flag=False,
    flag_value=0.25,
    default=0.0,
    metavar="[SHARE]",
    help="Make this share unsolvable, or a quarter if no share is given.",
)
@click.option("--json", is_flag=True, expose_value=False, help="Accepted; output is always JSON.")
def generate(count: int, seed: int, size: int, families: tuple[str, ...], unsolvable: float) -> int:
    """Write fresh puzzles with proved answers, as JSON Lines."""
    made = generator.generate(count, seed, size=size, families=families, unsolvable=unsolvable)
    with progress.task("Generating", total=count, unit="puzzles") as generating:
        for record in generating.track(made):
            say_json(record)
    return DONE


@river_command(
    examples=[
        'dozen-solve river verify farmer "H F W H C F H"',
        'dozen-solve river verify missionaries "CC> <C CC> <C MM> <MC MM> <C CC> <C CC>"',
        "dozen-solve river verify puzzles.jsonl answers.jsonl",
    ]
)
@click.argument("source", metavar="PUZZLE")
@click.argument("plan", nargs=-1)
@params_option
@click.option("--show", is_flag=True, help="List the trips as they were read.")
@json_option
@limit_options
def verify(
    source: str,
    plan: tuple[str, ...],
    params: tuple[str, ...],
    show: bool,
    as_json: bool,
    limits: Limits,
) -> int:
    """Grade a PLAN: text, a file, or - for standard input.

    Given a .jsonl file of generated puzzles and a file of answers, one {"id": ..., "plan": ...}
    a line, it grades them all and totals the verdicts.
    """
    text = " ".join(plan)
    if Path(source).suffix.lower() in JSON_LINES:
        if params:
            raise PuzzleError("-p does not apply to a file of generated puzzles")
        if show and not as_json:
            raise click.UsageError("--show is for one plan; --json has the trips of every answer.")
        return _verify_batch(source, text or source, as_json, limits)
    if not plan:
        raise click.UsageError("Missing argument 'PLAN': text, a file, or - for standard input.")
    puzzle = open_puzzle(source, params)
    verdict = check.verify(puzzle, _plan_text(text), limits=limits)
    if as_json:
        say_json(verdict.to_dict())
    else:
        say(verdict)
        if show:
            for number, trip in enumerate(verdict.plan or (), 1):
                say(f"{number}. {trip_words(puzzle, trip)}")
    return STATUS.get(verdict.verdict, NO)


def _open(name: str, files: ExitStack) -> BinaryIO:
    return sys.stdin.buffer if name == "-" else files.enter_context(open_bytes(Path(name)))


def _plan_text(plan: str) -> str:
    exists = os.path.exists(plan)  # noqa: PTH110 - pathlib raises on a plan too long for a path
    if plan == "-" or exists or re.fullmatch(r"\S+\.(txt|json|jsonl|md|plan)", plan):
        with located("standard input" if plan == "-" else plan), ExitStack() as files:
            return read_text(_open(plan, files))
    return plan


def _verify_batch(puzzles: str, answers: str, as_json: bool, limits: Limits) -> int:
    totals = dict.fromkeys([*get_args(check.Grade), "unknown"], 0)
    summary: dict[str, Any] = {}
    with ExitStack() as stack:
        with located(puzzles):
            definitions = batch.read_definitions(_open(puzzles, stack))
        unanswered = dict.fromkeys(definitions)
        stack.enter_context(located(answers))
        file = _open(answers, stack)
        report: Callable[[Any], None] = _say_result
        if as_json:
            report = stack.enter_context(json_list(summary, "results"))
        grading = stack.enter_context(progress.task("Grading", unit="answers"))
        copy = batch.records(_open(answers, stack)) if progress.can_read_twice(answers) else None
        try:
            for result in grading.track(batch.grade(definitions, file, limits), copy=copy):
                totals[result["verdict"]] += 1
                unanswered.pop(result["id"], None)
                report(result)
        finally:  # after Ctrl-C too
            summary.update(totals=totals, unanswered=list(unanswered))
            if not as_json:
                rows = [[name, str(n)] for name, n in totals.items() if n or name != "unknown"]
                say("\n" + text_table([*rows, ["unanswered", str(len(unanswered))]], ">"))
    statuses = {STATUS.get(name, NO) for name, n in totals.items() if n}
    if unanswered:
        statuses.add(NO)
    return batch_status(statuses)


def _say_result(result: dict[str, Any]) -> None:
    name = result["id"] or f"line {result['line']}"
    verdict = check.Verdict(result["verdict"], result["reason"], result["step"])
    say(f"{name if name.isprintable() else brief(name)}: {verdict}")

"""``verify``: grade one plan by replaying it through the rules."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path

import click

from dozen_solver.cli.commands import json_option
from dozen_solver.cli.console import say, say_json
from dozen_solver.cli.exits import BAD_INPUT, DONE, NO
from river_solver.errors import PuzzleError, located
from river_solver.grading import check
from river_solver.model.describe import trip_words
from river_solver.puzzles.files import read_text
from river_solver.search.limits import Limits

from .options import limit_options, open_puzzle, params_option
from .running import river_command

EXIT_STATUS = {"optimal": DONE, "valid": DONE, "unreadable": BAD_INPUT}


@river_command(
    examples=[
        'dozen-solve river verify farmer "H F W H C F H"',
        'dozen-solve river verify missionaries "CC> <C CC> <C MM> <MC MM> <C CC> <C CC>"',
        "dozen-solve river verify farmer reply.txt --show",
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

    "impossible" is an answer too. Of a longer reply, only the last <answer> block counts.
    """
    if source.lower().endswith((".jsonl", ".ndjson")):
        raise PuzzleError("verify grades one plan; for files, run dozen-solve grade TASKS ANSWERS")
    if not plan:
        raise click.UsageError("Missing argument 'PLAN': text, a file, or - for standard input.")
    if source == "-" and plan == ("-",):
        raise PuzzleError("only one of PUZZLE and PLAN can come from standard input")
    puzzle = open_puzzle(source, params)
    verdict = check.verify(puzzle, _plan_text(" ".join(plan)), limits=limits)
    if as_json:
        say_json(verdict.to_dict())
    else:
        say(verdict)
        if show:
            for number, trip in enumerate(verdict.plan or (), 1):
                say(f"{number}. {trip_words(puzzle, trip)}")
    return EXIT_STATUS.get(verdict.verdict, NO)


def _plan_text(plan: str) -> str:
    if plan == "-":
        with located("standard input"):
            return read_text(sys.stdin.buffer)
    exists = os.path.exists(plan)  # noqa: PTH110 - pathlib raises on a plan too long for a path
    if exists or re.fullmatch(r"\S+\.(txt|json|jsonl|md|plan)", plan):
        with located(plan):
            return read_text(Path(plan))
    return plan

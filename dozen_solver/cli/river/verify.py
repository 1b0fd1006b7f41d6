"""``verify``: grade one plan by replaying it through the rules."""

import click

from dozen_solver.cli.commands import json_option
from dozen_solver.cli.console import say, say_json
from dozen_solver.cli.exits import BAD_INPUT, DONE, NO
from dozen_solver.cli.streams import answer_text
from river_solver.errors import PuzzleError
from river_solver.grading import check
from river_solver.model.describe import trip_words
from river_solver.search.limits import Limits

from .options import limit_options, open_puzzle, params_option, river_command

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
        raise PuzzleError("standard input holds the puzzle or the plan: put the other in a file")
    puzzle = open_puzzle(source, params)
    verdict = check.verify(puzzle, answer_text(plan), limits=limits)
    if as_json:
        say_json(verdict.to_dict())
    else:
        say(verdict)
        if show:
            for number, trip in enumerate(verdict.plan or (), 1):
                say(f"{number}. {trip_words(puzzle, trip)}")
    return EXIT_STATUS.get(verdict.verdict, NO)

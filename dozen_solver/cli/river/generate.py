"""``generate``: fresh puzzles with proved answers, as JSON Lines or a sheet to print."""

import sys
from itertools import chain
from pathlib import Path
from typing import Any

import click

from dozen_solver.cli import progress
from dozen_solver.cli.commands import OUTPUT_FILE
from dozen_solver.cli.console import is_terminal, note, say_json
from dozen_solver.cli.exits import DONE, NO, UNDECIDED, fail
from river_solver import PuzzleError
from river_solver.puzzles import generator
from river_solver.puzzles.climbing import UnmetError
from river_solver.puzzles.families import FAMILIES, USUAL_SIZE
from river_solver.views.sheet import save_sheet
from solver_common.views.saving import format_of
from solver_common.words import counted

from .options import river_command


@river_command(
    examples=[
        "dozen-solve river generate --size 4-6 --rising --unique -o sheet.html",
        "dozen-solve river generate --crossings 11-15 --count 100 --seed 1 > puzzles.jsonl",
        "dozen-solve river generate --size 8 --unsolvable",
    ]
)
@click.option("--count", type=int, default=10, show_default=True, help="How many puzzles.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed, the same set.")
@click.option(
    "--size",
    "sizes",
    multiple=True,
    default=[str(USUAL_SIZE)],
    show_default=True,
    metavar="N[-M]",
    help="Travellers, from 4 to 12. Repeat it for --count puzzles of each size.",
)
@click.option("--crossings", metavar="N[-M]", help="The length of a best plan.")
@click.option("--unique", is_flag=True, help="One best plan, apart from playing it backwards.")
@click.option("--rising", is_flag=True, help="Go from short plans to long ones.")
@click.option(
    "--family",
    "families",
    multiple=True,
    type=click.Choice(FAMILIES),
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
@click.option("-o", "--out", type=OUTPUT_FILE, help="An .html sheet to print, with its key.")
@click.option("--json", is_flag=True, expose_value=False, help="Accepted; output is always JSON.")
def generate(
    count: int, seed: int, sizes: tuple[str, ...], out: Path | None, **settings: Any
) -> int:
    """Search for fresh puzzles, and write them with proved answers as JSON Lines or a sheet.

    `grade` marks the answers to either file, and `river play` takes its puzzles.
    """
    if out:
        format_of(out, ["html"], PuzzleError)
    records: list[dict[str, Any]] = []
    try:
        sets = [generator.generate(count, seed, size=s, **settings) for s in dict.fromkeys(sizes)]
        with progress.task("Generating", total=count * len(sets), unit="puzzles") as generating:
            for record in generating.track(chain(*sets)):
                records += [record] if out else []
                if not (out and is_terminal(sys.stdout)):
                    say_json(record)
    except UnmetError as error:
        fail(f"Error: {error}", NO if error.proved else UNDECIDED)
    finally:  # a set that was cut short still has its sheet
        if out and records:
            save_sheet(records, out)
            note(f"{out}: {counted(len(records), 'puzzle')}, and the key")
    return DONE

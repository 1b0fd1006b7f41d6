"""``generate``: fresh puzzles with proved answers."""

from itertools import chain

import click

from dozen_solver.cli import progress
from dozen_solver.cli.console import say_json
from dozen_solver.cli.exits import DONE
from river_solver.puzzles import generator
from river_solver.puzzles.families import FAMILIES, USUAL_SIZE

from .running import river_command


@river_command(
    examples=[
        "dozen-solve river generate --count 100 --seed 1 > puzzles.jsonl",
        "dozen-solve river generate --size 8 --unsolvable",
    ]
)
@click.option("--count", type=int, default=10, show_default=True, help="How many puzzles.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed, the same set.")
@click.option(
    "--size",
    "sizes",
    type=int,
    multiple=True,
    default=[USUAL_SIZE],
    show_default=True,
    help="Travellers, from 4 to 12. Repeat it for --count puzzles of each size.",
)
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
def generate(
    count: int, seed: int, sizes: tuple[int, ...], families: tuple[str, ...], unsolvable: float
) -> int:
    """Write fresh puzzles with proved answers, as JSON Lines. `grade` marks the replies."""
    sets = [
        generator.generate(count, seed, size=size, families=families, unsolvable=unsolvable)
        for size in dict.fromkeys(sizes)
    ]
    with progress.task("Generating", total=count * len(sets), unit="puzzles") as generating:
        for record in generating.track(chain(*sets)):
            say_json(record)
    return DONE

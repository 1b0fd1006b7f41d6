"""``graph``: a puzzle's states as a picture or a file."""

from pathlib import Path

import click

from dozen_solver.cli.commands import OUTPUT_FILE, json_option
from dozen_solver.cli.console import say_bytes, say_json, say_result
from dozen_solver.cli.exits import DONE
from river_solver import Limits, PuzzleError, state_graph
from river_solver.views.export import FORMATS, render
from solver_common.files import write_atomically
from solver_common.views.saving import format_of
from solver_common.words import counted

from .options import limit_options, open_puzzle, params_option, puzzle_argument, river_command


@river_command(
    examples=[
        "dozen-solve river graph missionaries -o states.svg",
        "dozen-solve river graph --unsafe --blank -o worksheet.svg",
        "dozen-solve river graph couples --format dot",
    ]
)
@puzzle_argument
@params_option
@click.option("-o", "--out", type=OUTPUT_FILE, help="A .svg, .png, .graphml or .dot file.")
@click.option(
    "--format", "form", type=click.Choice(FORMATS), help="Without --out, write to stdout."
)
@click.option("--unmerged", is_flag=True, help="Keep interchangeable travellers apart.")
@click.option("--unsafe", is_flag=True, help="Add the states that break a rule, in grey.")
@click.option("--blank", is_flag=True, help="Leave the labels blank, as a worksheet.")
@json_option
@limit_options
def graph(
    source: str | None,
    params: tuple[str, ...],
    out: Path | None,
    form: str | None,
    unmerged: bool,
    unsafe: bool,
    blank: bool,
    as_json: bool,
    limits: Limits,
) -> int:
    """Draw or export the state graph, with best plans marked.

    With no --out, it writes SVG to stdout, or the --format, or with --json the nodes and edges.
    """
    if as_json and form and not out:
        raise PuzzleError("choose one of --format and --json, or give --out")
    if as_json and blank and not out:
        raise PuzzleError("--blank makes a picture: drop --json, or give --out")
    form = form or (format_of(out, FORMATS, PuzzleError) if out else "svg")
    states = state_graph(
        open_puzzle(source, params), merge=not unmerged, unsafe=unsafe, limits=limits
    )
    if out:
        write_atomically(out, render(states, form, blank=blank))
        text = f"{out}: {counted(len(states), 'state')}, {counted(states.size(), 'trip')}"
        say_result(as_json, {"file": str(out), "states": len(states), "trips": states.size()}, text)
    elif as_json:
        import networkx

        say_json(networkx.node_link_data(states, edges="edges"))
    else:
        say_bytes(render(states, form, blank=blank))
    return DONE

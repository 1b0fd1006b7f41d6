"""``graph``: a puzzle's states as a picture or a file."""

from __future__ import annotations

from pathlib import Path

import click

from dozen_solver.cli.commands import json_option
from dozen_solver.cli.console import say, say_bytes, say_json
from dozen_solver.cli.exits import DONE
from river_solver.errors import PuzzleError
from river_solver.search.graph import state_graph
from river_solver.search.limits import Limits
from river_solver.views.picture import FORMATS, format_of, render
from solver_common.words import counted

from .options import limit_options, open_puzzle, params_option, puzzle_argument
from .running import river_command


@river_command(
    examples=[
        "dozen-solve river graph missionaries -o states.svg",
        "dozen-solve river graph couples --format dot",
    ]
)
@puzzle_argument
@params_option
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="A .svg, .png, .graphml or .dot file."
)
@click.option(
    "--format", "form", type=click.Choice(FORMATS), help="Without --out, write to stdout."
)
@click.option("--unmerged", is_flag=True, help="Keep interchangeable travellers apart.")
@json_option
@limit_options
def graph(
    source: str,
    params: tuple[str, ...],
    out: Path | None,
    form: str | None,
    unmerged: bool,
    as_json: bool,
    limits: Limits,
) -> int:
    """Draw or export the state graph, with best plans marked.

    With no --out, it writes SVG to stdout, or the --format, or with --json the nodes and edges.
    """
    if as_json and form and not out:
        raise PuzzleError("choose one of --format and --json, or give --out")
    form = form or (format_of(out) if out else "svg")
    states = state_graph(open_puzzle(source, params), merge=not unmerged, limits=limits)
    if out:
        out.write_bytes(render(states, form))
        if as_json:
            say_json({"file": str(out), "states": len(states), "trips": states.size()})
        else:
            say(f"{out}: {counted(len(states), 'state')}, {counted(states.size(), 'trip')}")
    elif as_json:
        nodes = [{"id": node, **facts} for node, facts in states.nodes(data=True)]
        edges = [{"source": a, "target": b, **facts} for a, b, facts in states.edges(data=True)]
        say_json({"multigraph": False, "graph": states.graph, "nodes": nodes, "edges": edges})
    else:
        say_bytes(render(states, form))
    return DONE

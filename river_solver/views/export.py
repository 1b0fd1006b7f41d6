"""A solution or a state graph as a file: a picture, a replay, or data for other programs."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import networkx as nx

from river_solver.errors import PuzzleError
from river_solver.model.plans import Plan
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from river_solver.search.solver import Solution, SpaceSolution
from solver_common.files import write_atomically
from solver_common.views.drawing import ACCENT, one_line
from solver_common.views.saving import FileName, format_of, picture_bytes, save_replay
from solver_common.words import brief

from .layers import trip_label
from .picture import Drawable, as_graph, draw
from .solutions import plan_and_summary, replay_of

FORMATS = ("svg", "png", "graphml", "dot")


def save_solution(solution: Solution | Plan, path: FileName) -> None:
    """Write a picture of every trip as .svg or .png, or a page that replays them as .html.

    For an unsolvable puzzle it says why, and shows how far one can get.
    """
    if not isinstance(solution, Solution | Plan) or isinstance(solution, SpaceSolution):
        raise PuzzleError(
            f"expected the Solution or a Plan of a Puzzle, not {brief(solution)}; "
            "save_graph draws a StateSpace"
        )
    plan, _ = plan_and_summary(solution)
    save_replay(lambda: replay_of(solution), len(plan), path, PuzzleError)


def save_graph(
    graph: Drawable, path: FileName, *, blank: bool = False, limits: Limits = DEFAULT_LIMITS
) -> None:
    """Write anything that ``draw`` takes as .svg, .png, .graphml or .dot."""
    form = format_of(path, FORMATS, PuzzleError)
    write_atomically(Path(path), render(as_graph(graph, limits), form, blank=blank))


def render(graph: nx.Graph[Any], form: str, *, blank: bool = False) -> bytes:
    if form in ("svg", "png"):
        return picture_bytes(draw(graph, blank=blank), form, PuzzleError)
    if blank:
        raise PuzzleError(f"a blank worksheet is a picture: choose svg or png, not {form}")
    return _graphml(graph) if form == "graphml" else "\n".join(_dot(graph)).encode()


def _graphml(graph: nx.Graph[Any]) -> bytes:
    """The schema wants ids with no spaces, so a state's words are its ``label``."""
    ids = {node: f"n{at}" for at, node in enumerate(graph)}
    plain = type(graph)()
    plain.graph.update(_scalars(graph.graph))
    if plain.graph.pop("start", None) is not None and graph.graph["start"] in ids:
        plain.graph["start"] = ids[graph.graph["start"]]
    for node, facts in graph.nodes(data=True):
        plain.add_node(ids[node], **_scalars({"label": node, **facts}))
    for at, (source, target, facts) in enumerate(graph.edges(data=True)):
        key = [f"e{at}"] if graph.is_multigraph() else []  # it becomes the id, so it must be unique
        plain.add_edge(ids[source], ids[target], *key, **_scalars(facts))
    nx.write_graphml(plain, buffer := io.BytesIO(), infer_numeric_types=True)
    return buffer.getvalue()


def _scalars(facts: Mapping[str, Any]) -> dict[str, Any]:
    numbers = (bool, int, float)
    kept = ((key, value) for key, value in facts.items() if key != "position")
    return {key: v if type(v) in numbers else one_line(v) for key, v in kept}


def _dot(graph: nx.Graph[Any]) -> Iterator[str]:
    kind, joint = ("digraph", "->") if graph.is_directed() else ("graph", "--")
    ids = {node: f"n{at}" for at, node in enumerate(graph)}
    ranks: dict[int, list[str]] = {}
    yield f"{kind} {_quoted(graph.name)} {{"
    for node, facts in graph.nodes(data=True):
        look = [f"label={_quoted(facts.get('label', node))}", "shape=box", *_dot_marks(facts)]
        if facts["goal"]:
            look.append("peripheries=2")
        yield f"  {ids[node]} [{', '.join(look)}];"
        ranks.setdefault(facts["crossings"], []).append(ids[node])
    for source, target, facts in graph.edges(data=True):
        look = [f"label={_quoted(trip_label(graph, facts))}", *_dot_marks(facts)]
        yield f"  {ids[source]} {joint} {ids[target]} [{', '.join(look)}];"
    for nodes in ranks.values():
        yield f"  {{ rank=same; {'; '.join(nodes)}; }}"
    yield "}\n"


def _dot_marks(facts: Mapping[str, Any]) -> list[str]:
    if facts["best"]:
        return [f'color="{ACCENT}"', "penwidth=2"]
    return [] if facts.get("safe", True) else ["color=gray", "fontcolor=gray", "style=dashed"]


def _quoted(text: object) -> str:
    return '"' + one_line(text).replace("\\", "\\\\").replace('"', '\\"') + '"'

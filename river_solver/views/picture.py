"""A state graph as a picture or a file: SVG, PNG, GraphML or DOT.

One layout serves both pictures. A row holds the states at one number of crossings from the start.
"""

from __future__ import annotations

import io
import os
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from river_solver.errors import PuzzleError, TooLargeError, check_choice

from .display import packed, width

if TYPE_CHECKING:
    import networkx as nx

BOAT_MARK = "(boat)"
FORMATS = ("svg", "png", "graphml", "dot")
MOST_NODES, MOST_EDGES = 300, 3000  # in a picture; beyond that nobody could read it
FONT, CHAR, LINE, PAD, GAP, MARGIN = 12, 7.3, 15, 7, 22, 44  # pixels
WRAP = 26  # characters
INK, FAINT, BEST = "#1f2933", "#a5afba", "#c2410c"
LAND, MOORED, PAPER = "#eef3e8", "#cfe5fa", "#ffffff"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str = "none"
    thickness: float = 0


class Curve(NamedTuple):
    points: tuple[tuple[float, float], ...]
    """The start, control point and end of a quadratic curve."""
    colour: str
    thickness: float


class Text(NamedTuple):
    x: float
    y: float
    text: str
    colour: str = INK


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawn state graph. It shows itself in a notebook."""

    width: float
    height: float
    shapes: tuple[Box | Curve | Text, ...]

    def __repr__(self) -> str:
        return f"<Picture {self.width:.0f} x {self.height:.0f}>"

    def to_svg(self) -> str:
        size = f'width="{self.width:.0f}" height="{self.height:.0f}"'
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-size="{FONT}" '
            f'viewBox="0 0 {self.width:.0f} {self.height:.0f}" text-anchor="middle" '
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
        )
        return "\n".join([head, *map(_svg, self.shapes), "</svg>\n"])

    _repr_svg_ = to_svg

    def to_png(self) -> bytes:
        try:
            from matplotlib.figure import Figure
            from matplotlib.patches import PathPatch, Rectangle
            from matplotlib.path import Path as Outline
        except ImportError:
            raise PuzzleError(
                'PNG needs the plot extra: run pip install ".[plot]" in the checkout, or use SVG'
            ) from None
        figure = Figure(figsize=(self.width / 72, self.height / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, self.width), ylim=(self.height, 0))
        axes.set_axis_off()
        for order, shape in enumerate(self.shapes):
            match shape:
                case Box(x, y, w, h, fill, stroke, thickness):
                    box = Rectangle((x, y), w, h, fc=fill, ec=stroke, lw=thickness, zorder=order)
                    axes.add_artist(box)
                case Curve(points, colour, thickness):
                    path = Outline(points, [Outline.MOVETO, Outline.CURVE3, Outline.CURVE3])
                    axes.add_artist(
                        PathPatch(path, fc="none", ec=colour, lw=thickness, zorder=order)
                    )
                case Text(x, y, text, colour):
                    font = {"family": "monospace", "size": FONT, "color": colour}
                    axes.text(x, y, text, font, ha="center", zorder=order, parse_math=False)
        zoom = min(
            1.5, (30e6 / (self.width * self.height)) ** 0.5, 30e3 / max(self.width, self.height)
        )
        figure.savefig(buffer := io.BytesIO(), format="png", dpi=72 * zoom)
        return buffer.getvalue()


def _svg(shape: Box | Curve | Text) -> str:
    match shape:
        case Box(x, y, w, h, fill, stroke, thickness):
            place = f'x="{x:.1f}" y="{y:.1f}" width="{w:.1f}" height="{h:.1f}"'
            return f'<rect {place} fill="{fill}" stroke="{stroke}" stroke-width="{thickness}"/>'
        case Curve(points, colour, thickness):
            path = "M{} Q{} {}".format(*(f"{x:.1f},{y:.1f}" for x, y in points))
            return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>'
        case Text(x, y, text, colour):
            return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}">{escape(text)}</text>'


def draw(graph: nx.Graph[str]) -> Picture:
    """Lay out a graph from ``state_graph``, with its best plans marked."""
    if len(graph) > MOST_NODES or graph.size() > MOST_EDGES:
        raise TooLargeError(
            f"a picture holds {MOST_NODES} states and {MOST_EDGES:,} trips, and this graph has "
            f"{len(graph):,} and {graph.size():,}; save it as GraphML or DOT instead"
        )
    rows = _rows(graph)
    cells = {node: _cells(node) for node in graph}
    spans = {node: [max(map(width, c)) * CHAR + 2 * PAD for c in cells[node]] for node in graph}
    tall = max(len(cell) for node in graph for cell in cells[node]) * LINE + PAD
    pitch = tall + (44 if max(map(len, rows)) < 6 else 90)
    title = f"{graph.name}: {graph.graph['places']}"
    legend = "Blue: the boat's place. Orange: best plans. Rows: crossings."
    widths = [sum(sum(spans[node]) + GAP for node in row) - GAP for row in rows]
    full = max(*widths, max(width(title), len(legend)) * CHAR) + 2 * MARGIN
    height = 64 + pitch * (len(rows) - 1) + tall + 30

    notes = [Text(full / 2, 22, title), Text(full / 2, 42, legend, "#66717d")]
    frame: dict[str, Box] = {}
    for depth, (row, row_width) in enumerate(zip(rows, widths, strict=True)):
        x, y = (full - row_width) / 2, 64 + depth * pitch
        notes.append(Text(18, y + tall / 2 + 4, str(depth), "#66717d"))
        for node in row:
            facts = graph.nodes[node]
            colour = BEST if facts["best"] else INK if facts["goal"] else FAINT
            thickness = 3 if facts["goal"] or not depth else 1.4
            frame[node] = Box(x, y, sum(spans[node]), tall, "none", colour, thickness)
            x += sum(spans[node]) + GAP

    shapes: list[Box | Curve | Text] = [Box(0, 0, full, height, PAPER), *notes]
    shapes += _edges(graph, frame)
    for node, box in frame.items():
        x = box.x
        for bank, lines, span in zip(node.split(" | "), cells[node], spans[node], strict=True):
            shapes.append(Box(x, box.y, span, tall, MOORED if bank.endswith(BOAT_MARK) else LAND))
            top = box.y + (tall - len(lines) * LINE) / 2 + FONT - 0.5
            shapes += [Text(x + span / 2, top + at * LINE, line) for at, line in enumerate(lines)]
            x += span
        shapes.append(box)
    return Picture(full, height, tuple(shapes))


def _cells(node: str) -> list[list[str]]:
    banks = (bank.removesuffix(BOAT_MARK).strip() for bank in node.split(" | "))
    return [packed(re.split(r"(?<=,) ", bank), WRAP) if bank else ["-"] for bank in banks]


def _rows(graph: nx.Graph[str]) -> list[list[str]]:
    """Nodes by row, each drawn towards the mean position of its neighbours to untangle edges."""
    depths = {node: graph.nodes[node]["crossings"] for node in graph}
    rows = [[node for node in graph if depths[node] == d] for d in sorted({*depths.values()})]
    at = {node: index - (len(row) - 1) / 2 for row in rows for index, node in enumerate(row)}
    for sweep in range(9):
        side = 1 if sweep % 2 else -1
        for row in rows[::-side]:
            near = {n: [at[m] for m in graph[n] if depths[m] == depths[n] + side] for n in row}
            row.sort(key={node: fmean(near[node] or [at[node]]) for node in row}.__getitem__)
            at.update({node: index - (len(row) - 1) / 2 for index, node in enumerate(row)})
    return rows


def _edges(graph: nx.Graph[str], frame: dict[str, Box]) -> list[Box | Curve | Text]:
    """Curves, best ones on top, and each load's name where there is room for it."""
    curves, labels = [], list[Box | Text]()
    taken: list[Box] = []
    for one, other, facts in sorted(graph.edges(data=True), key=lambda edge: not edge[2]["best"]):
        upper, lower = sorted((frame[one], frame[other]), key=lambda box: box.y)
        x0, y0, x1 = upper.x + upper.width / 2, upper.y + upper.height, lower.x + lower.width / 2
        y1, sag = (y0, 30) if upper.y == lower.y else (lower.y, 0)
        colour, thickness = (BEST, 2.2) if facts["best"] else (FAINT, 1)
        control = (x0 + x1) / 2, (y0 + y1) / 2 + sag
        curves.append(Curve(((x0, y0), control, (x1, y1)), colour, thickness))
        span, x, y = width(facts["load"]) * CHAR + 6, control[0], control[1] - sag / 2
        box = Box(x - span / 2, y - LINE / 2, span, LINE, PAPER)
        crowded = any(
            abs(b.y - box.y) < LINE and b.x < box.x + span and box.x < b.x + b.width for b in taken
        )
        if not crowded and (facts["best"] or graph.size() <= 40):
            taken.append(box)
            labels += [box, Text(x, y + 4, facts["load"], BEST if facts["best"] else "#66717d")]
    return [*reversed(curves), *labels]


def _dot(graph: nx.Graph[str]) -> str:
    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    marked, ranks = f', color="{BEST}", penwidth=2', dict[int, list[str]]()
    lines = [f"graph {quoted(graph.name)} {{"]
    for node, facts in graph.nodes(data=True):
        look = marked * facts["best"] + ", peripheries=2" * facts["goal"]
        lines.append(f"  {quoted(node)} [shape=box{look}];")
        ranks.setdefault(facts["crossings"], []).append(quoted(node))
    for one, other, facts in graph.edges(data=True):
        look = f"label={quoted(facts['load'])}{marked * facts['best']}"
        lines.append(f"  {quoted(one)} -- {quoted(other)} [{look}];")
    lines += [f"  {{ rank=same; {'; '.join(nodes)}; }}" for nodes in ranks.values()]
    return "\n".join([*lines, "}\n"])


def render(graph: nx.Graph[str], form: str) -> bytes:
    check_choice("format", form, FORMATS)
    if form == "graphml":
        import networkx as nx

        nx.write_graphml(graph, buffer := io.BytesIO(), infer_numeric_types=True)
        return buffer.getvalue()
    if form == "png":
        return draw(graph).to_png()
    return (_dot(graph) if form == "dot" else draw(graph).to_svg()).encode()


def format_of(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    check_choice("file ending", suffix := "dot" if suffix == "gv" else suffix, FORMATS)
    return suffix


def save_graph(graph: nx.Graph[str], path: str | os.PathLike[str]) -> None:
    """Write a graph from ``state_graph`` as .svg, .png, .graphml or .dot."""
    Path(path).write_bytes(render(graph, format_of(path)))

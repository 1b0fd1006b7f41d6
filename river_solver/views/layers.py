"""The layers and links of a state graph's picture, laid out after Sugiyama.

All the trips from one state to another share a link. One that spans several layers gets a waypoint
in each layer between its ends. Waypoints are ordered and spaced like nodes, so a link passes
between the boxes and never behind one.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any, NamedTuple

import networkx as nx

from solver_common.views import drawing
from solver_common.views.drawing import ACCENT, PAPER, Box, Point, text_width

from .cards import FAINT, Node, shortened

LABEL_SIZE, LABEL_LINE, LABEL_INK = 11, 13, "#56616d"
LABEL_SPOTS = (0.5, 0.36, 0.64, 0.25, 0.75, 0.43, 0.57, 0.16, 0.84)
SAG = 26
"""How far a link between two states of one layer hangs below them."""

Curve = Sequence[Point]
SWEEPS, WAYPOINT_WIDTH = 9, 4

Pair = tuple[Node, Node]


def add_waypoints(layers: list[list[Node]], pairs: Iterable[Pair]) -> dict[Pair, list[Node]]:
    """For each pair, its upper end, the waypoints that it adds to the layers, and its lower end."""
    depth = {node: at for at, layer in enumerate(layers) for node in layer}
    routes = {}
    for pair in pairs:
        upper, lower = sorted(pair, key=depth.__getitem__)
        routes[pair] = [upper]
        for layer in layers[depth[upper] + 1 : depth[lower]]:
            layer.append(waypoint := object())
            routes[pair].append(waypoint)
        routes[pair].append(lower)
    return routes


def spread(
    layers: list[list[Node]], routes: Iterable[list[Node]], widths: Mapping[Node, float]
) -> tuple[dict[Node, float], float]:
    """The middle of each node and waypoint, and the width of the whole.

    Each is drawn towards its neighbours in the layer before, down the layers and up again, which
    untangles the links.
    """
    size = {node: widths.get(node, WAYPOINT_WIDTH) for layer in layers for node in layer}
    depth = {node: at for at, layer in enumerate(layers) for node in layer}
    links: nx.Graph[Node] = nx.empty_graph(size)
    links.add_edges_from(pair for route in routes for pair in pairwise(route))
    room = max(sum(size[node] for node in layer) for layer in layers)
    middles = dict.fromkeys(size, room / 2)
    for sweep in range(SWEEPS):
        step = -1 if sweep % 2 else 1
        for layer in layers[::step]:
            for node in layer:
                before = [middles[n] for n in links[node] if depth[n] == depth[node] - step]
                middles[node] = fmean(before or [middles[node]])
            layer.sort(key=middles.__getitem__)
            spaced = _apart([middles[n] for n in layer], [size[n] for n in layer], room)
            middles.update(zip(layer, spaced, strict=True))
    return middles, room


def _apart(wanted: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """Middles at which nothing overlaps: halfway between pushing to the right and to the left."""
    packed = [right - width / 2 for right, width in zip(accumulate(widths), widths, strict=True)]
    slack = room - sum(widths)
    shifts = [min(max(want - x, 0), slack) for want, x in zip(wanted, packed, strict=True)]
    pushes = zip(accumulate(shifts, max), [*accumulate(shifts[::-1], min)][::-1], strict=True)
    return [x + fmean(both) for x, both in zip(packed, pushes, strict=True)]


class Link(NamedTuple):
    labels: dict[str, bool]
    """The words for each trip, and whether it is on a best plan."""
    safe: bool

    @property
    def best(self) -> bool:
        return any(self.labels.values())


def links_of(graph: nx.Graph[Any], *, blank: bool) -> dict[Pair, Link]:
    links: dict[Pair, Link] = {}
    for source, target, facts in graph.edges(data=True):
        link = links.setdefault((source, target), Link({}, facts.get("safe", True)))
        label = trip_label(graph, facts | {"load": shortened(facts["load"])})
        link.labels[label] = not blank and (facts["best"] or link.labels.get(label, False))
    return links


def trip_label(graph: nx.Graph[Any], facts: Mapping[str, Any]) -> str:
    words = f"{facts['boat']}: {facts['load']}" if facts.get("boat") else facts["load"]
    objective = graph.graph.get("objective")
    return f"{words} ({objective} {facts['weight']})" if objective in ("time", "cost") else words


def course(boxes: Sequence[Box], *, keep_right: bool) -> list[Curve]:
    """The curves from the first box to the last. Any boxes between are passed straight through.

    With ``keep_right`` there is room for a link that runs the other way.
    """
    curves: list[Curve] = []
    for one, other in pairwise(boxes):
        side = 1 if (other.y, other.x) < (one.y, one.x) else -1
        x0, x1 = _port(one, other, side * keep_right), _port(other, one, side * keep_right)
        y0 = one.y + one.height if one.y <= other.y else one.y
        y1 = other.y + other.height if other.y <= one.y else other.y
        if one.y == other.y:
            low, bulge = max(y0, y1) + SAG + 6 * side * keep_right, 16 * (one == other)
            curves.append([(x0, y0), (x0 - bulge, low), (x1 + bulge, low), (x1, y1)])
        else:
            bend = 0.4 * (y1 - y0)
            curves.append([(x0, y0), (x0, y0 + bend), (x1, y1 - bend), (x1, y1)])
    return curves


def _port(box: Box, towards: Box, side: int) -> float:
    """A link leaves a box nearer the side that it is bound for, so that links fan out."""
    middle = box.x + box.width / 2
    lean = math.tanh((towards.x + towards.width / 2 - middle) / 200)
    return middle + box.width * (0.4 * lean + 0.08 * side)


def line(link: Link, curves: Sequence[Curve], *, arrow: bool) -> str:
    colour, thickness = (ACCENT, 2) if link.best else (FAINT, 1)
    legs = [leg for start, *rest in curves for leg in ([start], rest)]
    shapes = drawing.outline(
        curves[0][0], legs[1:], "none", colour, thickness, dashed=not link.safe
    )
    if arrow:
        ink = ACCENT if link.best else LABEL_INK
        shapes += drawing.arrowhead(_along(curves[-1], 0.88), curves[-1][-1], ink)
    return shapes


def label(link: Link, curves: Sequence[Curve], taken: list[Box]) -> str:
    """A link's words, at a spot that is then ``taken`` too. Nothing if none is free."""
    width = max(text_width(text, LABEL_SIZE) for text in link.labels) + 2
    height = LABEL_LINE * len(link.labels)
    spots = [_along(curve, t) for curve in curves[:3] for t in LABEL_SPOTS]
    beside = [(x + side * width / 2, y) for x, y in spots for side in (1, -1)]
    for x, y in spots + beside:
        box = Box(x - width / 2, y - height / 2, width, height)
        if not any(_overlap(box, other) for other in taken):
            taken.append(box)
            shapes = box.drawn(f"{PAPER}e8", radius=3)
            for at, (text, best) in enumerate(link.labels.items()):
                middle = x, box.y + (at + 0.5) * LABEL_LINE
                shapes += drawing.text(middle, text, LABEL_SIZE, ACCENT if best else LABEL_INK)
            return shapes
    return ""


def _along(curve: Curve, t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    x = sum(weight * point[0] for weight, point in zip(weights, curve, strict=True))
    y = sum(weight * point[1] for weight, point in zip(weights, curve, strict=True))
    return x, y


def _overlap(one: Box, other: Box) -> bool:
    return (
        -one.height < one.y - other.y < other.height and -one.width < one.x - other.x < other.width
    )

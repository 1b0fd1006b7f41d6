"""The lines of a state graph's picture. All the trips between two states share one line."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from solver_common.views import drawing
from solver_common.views.drawing import ACCENT, PAPER, Box, Point, text_width

from .cards import FAINT, Style, abridged, shortened
from .layers import Node, Pair

LABEL_SIZE, LABEL_LINE, LABEL_INK = 11, 13, "#56616d"
SAG = 26
"""How far a link between two states of one layer hangs below them."""
_LABEL_SPOTS = (0.5, 0.36, 0.64, 0.25, 0.75, 0.43, 0.57, 0.16, 0.84)

Curve = tuple[Point, Point, Point, Point]


class Move(NamedTuple):
    target: Node
    words: str
    price: str
    """``time 5``, or nothing where all trips count alike."""
    best: bool

    @property
    def label(self) -> str:
        return f"{self.words} ({self.price})" if self.price else self.words


class Link(NamedTuple):
    directed: bool
    moves: list[Move]
    safe: bool

    @property
    def best(self) -> bool:
        return any(move.best for move in self.moves)


def links_of(graph: nx.Graph[Any], style: Style, *, blank: bool) -> dict[Pair, Link]:
    links: dict[Pair, Link] = {}
    for source, target, facts in graph.edges(data=True):
        pair = (target, source) if (target, source) in links else (source, target)
        link = links.setdefault(pair, Link(graph.is_directed(), [], facts.get("safe", True)))
        move = move_of(graph, target, {**facts, "load": abridged(facts["load"], style)})
        link.moves.append(move._replace(words=shortened(move.words), best=move.best and not blank))
    return links


def move_of(graph: nx.Graph[Any], target: Node, facts: Mapping[str, Any]) -> Move:
    words = f"{facts['boat']}: {facts['load']}" if facts.get("boat") else str(facts["load"])
    objective = graph.graph.get("objective")
    price = f"{objective} {facts['weight']}" if objective in ("time", "cost") else ""
    return Move(target, words, price, facts["best"])


def course(boxes: Sequence[Box], is_loop: bool) -> list[Curve]:
    """The curves from the first box to the last. Any boxes between are passed straight through."""
    first, last = boxes[0], boxes[-1]
    if is_loop:
        x, y = first.x + first.width / 2, first.y + first.height
        return [((x - 6, y), (x - 22, y + SAG), (x + 22, y + SAG), (x + 6, y))]
    if first.y == last.y:
        start, end = _port(first, last, below=True), _port(last, first, below=True)
        low = max(start[1], end[1]) + SAG
        return [(start, (start[0] + 10, low), (end[0] - 10, low), end)]
    curves = []
    for upper, lower in pairwise(boxes):
        (x0, y0), (x1, y1) = _port(upper, lower, below=True), _port(lower, upper, below=False)
        bend = 0.4 * (y1 - y0)
        curves.append(((x0, y0), (x0, y0 + bend), (x1, y1 - bend), (x1, y1)))
    return curves


def _port(box: Box, towards: Box, *, below: bool) -> Point:
    """A link leaves a box nearer the side that it is bound for, so that links fan out."""
    middle = box.x + box.width / 2
    lean = math.tanh((towards.x + towards.width / 2 - middle) / 200)
    return middle + 0.42 * box.width * lean, box.y + box.height if below else box.y


def line_shapes(link: Link, ends: Pair, curves: Sequence[Curve]) -> Iterator[str]:
    colour, thickness = (ACCENT, 2) if link.best else (FAINT, 1)
    legs: list[tuple[Point, ...]] = [curves[0][1:]]
    for start, *rest in curves[1:]:
        legs += [(start,), tuple(rest)]
    yield drawing.outline(curves[0][0], legs, "none", colour, thickness, dashed=not link.safe)
    if not link.directed:
        return
    heads = {ends[0]: curves[0][::-1], ends[1]: curves[-1]}
    for end, curve in heads.items():
        if arriving := [move for move in link.moves if move.target == end]:
            best = any(move.best for move in arriving)
            yield drawing.arrowhead(_along(curve, 0.88), curve[-1], ACCENT if best else LABEL_INK)


def _along(curve: Sequence[Point], t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    x = sum(weight * point[0] for weight, point in zip(weights, curve, strict=True))
    y = sum(weight * point[1] for weight, point in zip(weights, curve, strict=True))
    return x, y


class Labels:
    """Writes on links wherever that covers no state and no other label."""

    def __init__(self, obstacles: Sequence[Box]) -> None:
        self._taken = list(obstacles)
        self.shapes: list[str] = []

    def add(self, link: Link, ends: Pair, curves: Sequence[Curve], *, brief: bool) -> bool:
        """Write the moves or, if ``brief``, only their prices. False if there is no room."""
        lines = _label_lines(link, ends, curves, brief)
        if not lines:
            return False
        width, height = max(text_width(text, LABEL_SIZE) for text in lines), LABEL_LINE * len(lines)
        for x, y in (_along(curve, t) for curve in curves[:3] for t in _LABEL_SPOTS):
            box = Box(x - width / 2 - 1, y - height / 2, width + 2, height)
            if not any(_overlap(box, other) for other in self._taken):
                self._taken.append(box)
                self.shapes.append(box.drawn(f"{PAPER}e8", radius=3))
                for at, (text, best) in enumerate(lines.items()):
                    middle, ink = box.y + (at + 0.5) * LABEL_LINE, ACCENT if best else LABEL_INK
                    self.shapes.append(drawing.text((x, middle), text, LABEL_SIZE, ink))
                return True
        return False


def _label_lines(link: Link, ends: Pair, curves: Sequence[Curve], brief: bool) -> dict[str, bool]:
    """Each line, and whether it is on a best plan. An arrow marks what holds only one way."""
    targets: dict[str, list[Move]] = {}
    for move in link.moves:
        if text := move.price if brief else move.label:
            targets.setdefault(text, []).append(move)
    two_way = len({move.target for move in link.moves}) > 1
    is_level = curves[0][1][1] == curves[0][2][1]
    arrows = dict(zip(ends, "\u2190\u2192" if is_level else "\u2191\u2193", strict=True))
    lines = {}
    for text, moves in targets.items():
        one_way = two_way and len({move.target for move in moves}) == 1
        line = f"{arrows[moves[0].target]} {text}" if one_way else text
        lines[line] = any(move.best for move in moves)
    return lines


def _overlap(one: Box, other: Box) -> bool:
    return (
        one.y < other.y + other.height
        and other.y < one.y + one.height
        and one.x < other.x + other.width
        and other.x < one.x + one.width
    )

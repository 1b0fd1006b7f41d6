"""A state graph as a picture. A row holds the states at one number of crossings from the start."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

import networkx as nx

from river_solver.errors import PuzzleError, TooLargeError
from river_solver.model.puzzle import Puzzle
from river_solver.search.custom import StateSpace
from river_solver.search.graph import state_graph
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from solver_common.views.drawing import GREY, Box, Drawing, headed, placed, text, text_width

from .cards import Node, cards
from .layers import add_waypoints, course, label, line, links_of, spread

Drawable: TypeAlias = "nx.Graph[Any] | Puzzle | StateSpace"

MOST_NODES, MOST_EDGES = 400, 3000  # beyond that nobody could read a picture
MOST_ROWS_SPANNED = 10_000  # the time to lay a picture out grows with this
MOST_LABELLED = 70
"""With more links than this, only best plans name their trips."""
PAGE_WIDTH, PAGE_SHAPE = 1300, 1.41
"""A picture of this width can still be read on a sheet of A4, which is so much taller."""
ROOMY_ROW, MARGIN = 900, 44


def draw(graph: Drawable, *, blank: bool = False, limits: Limits = DEFAULT_LIMITS) -> Drawing:
    """Lay out a graph from ``state_graph``, or a puzzle's or a space's, with best plans marked.

    With ``blank`` it is a worksheet: it states the puzzle, and marks no goal, plan or load.
    """
    graph = as_graph(graph, limits)
    _check_size(graph)
    sheet = _fitted(graph, blank)
    title, notes = str(graph.name or "States"), []
    if blank:
        notes = graph.graph.get("rules", "").splitlines()
        notes.append("Fill in the states and the trips between them. Is there a way to the goal?")
    elif not graph.graph.get("solvable", True):
        title += ": unsolvable"
        late = any(facts["goal"] for facts in graph.nodes.values())
        notes = ["No plan meets the deadline." if late else "No state within reach is a goal."]
    return headed(sheet.drawing(), title, [*notes, " ".join(_legend(sheet))])


def as_graph(graph: Drawable, limits: Limits) -> nx.Graph[Any]:
    if not isinstance(graph, nx.Graph):
        return state_graph(graph, limits=limits)
    if not graph or not all({"crossings", "goal", "best"} <= set(graph.nodes[n]) for n in graph):
        raise PuzzleError("expected a graph from state_graph, whose nodes have their attributes")
    return graph


def _check_size(graph: nx.Graph[Any]) -> None:
    if len(graph) > MOST_NODES or graph.size() > MOST_EDGES:
        raise TooLargeError(
            f"a picture holds {MOST_NODES} states and {MOST_EDGES:,} trips, and this graph has "
            f"{len(graph):,} and {graph.size():,}; save it as GraphML or DOT instead"
        )
    row = dict(graph.nodes(data="crossings"))
    if sum(abs(row[one] - row[other]) for one, other in graph.edges()) > MOST_ROWS_SPANNED:
        raise TooLargeError(
            f"the lines of a picture may span {MOST_ROWS_SPANNED:,} rows in all, and too many of "
            "this graph's lead far back; save it as GraphML or DOT instead"
        )


def _fitted(graph: nx.Graph[Any], blank: bool) -> _Sheet:
    """The roomiest layout that fits the page, or else rows that are folded to suit it."""
    for wrap in (170, 80):
        sheet = _Sheet(graph, wrap, blank)
        if sheet.width <= PAGE_WIDTH:
            return sheet
    sheets = (_Sheet(graph, 80, blank, room) for room in (700, 1000, 1300))
    return min(sheets, key=lambda sheet: max(sheet.width, sheet.height / PAGE_SHAPE))


class _Sheet:
    """One way to lay a graph out. A row that is wider than ``room`` is folded into several."""

    def __init__(self, graph: nx.Graph[Any], wrap: float, blank: bool, room: float = 0) -> None:
        self.graph, self.blank = graph, blank
        self.cards = cards(graph, wrap, blank=blank)
        self.links = links_of(graph, blank=blank)
        self.names_all = len(self.links) <= MOST_LABELLED
        # States stand far enough apart for the labels of their links to fit side by side.
        labels = [words for link in self.links.values() for words in link.labels if self.names_all]
        for_labels = 1.8 * max(map(text_width, labels), default=0)
        rows: dict[int, list[Node]] = {}
        for node, facts in graph.nodes(data=True):
            rows.setdefault(facts["crossings"], []).append(node)
        layers, widths = [], dict[Node, float]()
        for _, row in sorted(rows.items()):
            least = min(for_labels, ROOMY_ROW / len(row))
            widths |= {n: max(self.cards[n].width + (8 if room else 22), least) for n in row}
            folds = min(len(row), math.ceil(sum(widths[n] for n in row) / room)) if room else 1
            layers += [row[at::folds] for at in range(folds)]
        self.routes = add_waypoints(layers, self.links)
        middles, width = spread(layers, self.routes.values(), widths)

        self.boxes: dict[Node, Box] = {}  # those of waypoints have no width
        leaving, y = Counter(route[0] for route in self.routes.values()), 2.0
        for layer in layers:
            tallest = max(self.cards[node].height for node in layer if node in self.cards)
            for node in layer:
                card = self.cards.get(node, Drawing(0, tallest, ""))
                left = MARGIN + middles[node] - card.width / 2
                self.boxes[node] = Box(left, y, card.width, card.height)
            lines = sum(leaving[node] for node in layer)
            y += tallest + min(32 + (8 * lines if self.names_all else lines / 3), 170)
        self.width, self.height = width + 2 * MARGIN, y

    def drawing(self) -> Drawing:
        """Best plans are labelled first and lie on top. Loops come next, having the least room."""
        lines, labels, links, directed = [], [], self.links, self.graph.is_directed()
        taken = [self.boxes[node] for node in self.cards]
        for pair in sorted(links, key=lambda p: (-links[p].best, -links[p].safe, p[0] != p[1])):
            link, boxes = links[pair], [self.boxes[node] for node in self.routes[pair]]
            is_upward = self.routes[pair][0] != pair[0]
            curves = course(boxes[::-1] if is_upward else boxes, keep_right=directed)
            lines.append(line(link, curves, arrow=directed))
            if not self.blank and (link.best or self.names_all):
                labels.append(label(link, curves, taken))
        self.names_all = self.names_all and all(labels)
        states = [placed(*self.boxes[node][:2], card.shapes) for node, card in self.cards.items()]
        rows = {self.boxes[n].y: facts["crossings"] for n, facts in self.graph.nodes.items()}
        numbers = [text((0, y + 12), str(rows[y]), 12, GREY, left=True) for y in sorted(rows)]
        return Drawing(self.width, self.height, "".join([*lines[::-1], *states, *labels, *numbers]))


def _legend(sheet: _Sheet) -> Iterator[str]:
    graph, steps = sheet.graph, "moves"
    if "places" in graph.graph:
        steps = "crossings"
        yield f"A box is a state, with a part for each place: {graph.graph['places']}."
        yield "Blue is where a boat lies."
    if any(link.best for link in sheet.links.values()):
        yield "Orange marks the best plans."
    if not all(facts.get("safe", True) for facts in graph.nodes.values()):
        yield "Grey states are unsafe."
    yield f"The numbers at the left count the fewest {steps} from the start."
    if not sheet.blank and not sheet.names_all:
        yield "Where there is no room, a line is not named."

"""A state graph as a picture. A row holds the states at one number of crossings from the start."""

from __future__ import annotations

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

from .cards import Style, cards, key_words, short_forms
from .layers import Node, lay_out
from .links import Labels, course, line_shapes, links_of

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
    body = sheet.drawing()
    title, notes = str(graph.name or "States"), []
    if blank:
        notes = graph.graph.get("rules", "").splitlines()
        notes.append("Fill in the states and the trips between them. Is there a way to the goal?")
    elif not graph.graph.get("solvable", True):
        title += ": unsolvable"
        late = any(facts["goal"] for facts in graph.nodes.values())
        notes = ["No plan meets the deadline." if late else "No state within reach is a goal."]
    return headed(body, title, [*notes, " ".join(_legend(sheet))])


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
    """In whole words if they fit the page. Otherwise short forms, in rows folded to suit it."""
    for wrap in (170, 80):
        sheet = _Sheet(graph, Style(wrap), blank)
        if sheet.width <= PAGE_WIDTH:
            return sheet
    codes = short_forms(graph) or None
    styles = Style(48, codes), Style(110, codes)
    sheets = (_Sheet(graph, style, blank, room) for style in styles for room in (700, 1000, 1300))
    return min(sheets, key=lambda sheet: max(sheet.width, sheet.height / PAGE_SHAPE))


class _Sheet:
    """One way to lay a graph out."""

    def __init__(self, graph: nx.Graph[Any], style: Style, blank: bool, room: float = 0) -> None:
        self.graph, self.style, self.blank = graph, style, blank
        self.links = links = links_of(graph, style, blank=blank)
        self.names_all = len(links) <= MOST_LABELLED
        self.unlabelled = 0
        self._cards = cards(graph, style, blank=blank)
        rows: dict[int, list[Node]] = {}
        for node, facts in graph.nodes(data=True):
            rows.setdefault(facts["crossings"], []).append(node)
        widths: dict[Node, float] = {}
        # States stand far enough apart for the labels of their links to fit side by side.
        labels = [move.label for link in links.values() for move in link.moves if self.names_all]
        for_labels = 1.8 * max(map(text_width, labels), default=0)
        for row in rows.values():
            least = min(for_labels, ROOMY_ROW / len(row))
            widths |= {n: max(self._cards[n].width + (8 if room else 22), least) for n in row}
        self._layout = lay_out([rows[at] for at in sorted(rows)], list(links), widths, room)
        self._boxes = self._place()
        self.width = self._layout.width + 2 * MARGIN
        self.height = max(box.y + box.height for box in self._boxes.values()) + 30

    def _place(self) -> dict[Node, Box]:
        """A box for every state, and one of no width for every waypoint."""
        layout, boxes, y = self._layout, {}, 2.0
        leaving = Counter(layout.layer_of[route[0]] for route in layout.routes.values())
        for at, layer in enumerate(layout.layers):
            tallest = max(self._cards[node].height for node in layer if node in self._cards)
            for node in layer:
                width, height, _ = self._cards.get(node, Drawing(0, tallest, ""))
                boxes[node] = Box(MARGIN + layout.middles[node] - width / 2, y, width, height)
            for_labels = 8 * leaving[at] if self.names_all else leaving[at] / 3
            y += tallest + min(32 + for_labels, 170)
        return boxes

    def drawing(self) -> Drawing:
        states = [placed(*self._boxes[node][:2], card.shapes) for node, card in self._cards.items()]
        lines, labels = self._links()
        rows = {self._boxes[n].y: facts["crossings"] for n, facts in self.graph.nodes.items()}
        numbers = [text((0, y + 12), str(rows[y]), 12, GREY, left=True) for y in sorted(rows)]
        return Drawing(self.width, self.height, "".join([*lines, *states, *labels, *numbers]))

    def _links(self) -> tuple[list[str], list[str]]:
        """Best plans are drawn last, to lie on top, and labelled first, to have the most room."""
        courses = []
        for pair, route in self._layout.routes.items():
            ends = route[0], route[-1]
            curves = course([self._boxes[node] for node in route], is_loop=ends[0] == ends[1])
            courses.append((self.links[pair], ends, curves))
        courses.sort(key=lambda each: (each[0].best, each[0].safe))
        lines = [shape for each in courses for shape in line_shapes(*each)]
        if self.blank:
            return lines, []
        labels = Labels([self._boxes[node] for node in self._cards])
        for link, ends, curves in reversed(courses):
            named = (link.best or self.names_all) and labels.add(link, ends, curves, brief=False)
            if not named:
                self.unlabelled += 1
                labels.add(link, ends, curves, brief=True)
        return lines, labels.shapes


def _legend(sheet: _Sheet) -> Iterator[str]:
    graph, codes = sheet.graph, sheet.style.codes
    steps = "moves"
    if "places" in graph.graph:
        steps, order = "crossings", ", from the top down" if codes else ""
        yield f"A box is a state, with a part for each place{order}: {graph.graph['places']}."
        yield "Blue is where a boat lies."
    if codes and not sheet.blank and (key := key_words(codes)):
        yield f"Short forms: {key}."
    if any(link.best for link in sheet.links.values()):
        yield "Orange marks the best plans."
    if not all(facts.get("safe", True) for facts in graph.nodes.values()):
        yield "Grey states are unsafe."
    yield f"The numbers at the left count the fewest {steps} from the start."
    if sheet.unlabelled:
        yield "Where there is no room, a line is not named."

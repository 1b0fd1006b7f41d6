"""A state graph as a picture. A row holds the states at one number of crossings from the start."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from river_solver.errors import PuzzleError, TooLargeError
from river_solver.search.graph import state_graph
from river_solver.search.limits import DEFAULT_LIMITS, Limits
from solver_common.views.drawing import GREY, Box, Drawing, Shape, Text, headed, placed, text_width
from solver_common.views.saving import check_extra, picture_bytes

from .cards import Style, cards, key_words, one_line, short_forms
from .layers import Layout, Node, lay_out
from .links import Labels, course, line_shapes, links_of

if TYPE_CHECKING:
    import networkx as nx

    from river_solver.model.puzzle import Puzzle
    from river_solver.search.custom import StateSpace

    Drawable = nx.Graph[Any] | Puzzle | StateSpace

MOST_NODES, MOST_EDGES = 400, 3000  # beyond that nobody could read a picture
MOST_ROWS_SPANNED = 10_000  # the time to lay a picture out grows with this
MOST_LABELLED = 70
"""With more links than this, only best plans name their trips."""
PAGE_WIDTH, PAGE_SHAPE = 1300, 1.41
"""A picture of this width can still be read on a sheet of A4, which is so much taller."""
ROOMY_ROW, MARGIN = 900, 44


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawn state graph. It shows itself in a notebook."""

    width: float
    height: float
    shapes: tuple[Shape, ...]

    def __repr__(self) -> str:
        return f"<Picture {self.width:.0f} x {self.height:.0f}>"

    def to_svg(self) -> str:
        return self._bytes("svg").decode()

    _repr_svg_ = to_svg

    def to_png(self) -> bytes:
        check_extra("png", PuzzleError)
        return self._bytes("png")

    def _bytes(self, form: str) -> bytes:
        return picture_bytes(Drawing(self.width, self.height, self.shapes), form)


def draw(graph: Drawable, *, blank: bool = False, limits: Limits = DEFAULT_LIMITS) -> Picture:
    """Lay out a graph from ``state_graph``, or a puzzle's or a space's, with best plans marked.

    With ``blank`` it is a worksheet: the states and trips have no words, and no plan is marked.
    """
    graph = as_graph(graph, limits)
    _check_size(graph)
    sheet = _fitted(graph, blank)
    body = sheet.drawing()
    title = one_line(graph.name or "States")
    if not blank and not graph.graph.get("solvable", True):
        title += ": unsolvable"
    return Picture(*headed(body, title, [*_verdict(graph, blank), " ".join(_legend(sheet))]))


def as_graph(graph: Drawable, limits: Limits) -> nx.Graph[Any]:
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        return state_graph(graph, limits=limits)
    if not all({"crossings", "goal", "best"} <= facts.keys() for facts in graph.nodes.values()):
        raise PuzzleError("expected a graph from state_graph, whose nodes have their attributes")
    return graph


def _check_size(graph: nx.Graph[Any]) -> None:
    if len(graph) > MOST_NODES or graph.size() > MOST_EDGES:
        raise TooLargeError(
            f"a picture holds {MOST_NODES} states and {MOST_EDGES:,} trips, and this graph has "
            f"{len(graph):,} and {graph.size():,}; save it as GraphML or DOT instead"
        )
    if not graph:
        raise PuzzleError("the graph has no states to draw")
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

    def __init__(
        self,
        graph: nx.Graph[Any],
        style: Style,
        blank: bool,
        room: float | None = None,
    ) -> None:
        self.graph, self.style, self.blank = graph, style, blank
        self.links = links = links_of(graph, style, blank=blank)
        self.names_all = len(links) <= MOST_LABELLED
        self.unlabelled = 0
        self._cards = cards(graph, style, blank=blank)
        rows: dict[int, list[Node]] = {}
        for node, facts in graph.nodes(data=True):
            rows.setdefault(facts["crossings"], []).append(node)
        widths: dict[Node, float] = {}
        for row in rows.values():
            least = min(self._room_for_labels(), ROOMY_ROW / len(row))
            widths |= {n: max(self._cards[n].width + (8 if room else 22), least) for n in row}
        self._layout: Layout = lay_out([rows[at] for at in sorted(rows)], list(links), widths, room)
        self._boxes = self._place()
        self.width = self._layout.width + 2 * MARGIN
        self.height = max(box.y + box.height for box in self._boxes.values()) + 30

    def _room_for_labels(self) -> float:
        """How far apart states should stand, for the labels of their links to fit side by side."""
        if not self.names_all:
            return 0
        labels = (move.label for link in self.links.values() for move in link.moves)
        return 1.8 * max(map(text_width, labels), default=0)

    def _place(self) -> dict[Node, Box]:
        """A box for every state, and one of no width for every waypoint."""
        layout, boxes, y = self._layout, {}, 2.0
        leaving = Counter(layout.layer_of[route[0]] for route in layout.routes.values())
        for at, layer in enumerate(layout.layers):
            tallest = max(self._cards[node].height for node in layer if node in self._cards)
            for node in layer:
                width, height, _ = self._cards.get(node, Drawing(0, tallest, ()))
                boxes[node] = Box(MARGIN + layout.middles[node] - width / 2, y, width, height)
            for_labels = 8 * leaving[at] if self.names_all else leaving[at] / 3
            y += tallest + min(32 + for_labels, 170)
        return boxes

    def drawing(self) -> Drawing:
        states: list[Shape] = []
        for node, card in self._cards.items():
            states += placed(self._boxes[node].x, self._boxes[node].y, card.shapes)
        lines, labels = self._links()
        return Drawing(self.width, self.height, (*lines, *states, *labels, *self._row_numbers()))

    def _links(self) -> tuple[list[Shape], list[Shape]]:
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

    def _row_numbers(self) -> Iterator[Shape]:
        numbered = set()
        for node in sorted(self._cards, key=self._layout.layer_of.__getitem__):
            box, facts = self._boxes[node], self.graph.nodes[node]
            if box.y not in numbered:
                numbered.add(box.y)
                yield Text(0, box.y + 12, str(facts["crossings"]), 12, GREY, anchor="start")


def _verdict(graph: nx.Graph[Any], blank: bool) -> Iterator[str]:
    if blank:
        yield "Fill in the states and the trips between them. Is there a way to the goal?"
    elif not graph.graph.get("solvable", True):
        late = any(facts["goal"] for facts in graph.nodes.values())
        yield "No plan meets the deadline." if late else "No state within reach is a goal."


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

"""State graphs and plans as pictures and files."""

import re
from contextlib import suppress
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from mixed_puzzles import mixed_puzzles

from river_solver import (
    Boat,
    Limits,
    Puzzle,
    PuzzleError,
    StateSpace,
    TooLargeError,
    draw,
    load,
    save_graph,
    save_solution,
    solve,
    state_graph,
)
from river_solver.puzzles.files import from_data
from river_solver.views.cards import Style, abridged, short_forms
from solver_common.views.drawing import ACCENT, Box, Outline, Text


def moves(n):
    if n < 4:
        yield "add one", n + 1
        yield "double", 2 * n, 1.5
    if n == 3:
        yield "wait\x00", 3
        yield "reset", 1


SPACE = StateSpace(1, moves, lambda n: n == 4)


def words(picture):
    return [shape.text for shape in picture.shapes if isinstance(shape, Text)]


def frames(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Box) and shape.fill == "none"]


def arrowheads(picture):
    return [
        shape for shape in picture.shapes if isinstance(shape, Outline) and shape.fill != "none"
    ]


def assert_tidy(picture, states):
    """Every state has a box of its own, inside the picture."""
    boxes = frames(picture)
    assert len(boxes) == states
    for x, y, width, height, *_ in boxes:
        assert 0 < x < x + width < picture.width and 0 < y < y + height < picture.height
    for one, other in combinations(sorted(boxes), 2):
        assert one.y != other.y or one.x + one.width < other.x


def test_every_trip_shows_its_time():
    graph = state_graph(load("torch"))
    trips = [f"{facts['load']} (time {facts['weight']})" for facts in graph.edges.values()]
    assert sorted(text for text in words(draw(graph)) if "(time" in text) == sorted(trips)


@pytest.mark.parametrize(
    ("puzzle", "why"),
    [
        (load("couples", couples=4), "No state within reach is a goal."),
        (load("torch", deadline=16), "No plan meets the deadline."),
    ],
)
def test_an_unsolvable_puzzle_says_so(puzzle, why):
    picture = draw(puzzle)
    assert words(picture)[:2] == [f"{puzzle.name}: unsolvable", why]
    assert ACCENT not in picture.to_svg()


def test_unsafe_states_are_added_in_grey():
    safe, all_states = draw(load()), draw(state_graph(load(), unsafe=True))
    assert (len(frames(safe)), len(frames(all_states))) == (10, 16)
    assert "wolf, hen" in words(all_states) and "wolf, hen" not in words(safe)
    assert "dasharray" in all_states.to_svg() and "dasharray" not in safe.to_svg()


def test_a_worksheet_gives_nothing_away():
    sheet = draw(load("missionaries"), blank=True)
    assert not re.search(f"cannibal|{ACCENT}", sheet.to_svg())
    assert len({box.width for box in frames(sheet)}) == 1
    assert "unsolvable" not in draw(load("couples", couples=4), blank=True).to_svg()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "island"), [("missionaries", "direct"), ("couples", "via")])
def test_an_island_fits_a_page(name, island):
    graph = state_graph(load(name, island=island))
    picture = draw(graph)
    assert picture.width < 1600 and picture.height < 2200
    assert_tidy(picture, len(graph))


def test_names_numbered_in_a_row_are_written_as_a_run():
    load = "H1, H2, H3, H5, W1..W4, W5, 2, 3, Ann"
    assert abridged(load, Style(80, {"Ann": "Ann"})) == "H1\u20133, H5, W1\u20135, 2, 3, Ann"


def test_short_forms_tell_names_apart():
    names = ["mother", "monkey", "moth", "Ann", "2 wolves", "1 wolf", "800", "8000"]
    graph = nx.Graph()
    graph.add_node(0, banks=", ".join(names) + " | -")
    assert list(short_forms(graph).values()) == [
        *("mothe", "mon", "moth", "Ann", "w", "w", "800", "8000")
    ]


def test_a_space_is_drawn_with_arrows_loops_and_parallel_moves():
    picture = draw(SPACE)
    assert picture == draw(state_graph(SPACE))
    labels = [text for text in words(picture) if "cost" in text]
    assert len(labels) == state_graph(SPACE).size() == 8
    assert len(arrowheads(picture)) == 7 and not arrowheads(draw(load()))
    assert "wait  (cost 1)" in ElementTree.fromstring(picture.to_svg()).itertext()


def test_a_space_is_exported(tmp_path):
    save_graph(SPACE, tmp_path / "g.dot")
    save_graph(SPACE, tmp_path / "g.graphml")
    assert (tmp_path / "g.dot").read_text().count(" -> ") == 8
    graph = nx.read_graphml(tmp_path / "g.graphml")
    assert graph.is_directed() and graph.size() == 8
    assert graph.nodes[graph.graph["start"]]["label"] == "1"
    tags = ElementTree.parse(tmp_path / "g.graphml").iter()
    ids = [tag.get("id") for tag in tags if tag.get("id")]
    assert len(set(ids)) == len(ids) and all(re.fullmatch(r"\w+", each) for each in ids)


def test_what_cannot_be_drawn_is_refused(tmp_path):
    with pytest.raises(PuzzleError, match="from state_graph"):
        draw(nx.path_graph(3))
    with pytest.raises(TooLargeError):
        draw(StateSpace(0, lambda n: [("on", n + 1)], lambda n: False), limits=Limits(states=50))
    with pytest.raises(TooLargeError, match="far back"):
        draw(StateSpace(0, lambda n: [("on", n + 1), ("reset", 0)], lambda n: n == 200))
    with pytest.raises(PuzzleError, match="save_graph draws a StateSpace"):
        save_solution(solve(SPACE), tmp_path / "s.svg")


def test_a_caption_says_why_a_passenger_comes(tmp_path):
    save_solution(solve(load()).plan, tmp_path / "s.html")
    page = (tmp_path / "s.html").read_text("utf-8")
    assert page.count("Without the hen it would break the rule that") == 2


def test_a_crowd_is_counted_by_kind(tmp_path):
    save_solution(solve(load("couples", couples=20, capacity=4)), tmp_path / "s.svg")
    assert {"20 husbands", "20 wives"} <= set(
        ElementTree.parse(tmp_path / "s.svg").getroot().itertext()
    )


def test_named_boats_are_labelled():
    puzzle = Puzzle(["Ann"], boats={"skiff": Boat(1), "canoe": Boat(1, count=2, start="right")})
    assert {"(skiff)", "(2 canoes)", "skiff: Ann"} <= set(words(draw(puzzle)))


@pytest.mark.slow
@settings(max_examples=25)
@given(mixed_puzzles())
def test_any_puzzle_can_be_drawn_and_replayed(data):
    puzzle, limits = from_data(data), Limits(states=150)
    with suppress(TooLargeError):
        graph = state_graph(puzzle, unsafe=True, limits=limits)
        assert_tidy(draw(graph), len(graph))
        if plan := solve(puzzle).plan:
            assert plan._repr_html_().count("&lt;figure") == len(plan) + 2

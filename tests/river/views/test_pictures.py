"""State graphs and plans as pictures and files."""

import re
from html import unescape
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, reject, settings
from mixed_puzzles import mixed_puzzles

import dozen_solver
import river_solver
from river_solver import (
    Boat,
    Limits,
    NeverAlone,
    Puzzle,
    PuzzleError,
    StateSpace,
    TooLargeError,
    Traveller,
    draw,
    load,
    save_graph,
    save_solution,
    solve,
    state_graph,
)
from river_solver.puzzles.files import from_data
from solver_common.views.drawing import ACCENT, Box


def moves(n):
    if n < 4:
        yield "add one", n + 1
        yield "double", 2 * n, 1.5
    if n == 3:
        yield "wait\x00", 3
        yield "reset", 1


SPACE = StateSpace(1, moves, lambda n: n == 4)


def shapes(picture, tag):
    """Each element of one kind, with how far its groups move it."""

    def below(element, x, y):
        if shift := re.fullmatch(r"translate\((.+),(.+)\)", element.get("transform", "")):
            x, y = x + float(shift[1]), y + float(shift[2])
        if element.tag.endswith(tag):
            yield element, x, y
        for child in element:
            yield from below(child, x, y)

    return below(ElementTree.fromstring(picture.to_svg()), 0, 0)


def words(picture):
    return [text.text for text, _, _ in shapes(picture, "text")]


def frames(picture):
    return [
        Box(x, y, float(box.get("width")), float(box.get("height")))
        for box, x, y in shapes(picture, "rect")
        if box.get("fill") == "none"
    ]


def arrowheads(picture):
    return [path for path, _, _ in shapes(picture, "path") if path.get("fill") != "none"]


def captions(solution, tmp_path):
    save_solution(solution, tmp_path / "s.html")
    found = re.findall(r"</strong> <span>(.*?)</span>", (tmp_path / "s.html").read_text("utf-8"))
    return list(map(unescape, found))


def assert_tidy(picture, states):
    """Every state has a box of its own, inside the picture."""
    boxes = frames(picture)
    assert len(boxes) == states
    for x, y, width, height in boxes:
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


@pytest.mark.parametrize(
    "puzzle", [load("couples"), load("couples", couples=4), load("oars"), load("torch", deadline=9)]
)
def test_a_worksheet_states_the_puzzle_and_gives_nothing_away(puzzle):
    sheet = draw(puzzle, blank=True)
    header, _, body = " ".join(words(sheet)).partition("crossings from the start.")
    assert " ".join(str(puzzle).split()) in header and "unsolvable" not in header
    assert re.fullmatch(r" start( \d+)+", body) and ACCENT not in sheet.to_svg()
    assert len({(box.width, box.height) for box in frames(sheet)}) == 2  # the start has a heading


@pytest.mark.slow
@pytest.mark.parametrize(("name", "island"), [("missionaries", "direct"), ("couples", "via")])
def test_an_island_fits_a_page(name, island):
    graph = state_graph(load(name, island=island))
    picture = draw(graph)
    assert picture.width < 1800 and picture.height < 3000
    assert_tidy(picture, len(graph))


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


def test_a_caption_gives_a_rule_with_its_scope(tmp_path):
    said = captions(solve(load("oars")), tmp_path)
    assert "(this holds in the boat, and nowhere else)" in said[1]


def test_a_caption_gives_the_place_in_a_cycle(tmp_path):
    said = captions(solve(load("daylight")), tmp_path)
    assert said[4].endswith("Next crossing: number 1 in a cycle of 4.")


@pytest.mark.parametrize(("name", "deadline", "late"), [("torch", 15, 5), ("farmer", 2, 3)])
def test_a_replay_says_where_the_deadline_passes(tmp_path, name, deadline, late):
    said = captions(solve(load(name, deadline=deadline)), tmp_path)
    passed = [f"the deadline of {deadline} passes on crossing {late}." in text for text in said]
    assert passed == [crossing >= late for crossing in range(len(said))]
    assert "Solved" not in "".join(said)
    assert captions(solve(load(name, deadline=17)), tmp_path)[-1] == "Solved!"


def test_a_start_that_breaks_a_rule_is_not_solved(tmp_path):
    puzzle = Puzzle([Traveller("Ann", goal="left")], Boat(1), [NeverAlone("Ann")])
    assert captions(solve(puzzle), tmp_path) == [""]


def test_a_png_has_the_picture_and_its_lettering(tmp_path):
    image = pytest.importorskip("matplotlib.image")
    save_graph(load(), tmp_path / "g.png")
    pixels = image.imread(tmp_path / "g.png")
    assert abs(pixels.shape[1] - 1.5 * draw(load()).width) < 2
    assert pixels[:30].min() == 1 and pixels[36:64, :130, :3].min() < 0.3  # a margin, and the title


@pytest.mark.parametrize("library", [dozen_solver, river_solver])
def test_only_a_solution_can_be_saved(tmp_path, library):
    board, error = dozen_solver.GOAL, getattr(library, "InputError", PuzzleError)
    for wrong in (board, dozen_solver.verify(board, ""), river_solver.verify(load(), "H"), None):
        with pytest.raises(error, match=r"expected (a|the) Solution"):
            library.save_solution(wrong, tmp_path / "s.html")
    assert not list(tmp_path.iterdir())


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
    try:
        graph = state_graph(puzzle, unsafe=True, limits=limits)
    except TooLargeError:
        reject()
    assert_tidy(draw(graph), len(graph))
    if plan := solve(puzzle).plan:
        assert plan._repr_html_().count("&lt;figure") == len(plan) + 2

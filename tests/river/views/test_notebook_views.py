from xml.etree import ElementTree

from river_solver import (
    Apart,
    Boat,
    Puzzle,
    draw,
    load,
    solve,
    state_graph,
)


def test_names_stay_text():
    name = '<img src="x">$\\'
    puzzle = Puzzle([name, "b", "c"], Boat(2), name=name)
    blocked = Puzzle([name, "b"], Boat(2), [Apart(name, "b")])
    for html in (solve(puzzle)._repr_html_(), solve(blocked)._repr_html_()):
        assert "<img" not in html and "&lt;img" in html
    picture = draw(state_graph(puzzle))
    assert name in "".join(ElementTree.fromstring(picture._repr_svg_()).itertext())


def test_a_long_plan_is_folded_in_a_notebook():
    html = solve(load("soldiers", soldiers=100)).plan._repr_html_()
    assert len(html.splitlines()) == 121 and "\n400 " in html

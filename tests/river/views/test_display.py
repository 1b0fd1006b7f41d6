"""Plans for the eye."""

import pytest

from river_solver import Boat, Puzzle, solve


@pytest.mark.parametrize(
    ("name", "columns"),
    [("wolf", 4), ("Zo\u00eb", 3), ("Zoq\u0308", 3), ("\u72fc", 2), ("\U0001f43a", 2)],
)
def test_columns_line_up_in_a_terminal(name, columns):
    start = str(solve(Puzzle([name], Boat(1), places=["somewhere", "far"])).plan).splitlines()[1]
    assert start.startswith(" " * (12 - columns) + f"{name} |")


def test_a_name_is_never_markup():
    html = solve(Puzzle(["<b>"], Boat(1)))._repr_html_().partition("<pre>")[2]
    assert "&lt;b&gt;" in html and "<b>" not in html

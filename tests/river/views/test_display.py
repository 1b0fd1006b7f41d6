"""Plans and tables for the eye."""

import pytest

from river_solver import Boat, Puzzle, solve
from river_solver.views.display import text_table


@pytest.mark.parametrize(
    ("name", "columns"),
    [("wolf", 4), ("Zo\u00eb", 3), ("Zoe\u0308", 3), ("\u72fc", 2), ("\U0001f43a", 2)],
)
def test_columns_line_up_in_a_terminal(name, columns):
    table = text_table([[name, "1"], ["ferryman", "2"]])
    assert table.splitlines() == [name + " " * (10 - columns) + "1", "ferryman  2"]


def test_a_name_is_never_markup():
    html = solve(Puzzle(["<b>"], Boat(1)))._repr_html_().partition("<table")[2]
    assert "&lt;b&gt;" in html and "<b>" not in html

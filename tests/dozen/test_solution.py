from support import DEAD

from dozen_solver import GOAL, solve


def test_solutions_display_in_a_notebook():
    solution = solve(GOAL.after("A+3 G*2"))
    assert solution._repr_html_().count("<table") == 3
    assert "rows F and G" in solve(DEAD)._repr_html_()

from support import DEAD

from dozen_solver import GOAL, solve


def test_solutions_display_in_a_notebook():
    solution = solve(GOAL.after("A+3 G*2"))
    assert "Move 2 of 2: " in solution._repr_html_()
    assert "rows F and G" in solve(DEAD)._repr_html_()

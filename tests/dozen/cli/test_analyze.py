from support import DEAD, run, run_json

from dozen_solver import EXAMPLE, GOAL, solve

SHALLOW = GOAL.after("A+3 B-2 G*2")


def test_analyze_gives_both_bounds():
    status, [found] = run_json("analyze", "--example", "--width", 16)
    assert (status, len(found["legal_moves"]), len(found["promising"])) == (0, 142, 5)
    assert found["upper_bound"] > found["lower_bound"] > solve(EXAMPLE, width=16).lower_bound
    assert "Unsolvable" in run("analyze", DEAD).stdout


def test_analyze_reviews_a_game():
    _, [found] = run_json("analyze", SHALLOW, "--moves", "G/2 C+1 A-3 B+2 C-1")
    assert [turn["lost"] for turn in found["review"]["turns"]] == [0, 2, 0, 0, 0]
    assert "(proved: the shortest" in run("analyze", SHALLOW, "--moves", "C+1").stdout


def test_analyze_writes_the_replay_of_a_game_with_its_notes(tmp_path):
    page = tmp_path / "game.html"
    assert run("analyze", SHALLOW, "-o", page).exit_code == 2
    assert run("analyze", SHALLOW, "--moves", "G/2 C+1", "-o", page).exit_code == 0
    assert "Ground lost: 2" in page.read_text("utf-8")
    assert "Move 2, C+1, lost 2" in page.read_text("utf-8")


def test_analyze_explains_the_game_or_else_its_own_solution():
    _, [found] = run_json("analyze", SHALLOW, "--moves", "G/2 C+1", "--explain")
    assert [group["moves"] for group in found["explanation"]] == [["G/2"], ["C+1"]]
    assert "every cell" in run("analyze", SHALLOW, "--explain").stdout

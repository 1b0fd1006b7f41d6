import pytest
from support import DEAD, LINE, run, run_json

from dozen_solver import EXAMPLE, GOAL, solve


@pytest.mark.parametrize(
    "flags",
    ["", "--steps", "--keys", "--json", "--steps --keys --explain", "--json --keys --explain"],
)
def test_verify_reads_solves_own_output(flags):
    output = run("solve", "--example", "--width", 8, *flags.split()).stdout
    status, [report] = run_json("verify", LINE, "-", input=output)
    assert (status, report["length"]) == (0, solve(EXAMPLE, width=8).length)


def test_verify_names_the_first_illegal_move():
    status, [report] = run_json("verify", "example", "F+2 F+2 A/7")
    assert (status, report["verdict"], report["step"], report["cell"]) == (1, "illegal", 2, "FE")
    assert "from 98 to 100" in run("verify", "example", "fa2", "fa2").stdout
    assert run_json("verify", "example", "F+2")[1][0]["verdict"] == "unfinished"
    assert run_json("verify", "example", "A+12")[1][0]["verdict"] == "unreadable"


def test_example_stands_for_the_board():
    moves = [str(move) for move in solve(EXAMPLE, width=8).moves]
    assert run("verify", "--example", *moves).exit_code == 0
    assert run("verify", "--example", "-", input=" ".join(moves)).exit_code == 0
    assert run_json("verify", "F+2", "--example") == run_json("verify", "example", "F+2")


@pytest.mark.parametrize(
    ("args", "missing"), [([], "BOARD"), (["--example"], "MOVES"), ([LINE], "MOVES")]
)
def test_a_missing_argument_is_named(args, missing):
    result = run("verify", *args)
    assert result.exit_code == 2 and f"Missing argument '{missing}" in result.stderr


def test_a_reply_is_shown_as_it_was_read():
    result = run("verify", "example", "Hello!\n<answer>Add 2 to row F.</answer>", "--show")
    assert result.exit_code == 1 and result.stdout.startswith("Read as: F+2\n")
    assert run_json("verify", "example", "row F + 2")[1][0]["moves"] == ["F+2"]


@pytest.mark.parametrize("flags", ["", "--json"])
def test_impossible_is_an_answer(flags):
    output = run("solve", DEAD, *flags.split()).stdout
    for board, expected in [(DEAD, (0, "unsolvable")), (LINE, (1, "wrongly_impossible"))]:
        status, [report] = run_json("verify", board, "-", input=output)
        assert (status, report["verdict"]) == expected


def test_a_list_of_solutions_is_no_answer_to_grade():
    board = GOAL.after("A+1 B+2")
    status, [report] = run_json("verify", board, "-", input=run("solve", board, "--all").stdout)
    assert (status, report["answered"], report["line"], report["column"]) == (2, True, 11, 1)

import pytest
from support import DEAD, LINE, plain_distance, run, run_json

from dozen_solver import EXAMPLE, Board, deal, solve


def test_generate_pipes_into_solve():
    text = run("generate", "--deal", "uniform", "--count", 3, "--seed", 9).stdout
    _, lines = run_json("solve", "-", "--width", 4, input=text)
    assert [Board(line["board"]) for line in lines] == deal(3, seed=9, kind="uniform")


@pytest.mark.parametrize("length", [0, 1, 6, 11])
def test_generate_optimal(length):
    _, lines = run_json("generate", "--optimal", length, "--count", 2)
    solutions = [solve(line["board"], width=500, method="ida") for line in lines]
    assert [(s.length, s.optimal) for s in solutions] == [(length, True)] * 2


def test_generate_gives_every_length_asked_for():
    _, lines = run_json("generate", "--optimal", 1, "--optimal", 2, "--optimal", 1, "--count", 2)
    lengths = [(line["length"], plain_distance(Board(line["board"]))) for line in lines]
    assert lengths == [(1, 1), (1, 1), (2, 2), (2, 2)]


def test_generate_solvable_drops_dead_boards(monkeypatch):
    monkeypatch.setattr(
        "dozen_solver.cli.dozen.generate.deal_stream", lambda **_: iter([DEAD, EXAMPLE])
    )
    assert run("generate", "--solvable").stdout == LINE + "\n"

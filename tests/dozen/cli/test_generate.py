import re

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


def test_the_lengths_of_a_range_take_turns():
    _, lines = run_json("generate", "--optimal", "1-2", "--count", 3)
    assert [plain_distance(Board(line["board"])) for line in lines] == [1, 2, 1]


def test_a_class_is_marked_from_the_sheet_by_its_printed_key(tmp_path):
    sheet, lines = tmp_path / "sheet.html", tmp_path / "boards.jsonl"
    lines.write_text(run("generate", "--optimal", "2-4", "--count", 4, "-o", sheet).stdout)
    puzzles, key = sheet.read_text("utf-8").split('id="key"')
    assert re.findall(r"solved in (\d) moves", puzzles) == ["2", "2", "3", "4"]
    assert puzzles.count("<svg") == 4 and not re.search("<li>[^<]", puzzles)
    answers = [" ".join(re.findall("<li>(.*?)</li>", ol)) for ol in re.findall("<ol>.*", key)]
    table = f"Name,1,2,3,4\nAda,{','.join(answers)}\nBen,{answers[1]},{answers[1]},,\n"
    for file in (sheet, lines):
        _, [report] = run_json("grade", file, "-", input=table)
        assert [pupil["shortest"] for pupil in report["pupils"]] == [1, 0.25]
    status, solutions = run_json("solve", sheet, "--width", 16)
    assert (status, [solution["length"] for solution in solutions]) == (0, [2, 2, 3, 4])


@pytest.mark.parametrize(
    "args", ["a.html", "a.pdf --optimal 2", "a.html --optimal 0", "a.html --optimal 2 --count 201"]
)
def test_a_sheet_that_cannot_be_made_is_refused(args, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("generate", "-o", *args.split())
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])


def test_generate_solvable_drops_dead_boards(monkeypatch):
    monkeypatch.setattr(
        "dozen_solver.cli.dozen.generate.deal_stream", lambda **_: iter([DEAD, EXAMPLE])
    )
    assert run("generate", "--solvable").stdout == LINE + "\n"

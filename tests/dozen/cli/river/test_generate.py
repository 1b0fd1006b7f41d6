import json

import pytest


def test_a_seed_gives_the_same_puzzles_on_any_machine(run):
    made = run("generate", "--count", 3, "--seed", 1, "--size", 5).stdout
    lines = list(map(json.loads, made.splitlines()))
    assert [(line["family"], line["answer"]["cost"]) for line in lines] == [
        ("couples", 7),
        ("couples", 5),
        ("weights", 13),
    ]


def test_every_size_asked_for_is_made_and_all_are_solvable(run):
    made = run("generate", "--count", 2, "--size", 4, "--size", "4-5", "--size", 4).stdout
    lines = list(map(json.loads, made.splitlines()))
    assert [line["id"] for line in lines] == ["p0-n4-1", "p0-n4-2", "p0-n4to5-1", "p0-n4to5-2"]
    assert [len(line["definition"]["travellers"]) for line in lines] == [4, 4, 4, 5]
    assert {line["answer"]["status"] for line in lines} == {"solved"}


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("--crossings 12", 1, "that is proved"),
        ("--crossings 25", 3, "does not prove"),
        ("--crossings 9-7", 2, "rising range"),
        ("-o sheet.pdf", 2, ".html"),
    ],
)
def test_a_request_that_is_not_met(run, monkeypatch, words, status, said):
    monkeypatch.setattr("river_solver.puzzles.climbing.WORK_A_TRAVELLER", 20_000)
    done = run("generate", "--size", 4, *words.split())
    assert (done.exit_code, done.stdout) == (status, "") and said in done.stderr


def test_a_sheet_is_a_file_of_puzzles(run, tmp_path):
    sheet = tmp_path / "sheet.html"
    made = run("generate", "--count", 2, "--size", 4, "-o", sheet).stdout
    solved = run("solve", sheet, "--json").stdout
    assert [json.loads(line)["puzzle"] for line in solved.splitlines()] == [
        json.loads(line)["id"] for line in made.splitlines()
    ]

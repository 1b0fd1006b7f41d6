"""The command `tasks`."""

import pytest
from support import run, run_json

import dozen_solver
import river_solver


def written(*args):
    return [line["metadata"] for line in run_json("tasks", *args)[1]]


def metadata(tasks):
    return [entry["metadata"] for entry in tasks]


@pytest.mark.slow
def test_tasks_writes_either_puzzle():
    assert written("--count", 2, "--seed", 7) == metadata(dozen_solver.Tasks(2, 7, split="test"))
    train = dozen_solver.Tasks(3, optimal=(2, 3), split="train")
    assert written("--count", 3, "--optimal", "2-3", "--split", "train") == metadata(train)
    river = ("--count", 2, "--size", "5-6", "--crossings", "5-11", "--unique", "--split", "train")
    train = river_solver.Tasks(2, size=(5, 6), crossings=(5, 11), unique=True, split="train")
    assert written(*river) == metadata(train)


@pytest.mark.slow
def test_tasks_says_when_it_repeats_a_puzzle():
    result = run("tasks", "--optimal", 1, "--count", 40, "--quiet")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 40)
    assert result.stderr.count("too few puzzles") == 1


@pytest.mark.parametrize(
    ("args", "difficulties"),
    [
        ("--optimal 3 --optimal 4 --optimal 3-5", ["optimal=3", "optimal=4"]),
        (
            "--deal scramble --deal classic --optimal 2",
            ["optimal=2", "deal=scramble", "deal=classic"],
        ),
        ("--size 4 --size 5", ["size=4", "size=5"]),
    ],
)
def test_each_difficulty_asked_for_is_written(args, difficulties):
    assert [facts["difficulty"] for facts in written("--count", 1, *args.split())] == difficulties


@pytest.mark.parametrize(
    "args",
    [
        "dozen --size 5",
        "--optimal 3 --size 5",
        "--size 4 --size 3",
        "--seed -1",
        "dozen --unique",
        "dozen --unsolvable 0",
        "--optimal 5-3",
        "river --optimal 3",
    ],
)
def test_tasks_refuses_bad_settings(args):
    result = run("tasks", *args.split())
    assert (result.exit_code, result.stdout) == (2, "") and result.stderr.startswith("Error")


def test_solve_reads_the_boards_of_tasks():
    lines = run("tasks", "--optimal", "2-3", "--count", 2).stdout
    _, solved = run_json("solve", "-", "--width", 8, input=lines)
    assert [each["length"] for each in solved] == [2, 3]

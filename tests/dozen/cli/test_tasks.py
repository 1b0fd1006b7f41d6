"""The command `tasks`."""

import pytest
from support import records, run, run_json

STORED = [task["metadata"] for task in records("tasks-v1.jsonl")]


def written(*args):
    return [line["metadata"] for line in run_json("tasks", *args)[1]]


def test_tasks_writes_either_puzzle():
    assert written("--count", 2, "--seed", 2**64 - 1) == STORED[:2]
    river = ("--count", 2, "--seed", 1, "--size", 5, "--unsolvable", 0.5)
    assert written(*river) == written("river", *river) == STORED[3:5]
    assert "repeats" in run("tasks", "--optimal", 1, "--count", 40).stderr


@pytest.mark.parametrize(
    ("args", "difficulties"),
    [
        ("--optimal 3 --optimal 4 --optimal 3", ["optimal=3", "optimal=4"]),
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
        "river --optimal 3",
    ],
)
def test_tasks_refuses_bad_settings(args):
    result = run("tasks", *args.split())
    assert (result.exit_code, result.stdout) == (2, "") and result.stderr.startswith("Error")

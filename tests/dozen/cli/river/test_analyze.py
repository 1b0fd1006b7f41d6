import json

from river_solver import analyze, load, sweep


def test_analyze(run):
    report = json.loads(run("analyze", "missionaries", "--json").stdout)
    assert (report["states"], report["dead_ends"], report["alcuin_number"]) == (16, 1, None)
    steps = {step: trip["load"] for trip in report["needed"] for step in trip["steps"]}
    assert sorted(steps) == [3, 4, 5, 6, 7, 8, 9] and steps[6] == "1 missionary, 1 cannibal"
    assert "Alcuin number: 1" in run("analyze").stdout
    assert {(n.load, n.times) for n in analyze(load("torch")).needed} == {
        ("1, 2", 2), ("5, 10", 1), ("1", 1), ("2", 1)
    }  # fmt: skip


def test_sweeps(run):
    table = run("analyze", "couples", "--sweep", "couples=3..4", "-p", "capacity=2,3").stdout
    assert [line.split() for line in table.splitlines()[1:3]] == [["3", "11", "5"], ["4", "-", "9"]]
    rows = json.loads(run("analyze", "couples", "--sweep", "scope", "--json").stdout)
    assert {row["scope"]: row["optimal_plans"] for row in rows}["banks,boat"] == "1650"
    result = run("analyze", "couples", "--sweep", "couples=1,3", "--max-states", 8)
    assert result.exit_code == 3 and "? past the limits" in result.stdout
    assert [row["cost"] for row in sweep("couples", {"capacity": [2, 3]}, couples=4)] == [None, 9]

import json
import signal

import pytest
from support import posix, spawn

from river_solver import load, verify
from river_solver.puzzles.catalog import CATALOG


def test_list_and_show(run, tmp_path):
    assert [entry["name"] for entry in json.loads(run("list", "--json").stdout)] == list(CATALOG)
    assert "couples=3" in run("list").stdout
    assert "The wolf must not be with the hen unless the farmer is there" in run("show").stdout
    (tmp_path / "mine.toml").write_text(run("show", "couples", "--toml").stdout)
    assert json.loads(run("solve", "mine.toml", "-p", "capacity=3", "--json").stdout)["cost"] == 5


def test_a_rule_that_cannot_be_broken_is_warned_of(run, tmp_path):
    text = run("show", "--toml").stdout.replace('unless = "farmer"', 'unless = "anyone"')
    (tmp_path / "mine.toml").write_text(text)
    result = run("solve", "mine.toml", "--json")
    assert json.loads(result.stdout)["crossings"] == 5
    assert "rule 2 can never be broken" in result.stderr and '"forbid"' in result.stderr


def test_solve(run):
    assert "3                     corn | farmer, wolf -> | hen" in run("solve").stdout
    result = run("solve", "missionaries", "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 0 and len(answer.pop("plan")) == 11
    assert answer.pop("puzzle") == "missionaries"
    assert answer == {"status": "solved", "crossings": 11, "cost": 11, "optimal_plans": "4"}
    assert run("verify", "missionaries", "-", input=result.stdout).exit_code == 0


def test_listing(run):
    lines = run("solve", "torch", "--within", 2).stdout.splitlines()[1:]
    assert [verify(load("torch"), line).cost for line in lines] == [17] * 2 + [19] * 6
    assert (
        len(json.loads(run("solve", "couples", "--all", "--limit", 5, "--json").stdout)["plans"])
        == 5
    )
    assert len(run("solve", "--within", 1000).stdout.splitlines()) == 1 + 2


def test_unsolvable_is_explained(run):
    result = run("solve", "couples", "-p", "couples=4", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["cost"], answer["optimal_plans"]) == (1, None, "0")
    why = answer["explanation"]
    assert (why["remaining"], why["smallest_boat"]["capacity"]) == (4, 3)
    assert why["rule"].startswith("A wife must not be with a husband")


@posix
@pytest.mark.slow
def test_ctrl_c_keeps_what_was_listed():
    args = "solve", "couples", "-p", "couples=10", "-p", "capacity=4", "--all", "--json"
    with spawn("river", "--quiet", *args) as child:
        head = child.stdout.readline() + child.stdout.readline()
        child.send_signal(signal.SIGINT)
        rest, errors = child.stdout.read(), child.stderr.read()
    assert (child.returncode, errors) == (130, "Interrupted.\n")
    assert json.loads(head + rest)["plans"][0]["crossings"] == 17

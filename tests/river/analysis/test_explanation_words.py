from dataclasses import replace
from pathlib import Path

import pytest

from river_solver import Apart, Forbid, NeverAlone, NotOutnumbered, analyze, load, solve

DATA = Path(__file__).parents[1] / "data"


def test_the_rule_blamed_is_one_without_which_there_is_a_plan():
    why = solve(load(DATA / "defects/wrong-rule.toml")).explanation
    assert why.rule == NeverAlone("pup") and why.rules == (why.rule,)
    puzzle = why.furthest.puzzle
    assert solve(replace(puzzle, rules=[r for r in puzzle.rules if r != why.rule])).crossings == 3


def test_a_rule_is_not_blamed_alone_if_the_deadline_must_go_too():
    why = solve(load("couples", couples=4, deadline=5)).explanation
    assert why.reason.startswith("this rule blocks the way, besides the deadline: a wife")


def test_where_no_one_rule_is_to_blame_a_smallest_set_is():
    why = solve(load("conflicts", edges="a-b,a-c,a-d,b-c,b-d,c-d")).explanation
    assert why.rule is None and len(why.rules) == 4  # one seat keeps only a path of three apart
    assert "4 rules must all go, and no fewer would do" in why.reason


def test_a_blamed_rule_keeps_its_scope():
    why = solve(load(DATA / "defects/explained.toml")).explanation
    assert "must not cross with the hen" in why.reason
    assert "must not cross with the hen" in why.to_dict()["rule"]


def test_an_explanation_says_who_is_who():
    text = " ".join(str(solve(load("couples", couples=4))).split())
    assert "The wives are W1, W2, W3 and W4" in text and "H1 and W1 are partners." in text


def test_memory_can_be_to_blame():
    why = solve(load(DATA / "v2/steady-barge-stuck.toml")).explanation
    assert why.reason.startswith("the limit on changes of load is to blame")


def test_no_dead_end_lies_beyond_a_goal():
    assert analyze(load(DATA / "defects/past-goal.toml")).dead_ends == ()
    assert len(analyze(load("missionaries")).dead_ends) == 1


@pytest.mark.parametrize(
    "rule",
    [
        Apart("wolf", "hen", unless="anyone"),
        Apart("wolf", "hen", unless=["farmer", "hen"]),
        Apart("wolf", "wolf"),
        NotOutnumbered("anyone", "wolf"),
        Forbid({"wolf": "2.."}),
        Forbid({"anyone": 0}),
        Forbid({"wolf": 1, "hen": 1, "anyone": 1}),
    ],
)
def test_a_rule_that_can_never_be_broken_gets_a_warning(rule):
    [warning] = replace(load("farmer"), rules=[rule]).warnings
    assert warning.startswith("rule 1 can never be broken") and load("family").warnings == ()


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("missionaries", {"cannibals": 4}, ["start already breaks a rule", "No larger boat"]),
        ("farmer", {"capacity": 1}, ["The boat is to blame", "capacity 2"]),
        ("torch", {"deadline": 16}, ["takes time 17", "capacity 3"]),
        ("weights", {"weights": "90,80,60,40", "limit": 99}, ["weight limit 100"]),
        ("conflicts", {"edges": "a-b,b-c,c-a"}, ["This rule blocks", "capacity 3"]),
    ],
)
def test_kinds_of_explanation(name, params, words):
    text = " ".join(str(solve(load(name, **params))).split())
    assert [word for word in words if word not in text] == []

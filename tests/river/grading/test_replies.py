"""Replies in the styles of language models and people, model-written and model-labelled."""

import json
from pathlib import Path

import pytest

from river_solver import Boat, Cost, Puzzle, Traveller, Trip, load, verify

FILES = sorted((Path(__file__).parents[1] / "data").glob("*replies.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text("utf-8"))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_reply_gets_its_verdict(case):
    result = verify(load(case["puzzle"], **case["params"]), case["plan"]).to_dict()
    expected = {key: case[key] for key in ("verdict", "step", "cost") if key in case}
    if case.get("may_decline") and result["verdict"] == "unreadable":
        expected = {"plan": None}
    assert {key: result[key] for key in expected} == expected, result["reason"]


def test_the_verdict_shows_the_plan_as_far_as_its_fault():
    verdict = verify(load("farmer"), "Take the wolf over. Come back. Take the hen over.")
    assert verdict.plan == (Trip("left", "right", ("farmer", "wolf")),)
    assert verdict.to_dict()["plan"] == [
        {"from": "left", "to": "right", "load": ["farmer", "wolf"]}
    ]


def test_a_declined_reply_names_the_line():
    reply = "<think>\nEasy.\n</think>\n1. Take the hen across.\n2. Take the goat back."
    assert str(verify(load("farmer"), reply)).endswith("wolf, hen, corn (line 5)")


FLEET = Puzzle(["Ann", "Bob", "Cy"], boats={"skiff": Boat(2), "canoe": Boat(1)})
TWINS = Puzzle(["Ann", "Bob"], boats={"red": Boat(1), "blue": Boat(1)})
TIRED = Puzzle([Traveller("Ann", rows=1), "Bob", "Cy"], Boat(2, rowers=["Ann", "Bob"]))
RING = Puzzle(["Ann"], Boat(1), places=["a", "mill", "b"], one_way=[["a", "mill"], ["mill", "b"]])
FREE = Puzzle(["Ann", "Bob"], Boat(2), objective="cost", costs=[Cost(1, each="Bob")], deadline=2)


@pytest.mark.parametrize(
    ("puzzle", "plan", "expected"),
    [
        (FLEET, "skiff: Ann, Bob ->\ncanoe: Cy ->", "optimal"),
        (FLEET, "1. Ann and Bob cross in the skiff.\n2. Cy takes the canoe across.", "optimal"),
        (FLEET, "Ann, Bob -> right (skiff)\nCy -> right", "optimal"),
        (FLEET, [{"boat": "Skiff", "load": ["Ann", "Bob"]}, {"load": ["Cy"]}], "optimal"),
        (FLEET, "| Boat | Who |\n|-|-|\n| skiff | Ann, Bob |\n| canoe | Cy |", "optimal"),
        (FLEET, "canoe: Ann, Bob ->", "illegal at step 1: the canoe holds 1"),
        (FLEET, "skiff: Ann ->\nskiff: Bob ->", "illegal at step 2: the skiff is at the right"),
        (FLEET, "Ann ->", "unreadable at step 1: the trip must name its boat"),
        (FLEET, "Ann, Bob, Cy ->", "illegal at step 1"),
        (FLEET, [{"boat": "raft", "load": ["Ann"]}], "unreadable at step 1"),
        (TWINS, "Ann ->\nBob ->", "optimal"),
        (TIRED, "Ann, Bob ->; <- Ann; Ann, Cy ->", "illegal at step 3"),
        (TIRED, "Ann and Bob cross. Ann returns.", "unfinished"),
        (TIRED, "Ann rows Bob across. Ann returns.", "illegal at step 2"),
        (TIRED, "Cy rows Bob across.", "illegal at step 1: Cy cannot row"),
        (RING, "Ann -> mill\nAnn -> b", "optimal"),
        (RING, "Ann -> mill\nAnn -> a", "illegal at step 2: the boat cannot go straight"),
        (FREE, "Ann, Bob ->", "optimal"),
        (FREE, "Ann ->; <- Ann; Ann, Bob ->", "valid: cost 1 in 3 crossings, where 1 will do"),
        (FREE, "Bob ->; <- Bob; Ann, Bob ->", "illegal at step 3: the deadline"),
    ],
)
def test_version_2_puzzles(puzzle, plan, expected):
    assert str(verify(puzzle, plan)).startswith(expected), verify(puzzle, plan)


def test_a_long_rule_is_no_trouble():
    assert verify(load("farmer"), "-" * 100_000 + "x").verdict == "unreadable"

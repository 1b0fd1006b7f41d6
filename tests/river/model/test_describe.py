"""Puzzles in words."""

import re

from brute_force import puzzles
from hypothesis import given, settings

from river_solver import Apart, Boat, Forbid, NotOutnumbered, Puzzle, Traveller, load, solve
from river_solver.model.describe import group_words, rule_clause
from river_solver.model.memory import memory_words
from river_solver.model.positions import start


@settings(max_examples=30)
@given(puzzles())
def test_the_description_gives_everyone_a_start_and_a_goal(puzzle):
    journeys = re.findall(
        r"([^.\n]+) starts? on the (\w+)[^.]*(?:\. They \w+)? end ([^.]+)\.", str(puzzle)
    )
    for traveller in puzzle.travellers:
        called = traveller.name
        if traveller.count > 1:
            called = f"{traveller.count} {traveller.name}s"
        [(start, goal)] = [ends for party, *ends in journeys if re.search(rf"\b{called}\b", party)]
        assert start == (traveller.start or "left")
        assert (traveller.goal or "right") in goal.split()


def test_a_crowd_is_counted_by_kind():
    few, many = load("couples", couples=2), load("couples", couples=9)
    assert group_words(few, start(few).banks["left"]) == "H1, H2, W1, W2"
    assert group_words(many, start(many).banks["left"]) == "9 husbands, 9 wives"


def test_a_name_with_its_own_article_gets_no_other():
    wolf, twin = "the big bad wolf", "the twin"
    puzzle = Puzzle(
        [wolf, "a pig", "my aunt", Traveller(twin, 2, kind="the child", weight=1)],
        Boat(2, rowers=[wolf, twin]),
        [Apart(wolf, ["a pig", twin], unless="my aunt"), NotOutnumbered(twin, wolf)],
        places=["the quay", "the rock"],
    )
    text = str(puzzle)
    assert "The big bad wolf must not be with a pig or a twin unless my aunt is there." in text
    assert not re.search(r"\b(the|an?|each|\d) (the|an?|my)\b", text, re.IGNORECASE)


def test_a_rule_is_said_with_its_scope():
    oars = load("oars")
    assert rule_clause(oars, oars.rules[1]) == (
        "a group without an oar is forbidden (this holds in the boat, and nowhere else)"
    )


def test_the_next_crossing_is_never_a_bare_place_in_a_cycle():
    def said(puzzle):
        return [next(memory_words(puzzle, p.memory)) for p in solve(puzzle).plan.positions()]

    assert said(load("daylight"))[4] == "next crossing: number 1 in a cycle of 4"
    once = Puzzle([Traveller("hen", 3)], Boat(2), [Forbid({"hen": 3}, scope="boat", on=1)])
    assert said(once) == ["next crossing: 1", *["next crossing: 2 or later"] * 3]

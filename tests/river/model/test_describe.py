"""Puzzles in words."""

import re

from brute_force import puzzles
from hypothesis import given, settings

from river_solver import load
from river_solver.model.describe import group_words
from river_solver.model.positions import start


@settings(max_examples=30)
@given(puzzles())
def test_the_description_gives_everyone_a_start_and_a_goal(puzzle):
    journeys = re.findall(r"([^.\n]+) starts? on the (\w+)[^.]* end ([^.]+)\.", str(puzzle))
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

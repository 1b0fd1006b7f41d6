"""Published and independently computed answers."""

import json
from collections import Counter
from dataclasses import replace
from math import factorial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from river_solver import (
    Apart,
    Boat,
    NotOutnumbered,
    Puzzle,
    Traveller,
    Trip,
    best_plans,
    load,
    solve,
)

DATA = Path(__file__).parents[1] / "data"


ANSWERS = [json.loads(line) for line in (DATA / "answers.jsonl").read_text().splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["puzzle"])
def test_known_answer(case):
    solution = solve(load(case["puzzle"], **case["params"]))
    assert solution.cost == case["cost"]
    if "optimal_plans" in case:
        assert solution.optimal_plans == case["optimal_plans"]
    elif case["cost"] is None:
        assert solution.optimal_plans == 0
    elif case["puzzle"] == "missionaries":
        assert solution.optimal_plans == count_missionary_plans(case["cost"], **case["params"])


V2_ANSWERS = [json.loads(line) for line in (DATA / "v2/answers.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", V2_ANSWERS, ids=lambda case: case["file"])
def test_known_answer_in_version_2(case):
    puzzle = load(DATA / "v2" / case["file"])
    answer, keys = solve(puzzle).to_dict(), ("status", "cost", "crossings", "optimal_plans")
    assert [answer[key] for key in keys] == [case[key] for key in keys]
    assert not puzzle.warnings


@pytest.mark.parametrize(
    ("name", "crossings", "plans"),
    [("barge", 13, 4), ("daylight", 11, 12), ("oars", 13, 4), ("pipers", 17, 1360)],
)
def test_the_catalog_in_version_2(name, crossings, plans):
    solution = solve(load(name))
    assert (solution.crossings, solution.optimal_plans) == (crossings, plans)


def test_a_banks_rule_judges_the_start_only_where_no_boat_lies():
    puzzle = load(DATA / "defects/banks-start.toml")
    assert (solve(puzzle).crossings, solve(puzzle).optimal_plans) == (7, 2)
    assert "at the start" not in str(puzzle)
    stranded = puzzle.with_boats(start="right")
    assert "start already breaks" in solve(stranded).explanation.reason
    assert "at the start where no boat lies" in str(stranded)


def test_a_trip_unpacks_as_it_does_with_one_boat():
    plan = solve(load(DATA / "v2/fetch-the-punts.toml")).plan
    origin, landing, riders = plan[0]
    assert (origin, landing, len(riders)) == ("left", "right", 2)
    assert plan[0] == Trip(origin, landing, riders, "punt") != Trip(origin, landing, riders)


def test_a_rule_may_tally_a_difference():
    class Outnumbered(NotOutnumbered):
        def tally(self, puzzle, party):
            victims, threats = super().tally(puzzle, party)
            return 10**30 * (victims - threats), victims

        def broken(self, sums):
            return sums[1] > 0 > sums[0]

    solution = solve(replace(load("missionaries"), rules=[Outnumbered("missionary", "cannibal")]))
    assert (solution.crossings, solution.optimal_plans) == (11, 4)


def test_a_household_too_large_to_merge_is_solved():
    dogs = [Traveller(f"dog{n}", kind="dog", partner="Ann", goal="left") for n in range(12)]
    rule = Apart("dog", "Bob", unless="partner")
    solution = solve(Puzzle(["Ann", "Bob", *dogs], Boat(2), [rule]))
    assert (solution.crossings, solution.optimal_plans) == (1, 1)


def count_missionary_plans(crossings, missionaries, cannibals, capacity):
    """The plans of exactly so many crossings, counted with none of the solver's code."""

    def is_safe(m, c):
        return min(m, c) >= 0 and (m == 0 or m >= c)

    seats = range(capacity + 1)
    loads = [(m, c) for m in seats for c in seats if 0 < m + c <= capacity and is_safe(m, c)]
    ways = Counter({(missionaries, cannibals): 1})  # by who is on the left bank
    for crossing in range(crossings):
        sign = 1 if crossing % 2 else -1
        before, ways = ways, Counter()
        for (m, c), number in before.items():
            for m_aboard, c_aboard in loads:
                left = m + sign * m_aboard, c + sign * c_aboard
                if is_safe(*left) and is_safe(missionaries - left[0], cannibals - left[1]):
                    ways[left] += number
    return ways[0, 0]


@pytest.mark.parametrize(
    ("name", "params", "cost"),
    [
        ("soldiers", {}, 100),
        ("axe", {}, 13),
        ("conflicts", {}, 7),
        ("actors", {"couples": 6, "capacity": 3}, None),
        ("couples", {"couples": 4, "island": "via"}, 26),
        ("missionaries", {"cannibals": 4}, None),
        ("missionaries", {"cannibals": 0}, 3),
        ("torch", {"times": "0.1,0.2,0.5,1"}, 1.7),
        ("torch", {"deadline": 16}, None),
        ("torch", {"deadline": 17}, 17),
        ("weights", {"weights": "0.1,0.2", "limit": 0.3}, 1),
    ],
)
def test_cost(name, params, cost):
    assert solve(load(name, **params)).cost == cost


def test_scope_changes_the_count():
    params = {"missionaries": 4, "cannibals": 2, "capacity": 3}
    assert solve(load("missionaries", **params)).optimal_plans == 22
    assert solve(load("missionaries", **params, scope="banks,arrival")).optimal_plans == 28


def test_fewest_trips_is_not_fastest():
    plans = list(best_plans(load("torch", times="1,1,4,4,4", capacity=3), within=1))
    assert (plans[0].cost, plans[0].crossings) == (8, 5)
    assert (9, 3) in {(plan.cost, plan.crossings) for plan in plans}


@settings(max_examples=40)
@given(st.lists(st.integers(1, 60), min_size=2, max_size=8))
def test_torch_matches_rote(times):
    # Rote (2002): the 2k slowest cross in pairs, and the fastest escorts the rest.
    t, n = sorted(times), len(times)
    costs = [
        (n - 2 - k) * t[0]
        + (2 * k + 1) * t[1]
        + sum(t[2:])
        - sum(t[n - 2 * i] for i in range(1, k + 1))
        for k in range(n // 2)
    ]
    assert solve(load("torch", times=times)).cost == min(costs)


def test_a_count_of_thousands_of_digits_can_be_written():
    n = 420
    solution = solve(load("torch", times=[1] * n))
    count = factorial(n) * factorial(n - 1) ** 2 // 2 ** (n - 1)  # OEIS A167484
    assert solution.optimal_plans == count
    huge = type(solution)(solution.puzzle, solution.plan, 10**5000)
    assert huge.to_dict()["optimal_plans"] == "1" + "0" * 5000
    assert "about 1.00e5000" in repr(huge)

"""Large puzzles: merged states, the search by layers, and the limits."""

import re
from collections import Counter
from itertools import islice

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from river_solver import (
    Apart,
    Boat,
    Limits,
    Puzzle,
    TooLargeError,
    Traveller,
    analyze,
    best_plans,
    load,
    solve,
    state_graph,
)
from river_solver.search.engine import Search
from river_solver.search.limits import Meter
from river_solver.search.merged import MergedSpace
from river_solver.search.wide import LayeredSearch


@pytest.mark.parametrize("couples", ["any", "within", "across"])
@pytest.mark.parametrize("unless", [(), "partner", "Bob"])
def test_untied_partners_play_as_tied_ones_do(monkeypatch, couples, unless):
    cast = ["Ann", Traveller("Bob", partner="cat"), Traveller("cat", kind="dog")]
    cast += [Traveller(name, kind="dog", partner="Ann") for name in ("Rex", "Tip")]
    rules = [
        Apart("dog", ["Ann", "Bob"], unless, couples, scope=scope) for scope in ("banks", "boat")
    ]

    def trips(rule):
        graph = state_graph(Puzzle(cast, Boat(3), [rule]), merge=False)
        banks = {n: tuple(frozenset(re.findall(r"\w+", b)) for b in n.split("|")) for n in graph}
        return {frozenset((banks[one], banks[other])) for one, other in graph.edges}

    tied = list(map(trips, rules))
    monkeypatch.setattr("river_solver.search.layout.MOST_SLOTS", 1)
    assert list(map(trips, rules)) == tied


def test_the_farmer_has_six_unsafe_states():
    graph = state_graph(load("farmer"), unsafe=True)
    assert Counter(safe for _, safe in graph.nodes(data="safe")) == {True: 10, False: 6}
    reason = graph.nodes["wolf, hen | farmer, corn (boat)"]["reason"]
    assert reason == "the wolf ate the hen on the left bank"


def test_a_hundred_couples_need_few_states():
    puzzle = load("couples", couples=100, capacity=4)
    assert solve(puzzle, limits=Limits(states=1500)).crossings == 197
    assert len({plan.trips for plan in islice(best_plans(puzzle), 3)}) == 3


def test_walkers_of_nearly_equal_pace_need_few_states():
    puzzle = load("torch", times=list(range(100, 110)))
    assert solve(puzzle, limits=Limits(states=1600)).cost == 1733


def test_a_plan_far_longer_than_the_limit_on_recursion_is_listed():
    [plan] = islice(best_plans(load("soldiers", soldiers=400)), 1)
    assert plan.crossings == 1600


def test_a_listing_that_disagrees_with_its_count_fails(monkeypatch):
    assert len(list(best_plans(load("farmer")))) == 2
    monkeypatch.setattr(Search, "count", lambda search: 3)
    with pytest.raises(AssertionError, match="2 best plans were listed, but 3"):
        list(best_plans(load("farmer")))


def test_items_with_the_same_enemies_are_merged():
    star = load("conflicts", edges=[("wolf", f"sheep{n}") for n in range(30)], capacity=3)
    assert solve(star, limits=Limits(states=500)).crossings == 59


@settings(max_examples=30)
@given(
    st.integers(1, 22),
    st.integers(1, 22),
    st.integers(1, 7),
    st.integers(-22, 1),
    st.sampled_from(["banks,boat,arrival", "banks", "boat", "arrival"]),
)
def test_search_by_layers_matches_the_engine(m, c, seats, margin, scope):
    params = {"missionaries": m, "cannibals": c, "capacity": seats, "margin": margin}
    space = MergedSpace(load("missionaries", **params, scope=scope), Meter(Limits()))
    assume(not space.is_doomed)
    wide, narrow = LayeredSearch(space, space.start), Search(space, space.start)
    assert (wide.least, wide.count()) == (narrow.least, narrow.count())
    assert all(wide.distance.get(state) == d for state, d in narrow.distance.items())


def test_search_by_layers_counts_past_64_bits():
    puzzle = load("missionaries", missionaries=100, cannibals=50, capacity=9)
    space = MergedSpace(puzzle, Meter(Limits()))
    assert LayeredSearch(space, space.start).count() == Search(space, space.start).count() > 2**64


def test_a_large_boat_is_searched_by_layers():
    puzzle = load("missionaries", missionaries=100, cannibals=50, capacity=50)
    assert solve(puzzle, limits=Limits(states=10_000)).crossings == 7


@pytest.mark.parametrize("limits", [Limits(states=5), Limits(loads=3)])
@pytest.mark.parametrize("work", [solve, state_graph, analyze])
def test_limits_say_what_to_change(work, limits):
    with pytest.raises(TooLargeError, match=r"raise --max-(states|loads)"):
        work(load("couples"), limits=limits)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle([Traveller(f"p{n}", weight=50 + n) for n in range(30)], Boat(weight_limit=200)),
        Puzzle([Traveller("p", 20)], boats={f"b{n}": Boat(2) for n in range(100)}),
        Puzzle([Traveller("p", 20)], boats={f"b{n}": Boat(2, count=100) for n in range(100)}),
    ],
)
def test_large_states_use_up_the_work_before_the_states(puzzle):
    with pytest.raises(TooLargeError, match="more trips than the limit of 10,000 states"):
        solve(puzzle, limits=Limits(states=10_000))


def test_the_searches_for_a_boat_share_the_limits():
    puzzle, limits = load("couples", couples=4), Limits(states=100)
    assert solve(puzzle.with_boats(capacity=3), limits=limits).crossings == 9
    assert solve(puzzle.with_boats(capacity=4), limits=limits).crossings == 5
    assert not solve(puzzle, limits=limits).explanation.smallest_boat_known

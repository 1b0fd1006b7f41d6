"""Published and independently computed answers."""

import json
import subprocess
from itertools import islice
from math import factorial
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from river_solver import (
    Limits,
    TooLargeError,
    alcuin_number,
    analyze,
    best_plans,
    load,
    solve,
    state_graph,
    verify,
)
from river_solver.analysis.boats import vertex_cover_number
from river_solver.search.astar import astar
from river_solver.search.space import Space
from river_solver.search.wide import search_by_layers

LINES = (Path(__file__).parent / "data/answers.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", [*map(json.loads, LINES)], ids=lambda case: case["puzzle"])
def test_known_answer(case):
    solution = solve(load(case["puzzle"], **case["params"]))
    assert solution.cost == case["cost"]
    assert solution.optimal_plans == case.get("optimal_plans", solution.optimal_plans)


def test_the_first_program():
    farmer = load("farmer")
    assert solve(farmer).crossings == 7 and len(list(best_plans(farmer))) == 2
    graph = state_graph(farmer)
    assert isinstance(graph, nx.Graph) and len(graph) == 10
    assert verify(farmer, "H F W H C F H").verdict == "optimal"
    assert solve(load("couples", couples=3)).optimal_plans == 486
    assert solve(load("couples", couples=6, capacity=3)).status == "unsolvable"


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


@pytest.mark.parametrize(
    ("order", "small", "graphs"), [(3, 3, 4), (4, 9, 11), (5, 30, 34), (6, 148, 156)]
)
def test_alcuin_counts(order, small, graphs):
    atlas = [graph for graph in nx.graph_atlas_g() if len(graph) == order]
    assert len(atlas) == graphs
    assert sum(alcuin_number(graph) == vertex_cover_number(graph) for graph in atlas) == small


def test_analyze_finds_the_alcuin_number_without_the_theorem():
    for graph in nx.graph_atlas_g()[1:53]:
        analysis = analyze(load("conflicts", edges=graph.edges, items=graph.nodes))
        assert analysis.alcuin_number == alcuin_number(graph)
        assert analysis.vertex_cover == vertex_cover_number(graph)


def test_a_hundred_couples_need_few_states():
    puzzle = load("couples", couples=100, capacity=4)
    assert solve(puzzle, limits=Limits(states=1500)).crossings == 197
    assert len({plan.trips for plan in islice(best_plans(puzzle), 3)}) == 3


def test_items_with_the_same_enemies_are_merged():
    star = load("conflicts", edges=[("wolf", f"sheep{n}") for n in range(30)], capacity=3)
    assert solve(star, limits=Limits(states=500)).crossings == 59


def test_a_count_of_thousands_of_digits_can_be_written():
    n = 420
    solution = solve(load("torch", times=[1] * n))
    count = factorial(n) * factorial(n - 1) ** 2 // 2 ** (n - 1)  # OEIS A167484
    assert solution.optimal_plans == count
    huge = type(solution)(solution.puzzle, solution.plan, 10**5000)
    assert huge.to_dict()["optimal_plans"] == "1" + "0" * 5000
    assert "about 1.00e5000" in repr(huge)


@settings(max_examples=30)
@given(
    st.integers(1, 22),
    st.integers(1, 22),
    st.integers(1, 7),
    st.integers(-22, 1),
    st.sampled_from(["banks,boat,arrival", "banks", "boat", "arrival"]),
)
def test_search_by_layers_matches_astar(m, c, seats, margin, scope):
    params = {"missionaries": m, "cannibals": c, "capacity": seats, "margin": margin}
    space = Space(load("missionaries", **params, scope=scope), Limits())
    wide, narrow = search_by_layers(space), astar(space, space.start, 0)
    assert (wide.cost, wide.plans) == (narrow.cost, narrow.plans)
    assert all(wide.distance.get(state) == d for state, d in narrow.distance.items())


def test_search_by_layers_counts_past_64_bits():
    space = Space(load("missionaries", missionaries=100, cannibals=50, capacity=9), Limits())
    assert search_by_layers(space).plans == astar(space, space.start, 0).plans > 2**64


def test_a_large_boat_is_searched_by_layers():
    puzzle = load("missionaries", missionaries=100, cannibals=50, capacity=50)
    assert solve(puzzle, limits=Limits(states=10_000)).crossings == 7


@pytest.mark.parametrize("limits", [Limits(states=5), Limits(loads=3)])
@pytest.mark.parametrize("work", [solve, state_graph, analyze])
def test_limits_say_what_to_change(work, limits):
    with pytest.raises(TooLargeError, match=r"raise --max-(states|loads)"):
        work(load("couples"), limits=limits)


def test_solving_imports_nothing_heavy(spawn):
    code = (
        "import sys, river_solver as r; r.solve(r.load());"
        "print({'numba', 'numpy', 'networkx', 'dozen_solver'} & sys.modules.keys())"
    )
    assert spawn(code=code, stdout=subprocess.PIPE).communicate()[0].strip() == b"set()"

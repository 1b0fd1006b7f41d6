"""State spaces of one's own. The notebook has three larger ones."""

from itertools import count

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from river_solver import (
    Limits,
    PuzzleError,
    StateSpace,
    TooLargeError,
    analyze,
    best_plans,
    solve,
    state_graph,
)


def doubling(n):
    if n < 10:
        yield "add one", n + 1
        yield "double", 2 * n


def test_two_moves_may_join_the_same_states():
    space = StateSpace(1, doubling, lambda n: n == 10)
    solution = solve(space)
    assert (solution.cost, solution.optimal_plans, solution.plan.states) == (4, 2, (1, 2, 4, 5, 10))
    assert {plan[0] for plan in best_plans(space)} == {"add one", "double"}
    graph, analysis = state_graph(space), analyze(space)
    assert isinstance(graph, nx.DiGraph) and graph.number_of_edges(1, 2) == 2
    assert (analysis.states, analysis.trips) == (len(graph), graph.size())
    assert sorted(analysis.dead_ends) == ["12", "14", "16", "18"]
    assert {need.load: need.steps for need in analysis.needed} == {
        "double": (2, 4),
        "add one": (3,),
    }
    assert "double (moves 2 and 4)" in str(analysis) and "4 moves" in str(solution)


NODES = st.integers(0, 5)


@settings(max_examples=60)
@given(st.lists(st.tuples(NODES, NODES, st.sampled_from([1, 2, 0.5])), min_size=8, max_size=20))
def test_plans_are_the_simple_paths_that_stop_at_the_first_goal(edges):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(6))
    graph.add_edges_from((u, v, key, {}) for key, (u, v, _) in enumerate(edges) if u < 4)
    paths = nx.all_simple_edge_paths(graph, 0, [4, 5])
    costs = sorted(sum(edges[key][2] for *_, key in path) for path in paths)

    def moves(state):
        return [(key, v, cost) for key, (u, v, cost) in enumerate(edges) if u == state]

    space = StateSpace(0, moves, lambda state: state >= 4)
    solution = solve(space)
    assert solution.cost == min(costs, default=None)
    assert solution.optimal_plans == costs.count(solution.cost)
    wanted = [cost for cost in costs if cost <= solution.cost + 1.5]
    assert [plan.cost for plan in best_plans(space, within=1.5)] == wanted


def test_costs_are_exact_and_may_be_nothing():
    edges = {"a": [(1, "b", 0.1), (2, "d", 0.3)], "b": [(3, "c", 0)], "c": [(4, "d", 0.2)]}
    solution = solve(StateSpace("a", edges.get, lambda state: state == "d"))
    assert (solution.cost, solution.optimal_plans) == (0.3, 2)
    edges["c"].append((5, "b", 0))
    with pytest.raises(PuzzleError, match="cost nothing lead round in a circle"):
        solve(StateSpace("a", edges.get, lambda state: state == "d"))


def test_a_start_that_is_a_goal_and_a_space_with_none():
    assert [len(plan) for plan in best_plans(StateSpace(1, doubling, bool))] == [0]
    stuck = solve(StateSpace(1, doubling, lambda n: n == 11))
    assert str(stuck) == "state space: unsolvable, proved."


def test_an_endless_space_is_explored_only_as_far_as_needed():
    assert solve(StateSpace(0, lambda n: [("on", n + 1)], lambda n: n == 50)).cost == 50


@pytest.mark.parametrize("work", [solve, best_plans, analyze, state_graph])
@pytest.mark.parametrize(
    "moves",
    [
        lambda n: [("on", n + 1)],
        lambda n: ((k, k) for k in count()),
        lambda n: ((k, 0) for k in count()),
    ],
)
def test_an_endless_space_stops_at_the_limits(work, moves):
    with pytest.raises(TooLargeError, match="may be endless"):
        work(StateSpace(0, moves, lambda n: False), limits=Limits(states=100))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        *(
            (("go", 1, cost), "the cost of 'go'")
            for cost in (-1, "2", None, True, 1e999, 0 * 1e999)
        ),
        (("go", [1]), r"next state \[1\] is not hashable"),
        (("go", None), "must not be None"),
        ("go", "a move must be"),
    ],
)
def test_a_bad_move_is_named(move, message):
    with pytest.raises(PuzzleError, match=rf"moves\(0\): .*{message}"):
        solve(StateSpace(0, lambda n: [move], lambda n: n == 1))


def test_a_bad_start_is_named():
    with pytest.raises(PuzzleError, match=r"the start .* is not hashable"):
        StateSpace([0], doubling, bool)

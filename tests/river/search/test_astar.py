"""What a course in search needs: positions as data, and A* with a heuristic."""

import math
import pickle
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from river_solver import PuzzleError, StateSpace, astar, load, solve, state_graph


def walks(cell):
    x, y = cell
    return zip("EWNS", [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)], strict=True)


PLANE = StateSpace((0, 0), walks, lambda cell: cell == (6, 0))


def test_a_heuristic_saves_expansions_in_an_endless_space():
    asked = []
    counted = replace(PLANE, moves=lambda cell: asked.append(cell) or walks(cell))
    guided = astar(replace(counted, heuristic=lambda cell: abs(cell[0] - 6) + abs(cell[1])))
    assert (guided.plan.labels, guided.expanded) == (("E",) * 6, 6)
    assert asked == list(guided.plan.states[:-1])
    assert astar(PLANE).plan.cost == 6 and astar(PLANE).expanded > 50


@given(st.lists(st.tuples(*[st.integers(0, 6)] * 2, st.integers(1, 9)), max_size=25), st.data())
def test_any_admissible_heuristic_finds_the_best_cost_and_none_misleads_solve(edges, data):
    goals = data.draw(st.sets(st.integers(0, 6), max_size=2))
    shares = data.draw(st.lists(st.sampled_from([0, 0.5, 1]), min_size=7, max_size=7))
    space = StateSpace(0, lambda n: [(e, *e[1:]) for e in edges if e[0] == n], goals.__contains__)
    left = dict(state_graph(space).nodes(data="to_goal", default=99))
    plan = astar(replace(space, heuristic=lambda n: left[n] * shares[n])).plan
    best = solve(replace(space, heuristic=lambda n: 1000 * n))
    assert (None if plan is None else plan.cost) == best.cost == solve(space).cost
    assert plan is None or plan.states[-1] in goals


def test_a_networkx_that_missed_the_growing_graph_would_not_pass_for_no_plan(monkeypatch):
    real = nx.astar_path
    monkeypatch.setattr(nx, "astar_path", lambda graph, *rest: real(graph.copy(), *rest))
    with pytest.raises(nx.NetworkXNoPath):
        astar(PLANE)


@pytest.mark.parametrize("value", [None, "3", -1, math.nan])
def test_a_bad_estimate_names_its_state(value):
    with pytest.raises(PuzzleError, match=r"heuristic\(\(1, 0\)\) must be 0 or more"):
        astar(replace(PLANE, heuristic=lambda cell: value))


def test_positions_guide_networkx_over_a_puzzles_graph():
    graph = pickle.loads(pickle.dumps(state_graph(load("missionaries"))))
    positions, start = dict(graph.nodes(data="position")), graph.graph["start"]
    assert positions[start]["banks"] == {"left": {"missionary": 3, "cannibal": 3}, "right": {}}
    [goal] = (node for node, is_goal in graph.nodes(data="goal") if is_goal)
    assert positions[goal]["boats"] == [(None, "right")]

    def trips(node, _):
        return sum(positions[node]["banks"]["left"].values()) / 2

    assert nx.astar_path_length(graph, start, goal, trips) == 11


def test_a_position_agrees_with_its_label():
    for _, facts in state_graph(load("couples", couples=3), unsafe=True).nodes(data=True):
        named = [set(bank.split(", ")) - {"-"} for bank in facts["banks"].split(" | ")]
        assert named == [set(bank) for bank in facts["position"]["banks"].values()]

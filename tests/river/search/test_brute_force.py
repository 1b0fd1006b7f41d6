"""The search against a brute force, on random small puzzles."""

import json
import tomllib
from dataclasses import replace
from itertools import combinations, islice
from itertools import count as count_up
from math import floor, inf
from unittest.mock import patch

import networkx as nx
import pytest
from brute_force import A_CROSSING, best_and_count, brute_force, conflict_puzzles, puzzles
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from mixed_puzzles import mixed_puzzles

from river_solver import (
    Boat,
    Limits,
    Puzzle,
    Traveller,
    analyze,
    best_plans,
    solve,
    state_graph,
    verify,
)
from river_solver.puzzles.files import from_data, to_data
from river_solver.search.limits import Meter
from river_solver.search.merged import MergedSpace, explore


@pytest.mark.slow
@settings(max_examples=80)
@given(st.one_of(puzzles(), puzzles(), puzzles(), conflict_puzzles()))
def test_cost_count_and_graph(puzzle):
    graph, start, goals = brute_force(puzzle)
    best, count = best_and_count(graph, start, goals)
    solution = solve(puzzle)
    assert (solution.cost, solution.optimal_plans) == (best, count)
    unmerged = state_graph(puzzle, merge=False)
    assert type(unmerged) is nx.Graph
    assert (len(unmerged), 2 * unmerged.size()) == (len(graph), graph.size())
    merged = state_graph(puzzle)
    assert merged.nodes[merged.graph["start"]].get("to_goal") == best
    if count <= 40:
        assert len({plan.trips for plan in best_plans(puzzle)}) == count


def searched(data, most_states=800):
    """The brute force's graph of a puzzle, which is passed over if that would take long."""
    found = brute_force(data, past_goals=False, most_states=most_states)
    assume(found)
    return found


def weight_of(plan):
    return plan.cost + (A_CROSSING * plan.crossings if plan.puzzle.objective == "cost" else 0)


def check_against_brute_force(data):
    puzzle, (graph, start, goals) = from_data(data), searched(data)
    best, count = best_and_count(graph, start, goals)
    if best is not None and floor(4 * best) / 4 > data.get("deadline", inf):
        best, count = None, 0
    with patch("river_solver.search.layout.MOST_SLOTS", 1):
        with_partners_untied = solve(puzzle)
    for solution in (with_partners_untied, solve(puzzle)):
        found = None if solution.plan is None else weight_of(solution.plan)
        assert (found, solution.optimal_plans) == (best, count)
    if count <= 40:
        plans = list(best_plans(puzzle))
        assert len({plan.trips for plan in plans}) == len(plans) == count
    if count:
        for printed in (str(solution), solution.plan.to_text(), json.dumps(solution.to_dict())):
            assert verify(puzzle, printed).verdict == "optimal"
    assert from_data(tomllib.loads(puzzle.to_toml())) == puzzle


@pytest.mark.slow
@settings(max_examples=100)
@given(mixed_puzzles())
def test_all_features_mixed(data):
    check_against_brute_force(data)


def check_graph_and_analysis(data):
    puzzle, (graph, _, _) = from_data(data), searched(data, 400)
    solution, analysis = solve(puzzle), analyze(puzzle)
    assert (analysis.solution.cost, analysis.solution.optimal_plans) == (
        solution.cost,
        solution.optimal_plans,
    )
    merged, unmerged = state_graph(puzzle), state_graph(puzzle, merge=False, unsafe=True)
    assert (analysis.states, analysis.trips) == (len(merged), merged.size())
    assert merged.graph["solvable"] == (solution.plan is not None)
    safe = unmerged.subgraph(node for node, is_safe in unmerged.nodes(data="safe") if is_safe)
    if safe.is_directed() and not puzzle.timetables and not puzzle.limited_rowers:
        # The brute force remembers those two in another way, so it has more states.
        assert (len(safe), safe.size()) == (len(graph), graph.size())
    if solution.plan is None and (rules := solution.explanation.rules):
        assert set(rules) <= set(puzzle.rules)
        assert smallest_set_to_drop(data) == len(rules)
    assert str(analysis).startswith(solution.headline)


def smallest_set_to_drop(data):
    """How many rules must go: for a plan in time if there can be one, or else for any plan."""
    rules = data["rules"]
    for deadline in (data.get("deadline", inf), inf):
        for size in range(1, len(rules) + 1):
            for kept in combinations(rules, len(rules) - size):
                best, _ = best_and_count(*searched(data | {"rules": list(kept)}))
                if best is not None and floor(4 * best) / 4 <= deadline:
                    return size
    return None


@pytest.mark.slow
@settings(max_examples=25)
@given(mixed_puzzles())
def test_graph_analysis_and_blame_with_all_features(data):
    check_graph_and_analysis(data)


def check_longer_plans(data, slack):
    puzzle = from_data(data)
    assume(not puzzle.timetables)  # the brute force's clock tells more states apart
    graph, start, goals = searched(data, 400)
    assume(goals)
    best = floor(4 * best_and_count(graph, start, goals)[0]) / 4
    most = min(best + slack, data.get("deadline", inf))
    to_goal = nx.multi_source_dijkstra_path_length(graph.reverse(), goals, weight="cost")
    tries = count_up()

    def weights(path, cost, weight):
        assume(next(tries) < 2000)
        if path[-1] in goals and cost <= most:
            yield weight
        for node, edge in graph[path[-1]].items():
            if node not in path and cost + edge["cost"] + to_goal.get(node, inf) <= most:
                yield from weights([*path, node], cost + edge["cost"], weight + edge["weight"])

    expected = sorted(weights([start], 0, 0))
    plans = list(best_plans(puzzle, within=slack))
    assert [weight_of(plan) for plan in plans] == expected
    assert len({plan.trips for plan in plans}) == len(plans)


@pytest.mark.slow
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.one_of(puzzles().map(to_data), mixed_puzzles()), st.integers(1, 3))
def test_longer_plans_repeat_no_state(data, slack):
    check_longer_plans(data, slack)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.one_of(puzzles(), mixed_puzzles().map(from_data)), st.booleans())
def test_the_bound_is_consistent(puzzle, one_way):
    if one_way:
        puzzle = replace(puzzle, travellers=[replace(t, goal=None) for t in puzzle.travellers])
    check_bound(MergedSpace(replace(puzzle, rules=()), Meter(Limits())))


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(st.integers(1, 12), min_size=3, max_size=5, unique=True),
    st.integers(1, 3),
    st.integers(2, 4),
    st.sampled_from(["left", "right"]),
)
def test_a_pattern_database_keeps_the_bound_consistent(times, count, seats, start):
    first, second, *others = times
    cast = [Traveller("twin", count, time=first), Traveller("Ann", time=second, start=start)]
    cast += [Traveller(f"W{time}", time=time) for time in others]
    puzzle = Puzzle(cast, Boat(seats), objective="time")
    with patch("river_solver.search.bound.FEWEST_PACES", 3):
        space = MergedSpace(puzzle, Meter(Limits()))
    check_bound(space)
    search = explore(space)
    assert (search.least, search.count()) == best_and_count(*brute_force(puzzle))


def check_bound(space):
    states = [space.start]
    for state in islice(states, 200):
        states += [target for target in space.moves(state) if target not in states]
        bound = space.bound(state)
        assert bound == 0 or not space.is_goal(state)
        assert all(bound <= weight + space.bound(to) for to, weight in space.moves(state).items())

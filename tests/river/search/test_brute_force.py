"""The search against a brute force, on random small puzzles."""

from dataclasses import replace
from itertools import islice

import networkx as nx
import pytest
from brute_force import best_and_count, brute_force, conflict_puzzles, puzzles
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from river_solver import Limits, best_plans, solve, state_graph
from river_solver.search.bound import Bound
from river_solver.search.survey import Survey


@pytest.mark.slow
@settings(max_examples=250)
@given(st.one_of(puzzles(), puzzles(), puzzles(), conflict_puzzles()))
def test_cost_count_and_graph(puzzle):
    graph, start, goals = brute_force(puzzle)
    best, count = best_and_count(graph, start, goals)
    solution = solve(puzzle)
    assert (solution.cost, solution.optimal_plans) == (best, count)
    unmerged = state_graph(puzzle, merge=False)
    assert (len(unmerged), 2 * unmerged.size()) == (len(graph), graph.size())
    merged = state_graph(puzzle)
    assert merged.nodes[merged.graph["start"]].get("to_goal") == best
    if count <= 40:
        assert len({plan.trips for plan in best_plans(puzzle)}) == count


@pytest.mark.slow
@settings(max_examples=60)
@given(puzzles(), st.integers(1, 4))
def test_longer_plans_repeat_no_position(puzzle, slack):
    graph, start, goals = brute_force(puzzle)
    assume(goals)
    most = best_and_count(graph, start, goals)[0] + slack
    to_goal = nx.multi_source_dijkstra_path_length(graph.reverse(), goals)

    def costs(path, spent):
        if path[-1] in goals:
            yield spent
            return
        for node, edge in graph[path[-1]].items():
            if node not in path and spent + edge["weight"] + to_goal[node] <= most:
                yield from costs([*path, node], spent + edge["weight"])

    expected = sorted(islice(costs([start], 0), 100))
    assume(len(expected) < 100)
    plans = list(best_plans(puzzle, within=slack))
    assert [plan.cost for plan in plans] == expected
    assert len({plan.trips for plan in plans}) == len(plans)


@pytest.mark.slow
@settings(max_examples=60)
@given(puzzles(), st.booleans())
def test_the_bound_is_consistent(puzzle, one_way):
    if one_way:
        puzzle = replace(puzzle, travellers=[replace(t, goal=None) for t in puzzle.travellers])
    survey = Survey(replace(puzzle, rules=()), Limits())
    bound = {s: Bound(survey.space)(s, survey.space.counts(s)) for s in survey.trips}
    assert all(bound[goal] == 0 for goal in survey.goals)
    for state, loads in survey.trips.items():
        assert all(bound[state] <= load.cost + bound[state + load.delta] for load in loads)

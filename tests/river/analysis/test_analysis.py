"""Smallest boats, needed trips and explanations."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import networkx as nx
import pytest
from brute_force import brute_force, conflict_puzzles, puzzles
from hypothesis import given, settings
from hypothesis import strategies as st

from river_solver import alcuin_number, analyze, best_plans, load
from river_solver.analysis.boats import vertex_cover_number


@pytest.mark.parametrize(
    ("order", "small", "graphs"),
    [(3, 3, 4), (4, 9, 11), (5, 30, 34), pytest.param(6, 148, 156, marks=pytest.mark.slow)],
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


@pytest.mark.slow
@settings(max_examples=60)
@given(st.one_of(puzzles(), conflict_puzzles()))
def test_analysis_and_explanation(puzzle):
    analysis = analyze(puzzle)
    solution, boat = analysis.solution, analysis.smallest_boat
    assert (boat is not None) == bool(brute_force(replace(puzzle, boat=roomy(puzzle, boat)))[2])
    if boat and boat.weight_limit is None and boat.capacity > 1:
        smaller = replace(boat, capacity=boat.capacity - 1)
        assert not brute_force(replace(puzzle, boat=smaller))[2]
    if solution.plan is None:
        goal = {t.name: t.goal or "right" for t in puzzle.travellers}
        astray = [
            sum(goal[name] not in (place, "anywhere") for name, place in where)
            for _, where, *_ in brute_force(puzzle)[0]
        ]
        assert solution.explanation.remaining == min(astray)
        return
    for plan in islice(best_plans(puzzle), 10):
        ways = Counter((trip.origin, trip.landing) for trip in plan)
        for needed in analysis.needed:
            assert ways[needed.origin, needed.landing] >= needed.times >= len(needed.steps)
            assert all(plan[step - 1].landing == needed.landing for step in needed.steps)


def test_the_trips_that_every_best_plan_needs():
    needed = {(n.landing, n.load): (n.times, n.steps) for n in analyze(load("farmer")).needed}
    assert needed == {
        ("right", "farmer, hen"): (2, (1, 7)),
        ("left", "farmer"): (2, (2, 6)),
        ("left", "farmer, hen"): (1, (4,)),
        ("right", "farmer, wolf"): (1, ()),
        ("right", "farmer, corn"): (1, ()),
    }


def roomy(puzzle, boat):
    return boat or replace(puzzle.boat, capacity=None, weight_limit=None)

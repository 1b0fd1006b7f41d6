"""The state graph, as a networkx graph to take away."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from river_solver.model.puzzle import Puzzle

from .limits import DEFAULT_LIMITS, Limits
from .naming import load_words, state_words
from .space import BOAT
from .survey import Survey

if TYPE_CHECKING:
    import networkx as nx

EDGE_EFFORT = 12  # a networkx edge costs as much as trying this many trips


def state_graph(
    puzzle: Puzzle, *, merge: bool = True, limits: Limits = DEFAULT_LIMITS
) -> nx.Graph[str]:
    """Every state within reach of the start, joined by the trips between them.

    Interchangeable travellers and couples are merged unless ``merge`` is false. A node is text,
    such as ``"wolf, corn | farmer, hen (boat)"``, and ``graph.graph["start"]`` is the first.

    Nodes have ``boat``, ``crossings`` and ``distance`` (the least cost) from the start,
    ``to_goal`` (absent if no goal can be reached), ``goal`` and ``best`` (on a best plan).
    Edges have ``load``, ``weight`` (the cost) and ``best``.
    """
    import networkx as nx

    survey = Survey(puzzle, limits, merge=merge)
    space, goals, best = survey.space, set(survey.goals), survey.best_trips
    survey.meter.charge(0, sum(map(len, survey.trips.values())) * EDGE_EFFORT)
    graph: nx.Graph[str] = nx.Graph(name=puzzle.name, places=" | ".join(puzzle.places))
    node = {}
    for state, crossings in survey.crossings.items():
        node[state] = state_words(space, state)
        graph.add_node(
            node[state],
            boat=puzzle.places[state & BOAT],
            crossings=crossings,
            distance=space.real(survey.from_start[state]),
            goal=state in goals,
            best=state in best,
        )
        if state in survey.to_goal:
            graph.nodes[node[state]]["to_goal"] = space.real(survey.to_goal[state])
    words: dict[int, str] = {}  # by the identity of a load, which is one of a table's few
    real = cache(space.real)
    for state, loads in survey.trips.items():
        for load in loads:
            if load.delta > 0:  # the same edge is met from its other end too
                text = words.get(id(load)) or words.setdefault(id(load), load_words(space, load))
                ends = node[state], node[state + load.delta]
                graph.add_edge(*ends, load=text, weight=real(load.cost), best=False)
    for state, loads in best.items():
        for load in loads:
            graph.edges[node[state], node[state + load.delta]]["best"] = True
    graph.graph["start"] = node[space.start]
    return graph

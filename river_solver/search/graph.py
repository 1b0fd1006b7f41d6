"""The whole graph within reach of the start, and its copy in words for users to take away."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import networkx as nx

from river_solver.model.puzzle import Puzzle
from river_solver.model.values import plain

from .custom import CustomSpace, StateSpace
from .engine import KEEPING_EFFORT, Search
from .limits import DEFAULT_LIMITS, Limits
from .merged import MergedSpace
from .solver import space_of
from .space import Space, State, Weight

EDGE_EFFORT = 12  # an edge in words costs as much as trying this many trips


class Survey(Search):
    """A search of all the states within reach, which keeps every move in ``graph``."""

    def __init__(self, space: Space) -> None:
        self.graph: nx.DiGraph[State] = nx.DiGraph()
        super().__init__(space, space.start, slack=None)

    def _moves(self, state: State) -> dict[State, Weight]:
        """An undirected graph has the states beyond a goal too."""
        goes_on = state in self.goals and self.space.reversible
        moves = self.space.moves(state) if goes_on else super()._moves(state)
        self.space.meter.charge(len(moves) * KEEPING_EFFORT)
        self.graph.add_node(state)
        self.graph.add_edges_from((state, to, {"weight": weight}) for to, weight in moves.items())
        return moves

    @cached_property
    def to_goal(self) -> dict[State, Weight]:
        """The least weight to a goal, from each state that can reach one."""
        if not self.goals:
            return {}
        return nx.multi_source_dijkstra_path_length(self.graph.reverse(copy=False), self.goals)  # type: ignore[return-value]


def state_graph(
    puzzle: Puzzle | StateSpace,
    *,
    merge: bool = True,
    unsafe: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> nx.Graph[Any]:
    """Every state within reach of the start, joined by the trips between them.

    The result is a ``Graph`` if every trip can be undone at the same cost, and otherwise a
    ``DiGraph``, which stops at the goals. A ``StateSpace`` gives a ``MultiDiGraph`` of its own
    states. A puzzle's node is text, such as ``"wolf, corn | farmer, hen (boat)"``, and
    interchangeable travellers and couples are merged unless ``merge`` is false. With ``unsafe``,
    the graph also has the unsafe states that are one trip away, each with its ``reason``.

    The graph has ``name``, ``start``, ``solvable``, ``objective`` and a puzzle's ``places`` and
    ``rules``. Nodes have ``label``, ``crossings`` and ``distance`` (the least cost) from the start,
    ``to_goal`` (absent if no goal can be reached), ``goal``, ``best`` (on a best plan) and
    ``safe``; a puzzle's also have ``banks``, ``boats``, ``boat`` and ``memory`` in words, and its
    ``position`` as data. Edges have ``load``, ``weight`` (the cost), ``best``, ``safe`` and, where
    boats are named, ``boat``.
    """
    space = space_of(puzzle, limits, merge=merge)
    export = _Export(Survey(space))
    graph = export.graph
    graph.graph["name"] = puzzle.name
    if isinstance(space, MergedSpace):
        graph.graph["places"] = " | ".join(space.puzzle.places)
        graph.graph |= {"objective": space.puzzle.objective, "rules": str(puzzle)}
        if unsafe and not space.is_doomed:
            export.add_unsafe_states(space)
    else:
        is_weighted = any(facts["weight"] != 1 for _, _, facts in graph.edges(data=True))
        graph.graph["objective"] = "cost" if is_weighted else "moves"
    return graph


class _Export:
    """A survey's graph of numbered states, copied into one that is in words."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.space = survey, survey.space
        self.graph: nx.Graph[Any] = nx.Graph() if self.space.reversible else nx.DiGraph()
        if isinstance(self.space, CustomSpace):
            self.graph = nx.MultiDiGraph()
        self.nodes: dict[State, Any] = {}
        self.space.meter.charge(survey.graph.number_of_edges() * EDGE_EFFORT)
        self.crossings = nx.single_source_shortest_path_length(survey.graph, survey.source)
        for state, crossings in self.crossings.items():
            costs = {"distance": survey.distance[state], "to_goal": survey.to_goal.get(state)}
            facts = {key: plain(self.space.cost(n)) for key, n in costs.items() if n is not None}
            self._add_state(state, crossings=crossings, safe=True, **facts)
        done = set()
        for state in self.crossings:
            for target in survey.graph.successors(state):
                if not (self.space.reversible and target in done):
                    self._add_moves(state, target, safe=True)
            done.add(state)
        self.graph.graph.update(start=self.nodes[survey.source], solvable=bool(survey.best_goals))

    def _add_state(self, state: State, **facts: Any) -> None:
        self.nodes[state], words = self.space.node(state)
        if isinstance(self.space, MergedSpace):
            facts["position"] = self.space.position_of(state)
        marks = {"goal": state in self.survey.goals, "best": state in self.survey.best}
        self.graph.add_node(self.nodes[state], **words, **facts, **marks)

    def _add_moves(self, source: State, target: State, *, safe: bool) -> None:
        best, moves = self.survey.best, self.space.between(source, target)
        is_best = best.has_edge(source, target)
        is_best |= self.space.reversible and best.has_edge(target, source)
        for move in moves:
            self.graph.add_edge(
                self.nodes[source],
                self.nodes[target],
                load=move.label,
                weight=plain(self.space.cost(move.weight)),
                best=is_best and all(move.weight <= other.weight for other in moves),
                safe=safe,
                **({"boat": move.boat} if move.boat else {}),
            )

    def add_unsafe_states(self, space: MergedSpace) -> None:
        for state, crossings in self.crossings.items():
            if state in self.survey.goals and not space.reversible:
                continue
            for target in space.refusals(state):
                if target not in self.crossings and (reason := space.danger(state, target)):
                    space.meter.charge(EDGE_EFFORT)
                    if target not in self.nodes:
                        space.meter.check_states(len(self.nodes) + 1)
                        self._add_state(target, crossings=crossings + 1, safe=False, reason=reason)
                    self._add_moves(state, target, safe=False)

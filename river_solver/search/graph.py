"""The state graph, as a networkx graph to take away."""

from __future__ import annotations

from typing import Any

import networkx as nx

from river_solver.errors import plain
from river_solver.model.puzzle import Puzzle

from .custom import CustomSpace, StateSpace
from .limits import DEFAULT_LIMITS, Limits
from .river import RiverSpace
from .space import State
from .survey import Survey

EDGE_EFFORT = 12  # an edge in words costs as much as trying this many trips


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

    The graph has ``name``, ``start``, ``solvable``, ``objective`` and a puzzle's ``places``.
    Nodes have ``label``, ``crossings`` and ``distance`` (the least cost) from the start,
    ``to_goal`` (absent if no goal can be reached), ``goal``, ``best`` (on a best plan) and
    ``safe``; a puzzle's also have ``banks``, ``boats``, ``boat`` and ``memory``. Edges have
    ``load``, ``weight`` (the cost), ``best``, ``safe`` and, where boats are named, ``boat``.
    """
    export = _Export(Survey(puzzle, limits, merge=merge))
    if unsafe:
        export.add_unsafe_states()
    graph = export.graph
    graph.graph["name"] = puzzle.name
    if isinstance(puzzle, Puzzle):
        graph.graph |= {"places": " | ".join(puzzle.places), "objective": puzzle.objective}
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
        for state in survey.crossings:
            self._add_safe_state(state)
        done = set()
        for state in survey.crossings:
            for target in survey.graph.successors(state):
                if not (self.space.reversible and target in done):
                    self._add_moves(state, target, safe=True)
            done.add(state)
        self.graph.graph |= {"start": self.nodes[self.space.start], "solvable": survey.is_solvable}

    def _add_state(self, state: State, **facts: Any) -> None:
        words = self.space.facts(state)
        is_own = isinstance(self.space, CustomSpace)
        self.nodes[state] = self.space.originals[state] if is_own else words["label"]  # type: ignore[attr-defined]
        self.graph.add_node(self.nodes[state], **words, **facts)

    def _add_safe_state(self, state: State) -> None:
        survey, cost = self.survey, self.space.cost
        to_goal = {"to_goal": plain(cost(survey.to_goal[state]))} if state in survey.to_goal else {}
        self._add_state(
            state,
            crossings=survey.crossings[state],
            distance=plain(cost(survey.search.distance[state])),
            goal=state in survey.goals,
            best=state in survey.best,
            safe=True,
            **to_goal,
        )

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

    def add_unsafe_states(self) -> None:
        survey, space = self.survey, self.space
        if not isinstance(space, RiverSpace) or space.is_doomed:
            return
        for state, crossings in survey.crossings.items():
            if state in survey.goals and not space.reversible:
                continue
            for target in space.refusals(state):
                if target not in survey.graph and (reason := space.danger(state, target)):
                    space.meter.charge(EDGE_EFFORT)
                    if target not in self.nodes:
                        space.meter.check_states(len(self.nodes) + 1)
                        facts = {"goal": False, "best": False, "safe": False, "reason": reason}
                        self._add_state(target, crossings=crossings + 1, **facts)
                    self._add_moves(state, target, safe=False)

"""Moves of one's own: any puzzle that can be written as a start, moves and a test for the goal."""

import math
import numbers
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from river_solver.errors import PuzzleError
from river_solver.model.values import Number, check_text, plain
from solver_common.words import brief

from .limits import DEFAULT_LIMITS, Limits, Meter
from .space import Move, Space, State, Step, Weight

LISTING_EFFORT = 10  # keeping a move costs as much as trying this many merged trips


@dataclass(frozen=True, repr=False)
class StateSpace:
    """A puzzle given by its moves. States may be anything hashable.

    ``moves(state)`` yields ``(label, next state)``, which costs 1, or ``(label, next state,
    cost)``. Two moves may join the same states. A plan stops at the first goal.
    ``heuristic(state)`` guides ``astar``. ``solve`` proves its answers, so it takes none on trust.
    """

    start: Any
    moves: Callable[[Any], Iterable[Sequence[Any]]]
    is_goal: Callable[[Any], object]
    _: KW_ONLY
    name: str = "state space"
    heuristic: Callable[[Any], float] | None = None

    def __post_init__(self) -> None:
        _check_state("the start", self.start)
        for key in ["moves", "is_goal"] + ["heuristic"] * (self.heuristic is not None):
            if not callable(function := getattr(self, key)):
                raise PuzzleError(f"{key} must be a function of a state, not {brief(function)}")
        vars(self)["name"] = check_text("name", self.name, 200)

    def __repr__(self) -> str:
        return f"<StateSpace {self.name}: from {brief(self.start)}>"


@dataclass(frozen=True, repr=False)
class Path(Sequence[Any]):
    """A plan in a ``StateSpace``: the sequence of its moves' labels."""

    labels: tuple[Any, ...]
    states: tuple[Any, ...]
    """The start, then the state after each move."""
    cost: Number

    @property
    def crossings(self) -> int:
        """The number of moves."""
        return len(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: Any) -> Any:
        return self.labels[index]

    def to_text(self) -> str:
        return "; ".join(map(str, self.labels)) or "[]"

    def to_list(self) -> list[dict[str, Any]]:
        pairs = zip(self.labels, self.states[1:], strict=True)
        return [{"move": str(label), "state": str(state)} for label, state in pairs]

    def __repr__(self) -> str:
        return f"<Path {self.to_text() if len(self) <= 40 else f'{len(self):,} moves'}>"

    def __str__(self) -> str:
        numbers, labels = ["", *range(1, len(self) + 1)], ["", *map(str, self.labels)]
        digits, widest = len(str(len(self))), max(map(len, labels))
        rows = zip(numbers, labels, self.states, strict=True)
        return "\n".join(f"{n:>{digits}}  {label:<{widest}}  {state}" for n, label, state in rows)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


class _Action(NamedTuple):
    label: Any
    state: Any
    cost: Weight


class CustomSpace(Space):
    """A ``StateSpace`` as the engine sees it, with all that its functions give checked."""

    def __init__(self, space: StateSpace, limits: Limits) -> None:
        self.own, self.start = space, 0
        self.meter = Meter(limits, advice="the space may be endless; make it smaller")
        self._originals, self._numbers = [space.start], {space.start: 0}
        self._actions = cache(self._list_actions)

    def _list_actions(self, state: State) -> dict[State, list[_Action]]:
        """The moves to each next state."""
        original = self._originals[state]
        moves, actions = self.own.moves(original), dict[State, list[_Action]]()
        if not isinstance(moves, Iterable):
            raise PuzzleError(f"moves({brief(original)}) must yield moves, not give {brief(moves)}")
        for move in moves:
            try:
                action = _check_move(move)
            except PuzzleError as error:
                raise PuzzleError(f"moves({brief(original)}): {error}") from None
            if action.state not in self._numbers:
                self._numbers[action.state] = len(self._originals)
                self._originals.append(action.state)
                self.meter.check_states(len(self._originals))
            self.meter.charge(LISTING_EFFORT)
            actions.setdefault(self._numbers[action.state], []).append(action)
        return actions

    def is_goal(self, state: State) -> bool:
        return bool(self.own.is_goal(self._originals[state]))

    def moves(self, state: State) -> dict[State, Weight]:
        return {to: min(a.cost for a in actions) for to, actions in self._actions(state).items()}

    def ways(self, source: State, target: State) -> int:
        costs = [action.cost for action in self._actions(source)[target]]
        return costs.count(min(costs))

    def steps(self, source: State, target: State, lineup: None) -> Iterator[Step]:
        return (Step(action, action.cost, None) for action in self._actions(source)[target])

    def plan(self, actions: Sequence[_Action]) -> Path:
        labels = tuple(action.label for action in actions)
        states = (self.own.start, *(action.state for action in actions))
        return Path(labels, states, plain(sum(action.cost for action in actions)))

    def between(self, source: State, target: State) -> list[Move]:
        return [Move(str(label), cost) for label, _, cost in self._actions(source)[target]]

    def node(self, state: State) -> tuple[Any, dict[str, str]]:
        return self._originals[state], {"label": str(self._originals[state])}


class Found(NamedTuple):
    plan: Path | None
    """A best plan, if the heuristic never overestimates. None if there is no plan."""
    expanded: int


def astar(space: StateSpace, *, limits: Limits = DEFAULT_LIMITS) -> Found:
    """networkx's A*, by the space's ``heuristic``, or by cost alone if it has none."""
    if not isinstance(space, StateSpace):
        raise PuzzleError(f"expected a StateSpace, not {brief(space)}")
    inner, expanded, end = CustomSpace(space, limits), [], sys.maxsize
    # The graph grows only as far as the search looks. Each state's one edge leads to its *gate*,
    # ~state, and weighing that edge adds the gate's own: the moves, or a goal's way to the end.
    graph: Any = nx.DiGraph([(inner.start, ~inner.start)])
    graph.add_node(end)

    def weight(source: State, target: State, edge: dict[str, Any]) -> Any:
        if source >= 0 and inner.is_goal(source):
            graph.add_edge(target, end)
        elif source >= 0:
            expanded.append(source)
            for to, cost in inner.moves(source).items():
                graph.add_edges_from([(target, to, {"cost": cost}), (to, ~to)])
        return edge.get("cost", 0)

    def estimate(node: State, _target: State) -> Any:
        if not 0 <= node < end:
            return -1  # less than any state's, so it is taken next
        value = space.heuristic(original := inner.node(node)[0]) if space.heuristic else 0
        if not (isinstance(value, numbers.Real) and float(value) >= 0):
            raise PuzzleError(f"heuristic({brief(original)}) must be 0 or more, not {brief(value)}")
        return value

    try:
        route = pairwise(nx.astar_path(graph, inner.start, end, estimate, weight)[:-1:2])
    except nx.NetworkXNoPath:
        if len(graph) > 2 * len(set(expanded)) + 1:
            raise  # a state was never expanded, so networkx did not see the graph grow
        return Found(None, len(expanded))
    actions = [min(inner._actions(a)[b], key=lambda action: action.cost) for a, b in route]
    return Found(inner.plan(actions), len(expanded))


def _check_move(move: object) -> _Action:
    if not isinstance(move, tuple | list) or len(move) not in (2, 3):
        raise PuzzleError(
            f"a move must be (label, next state) or (label, next state, cost), not {brief(move)}"
        )
    label, state, *cost = move
    _check_state("the next state", state)
    return _Action(label, state, _check_cost(label, cost[0]) if cost else 1)


def _check_state(what: str, state: object) -> None:
    if state is None:
        raise PuzzleError(f"{what} must not be None, which networkx cannot hold as a node")
    try:
        hash(state)
    except TypeError:
        raise PuzzleError(
            f"{what} {brief(state)} is not hashable; use tuples for lists and frozensets for sets"
        ) from None


def _check_cost(label: object, cost: Any) -> Weight:
    """A float is taken as it would be typed, so that 0.1 + 0.2 ties with 0.3."""
    is_number = isinstance(cost, numbers.Real | Decimal) and not isinstance(cost, bool)
    is_finite = is_number and (isinstance(cost, numbers.Rational) or math.isfinite(cost))
    if not is_finite or cost < 0:
        raise PuzzleError(
            f"the cost of {brief(label)} must be a finite number, 0 or more, not {brief(cost)}"
        )
    if isinstance(cost, numbers.Integral):
        return int(cost)
    return cost if isinstance(cost, Fraction) else Fraction(str(cost))

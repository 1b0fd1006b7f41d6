"""A table and a graph that are filled in only where they are looked at."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

import networkx as nx

K = TypeVar("K")
V = TypeVar("V")


class Edges(Protocol):
    """The edges out of a node, such as a dict from each next node to the edge's weight."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


class Memo(dict[K, V], Generic[K, V]):
    """A dict that works out what it lacks. A hit costs a third of a call to ``functools.cache``."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        super().__init__()
        self._compute = compute

    def __missing__(self, key: K) -> V:
        self[key] = value = self._compute(key)
        return value


class LazyGraph(nx.DiGraph):  # type: ignore[type-arg]
    """A directed graph that is far too large to build, for networkx to walk forwards.

    The edges out of a node are made each time that an algorithm asks for them, so only what is
    visited ever exists. It plugs into the factory that networkx offers for a graph's adjacency.
    """

    def __init__(self, edges_from: Callable[[Any], Edges]) -> None:
        self.adjlist_outer_dict_factory = lambda: _Adjacency(edges_from)  # type: ignore[method-assign, misc]
        super().__init__()

    def __contains__(self, node: object) -> bool:
        return True


class _Adjacency(dict[Any, Any]):
    def __init__(self, edges_from: Callable[[Any], Edges]) -> None:
        super().__init__()
        self._edges_from = edges_from

    def __missing__(self, node: object) -> Edges:
        return self._edges_from(node)


class LazyEdges:
    """Edges with no weight, to nodes that are made one at a time."""

    def __init__(self, targets: Iterable[Any]) -> None:
        self._targets = targets

    def items(self) -> Iterable[tuple[Any, None]]:
        return ((target, None) for target in self._targets)

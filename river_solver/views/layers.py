"""Laying a graph out in layers, after Sugiyama: order each layer, then space it.

A link that spans several layers gets a waypoint in each layer between its ends. Waypoints are
ordered and spaced like nodes, so a link passes between the boxes and never behind one.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

import networkx as nx

SWEEPS = 9
WAYPOINT_WIDTH, TIGHT_WAYPOINT_WIDTH = 5, 3

Node = Hashable
Pair = tuple[Node, Node]


class Layout(NamedTuple):
    layers: list[list[Node]]
    """From the top down, with the waypoints."""
    layer_of: dict[Node, int]
    middles: dict[Node, float]
    routes: dict[Pair, list[Node]]
    """For each pair, its upper or left end, any waypoints, and its other end."""
    width: float


def lay_out(
    rows: Sequence[Sequence[Node]], pairs: Sequence[Pair], widths: Mapping[Node, float], room: float
) -> Layout:
    """``widths`` include the gap between nodes. A row wider than ``room``, if any, is folded."""
    layers, routes = _ordered(rows, pairs)
    if room:
        nodes = ([node for node in layer if node in widths] for layer in layers)
        layers, routes = _ordered(
            [part for row in nodes for part in _split(row, widths, room)], pairs
        )
    waypoint = TIGHT_WAYPOINT_WIDTH if room else WAYPOINT_WIDTH
    sizes = [[widths.get(node, waypoint) for node in layer] for layer in layers]
    width = max(map(sum, sizes))
    middles = _spaced(layers, sizes, _neighbours(widths, routes), width)
    layer_of = {node: at for at, layer in enumerate(layers) for node in layer}
    for route in routes.values():
        route.sort(key=lambda node: (layer_of[node], middles[node]))
    return Layout(layers, layer_of, middles, routes, width)


def _split(row: list[Node], widths: Mapping[Node, float], room: float) -> list[list[Node]]:
    parts = min(len(row), math.ceil(sum(widths[node] for node in row) / room))
    return [row[at::parts] for at in range(parts)]


def _ordered(
    rows: Sequence[Sequence[Node]], pairs: Sequence[Pair]
) -> tuple[list[list[Node]], dict[Pair, list[Node]]]:
    """Each node is drawn towards its neighbours in the layer before, which untangles links."""
    layers = [list(row) for row in rows]
    depth = {node: at for at, layer in enumerate(layers) for node in layer}
    routes = {}
    for pair in pairs:
        upper, lower = sorted(pair, key=depth.__getitem__)
        routes[pair] = [upper]
        for at in range(depth[upper] + 1, depth[lower]):
            depth[waypoint := object()] = at
            layers[at].append(waypoint)
            routes[pair].append(waypoint)
        routes[pair].append(lower)

    neighbours = _neighbours(depth, routes)
    share = {node: part for layer in layers for node, part in _shares(layer).items()}
    for sweep in range(SWEEPS):
        step = -1 if sweep % 2 else 1
        for layer in layers[::step]:
            pull = {}
            for node in layer:
                before = [share[n] for n in neighbours[node] if depth[n] == depth[node] - step]
                pull[node] = fmean(before) if before else share[node]
            layer.sort(key=pull.__getitem__)
            share |= _shares(layer)
    return layers, routes


def _shares(layer: Sequence[Node]) -> dict[Node, float]:
    """How far along its layer each node is, from 0 to 1."""
    return {node: (at + 0.5) / len(layer) for at, node in enumerate(layer)}


def _neighbours(nodes: Iterable[Node], routes: Mapping[Pair, list[Node]]) -> nx.Graph[Node]:
    graph: nx.Graph[Node] = nx.empty_graph(nodes)
    graph.add_edges_from(pair for route in routes.values() for pair in pairwise(route))
    return graph


def _spaced(
    layers: list[list[Node]], sizes: list[list[float]], neighbours: nx.Graph[Node], width: float
) -> dict[Node, float]:
    """Start with every layer centred, and let nodes drift towards their neighbours."""
    middles: dict[Node, float] = {}
    for layer, widths in zip(layers, sizes, strict=True):
        middles.update(zip(layer, _apart([width / 2] * len(layer), widths, width), strict=True))
    for _ in range(SWEEPS):
        for layer, widths in zip(layers, sizes, strict=True):
            wanted = [fmean(middles[n] for n in (node, *neighbours[node])) for node in layer]
            middles.update(zip(layer, _apart(wanted, widths, width), strict=True))
    return middles


def _apart(wanted: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """The nearest middles at which nothing overlaps, by pooling adjacent violators."""
    packed = [right - width / 2 for right, width in zip(accumulate(widths), widths, strict=True)]
    pools: list[tuple[float, int]] = []  # the sum of the wanted shifts, and how many share it
    for want, tight in zip(wanted, packed, strict=True):
        total, count = want - tight, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            earlier_total, earlier_count = pools.pop()
            total, count = total + earlier_total, count + earlier_count
        pools.append((total, count))
    slack = room - sum(widths)
    shifts = [min(max(total / count, 0), slack) for total, count in pools for _ in range(count)]
    return [tight + shift for tight, shift in zip(packed, shifts, strict=True)]

"""Laying a graph out in layers, after Sugiyama.

A link that spans several layers gets a waypoint in each layer between its ends. Waypoints are
ordered and spaced like nodes, so a link passes between the boxes and never behind one.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

import networkx as nx

SWEEPS, WAYPOINT_WIDTH = 9, 4

Node = Hashable
Pair = tuple[Node, Node]


def add_waypoints(layers: list[list[Node]], pairs: Iterable[Pair]) -> dict[Pair, list[Node]]:
    """For each pair, its upper end, the waypoints that it adds to the layers, and its lower end."""
    depth = {node: at for at, layer in enumerate(layers) for node in layer}
    routes = {}
    for pair in pairs:
        upper, lower = sorted(pair, key=depth.__getitem__)
        routes[pair] = [upper]
        for layer in layers[depth[upper] + 1 : depth[lower]]:
            layer.append(waypoint := object())
            routes[pair].append(waypoint)
        routes[pair].append(lower)
    return routes


def spread(
    layers: list[list[Node]], routes: Iterable[list[Node]], widths: Mapping[Node, float]
) -> tuple[dict[Node, float], float]:
    """The middle of each node and waypoint, and the width of the whole.

    Each is drawn towards its neighbours in the layer before, down the layers and up again, which
    untangles the links.
    """
    size = {node: widths.get(node, WAYPOINT_WIDTH) for layer in layers for node in layer}
    depth = {node: at for at, layer in enumerate(layers) for node in layer}
    links: nx.Graph[Node] = nx.empty_graph(size)
    links.add_edges_from(pair for route in routes for pair in pairwise(route))
    room = max(sum(size[node] for node in layer) for layer in layers)
    middles = dict.fromkeys(size, room / 2)
    for sweep in range(SWEEPS):
        step = -1 if sweep % 2 else 1
        for layer in layers[::step]:
            for node in layer:
                before = [middles[n] for n in links[node] if depth[n] == depth[node] - step]
                middles[node] = fmean(before or [middles[node]])
            layer.sort(key=middles.__getitem__)
            spaced = _apart([middles[n] for n in layer], [size[n] for n in layer], room)
            middles.update(zip(layer, spaced, strict=True))
    return middles, room


def _apart(wanted: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """Middles at which nothing overlaps: halfway between pushing to the right and to the left."""
    packed = [right - width / 2 for right, width in zip(accumulate(widths), widths, strict=True)]
    slack = room - sum(widths)
    shifts = [min(max(want - x, 0), slack) for want, x in zip(wanted, packed, strict=True)]
    pushes = zip(accumulate(shifts, max), [*accumulate(shifts[::-1], min)][::-1], strict=True)
    return [x + fmean(both) for x, both in zip(packed, pushes, strict=True)]

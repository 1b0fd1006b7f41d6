"""Reverse-mode gradients for a fixed graph of the layers in ``kernels/learning.py``.

Every layer adds into its output, so sums, residuals and concatenations need no code of their own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..kernels import learning
from ..kernels.packed import Floats, Ints
from ..kernels.vectors import aligned


class Node(NamedTuple):
    """An array, and the gradient of the loss with respect to it."""

    value: Floats
    slope: Floats


def node(*shape: int) -> Node:
    return Node(aligned(shape, np.float32), aligned(shape, np.float32))


class Tape:
    """Layers in order. Building the graph records them; ``forward`` and ``backward`` run them."""

    def __init__(self) -> None:
        self._nodes: list[Node] = []
        self._layers: list[tuple[Callable[[], None], Callable[[], None]]] = []

    def node(self, *shape: int) -> Node:
        """A result that is cleared before each pass."""
        self._nodes.append(node(*shape))
        return self._nodes[-1]

    def forward(self) -> None:
        for value, slope in self._nodes:
            value.fill(0)
            slope.fill(0)
        for run, _ in self._layers:
            run()

    def backward(self) -> None:
        for _, run in reversed(self._layers):
            run()

    def route(
        self,
        source: Node,
        target: Node,
        edges: Iterable[tuple[int, int]],
        channels: tuple[int, int] = (0, 0),
    ) -> None:
        """Add source tokens to target tokens, from and to the given first channels."""
        sizes = np.array([source.value.shape[2], target.value.shape[2]])
        offsets = (np.array(list(edges)) * sizes + channels).astype(np.int32)
        width = int((sizes - channels).min())
        if (
            offsets.min() < 0
            or (offsets + width > [source.value[0].size, target.value[0].size]).any()
        ):
            raise IndexError("an edge leaves its array, and the kernel would not notice")
        run = partial(learning.route, source.value, target.value, offsets, width)
        back = partial(learning.route, target.slope, source.slope, offsets[:, ::-1].copy(), width)
        self._layers.append((run, back))

    def dense(
        self, x: Node, weights: Node, transposed: Floats, bias: Node, y: Node, rectify: bool
    ) -> None:
        slopes = y.slope, x.slope, weights.slope, bias.slope
        run = partial(learning.dense, x.value, weights.value, bias.value, y.value, rectify)
        back = partial(learning.dense_gradient, x.value, transposed, y.value, rectify, *slopes)
        self._layers.append((run, back))

    def pool(self, table: Node, rows: Ints, gates: Node, targets: Ints, out: Node) -> None:
        inputs = table.value[0], rows, gates.value, targets
        back = partial(learning.pool_gradient, *inputs, out.slope, table.slope[0], gates.slope)
        self._layers.append((partial(learning.pool, *inputs, out.value), back))

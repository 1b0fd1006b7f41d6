"""The network's parameters in floating point, and their gradients on a batch of lessons."""

from __future__ import annotations

import functools
import math

import numpy as np

from dozen_solver.network import weights
from dozen_solver.network.layout import (
    DEEP,
    LAYERS,
    LINE,
    ONE,
    PLACES,
    RUNG,
    SEAT,
    SPAN,
    WEIGHTS_SIZE,
    WORK_SIZE,
)
from dozen_solver.network.weights import HEADS, rectangle_kinds
from dozen_solver.packed.boards import Floats, Ints
from dozen_solver.simd.vectors import aligned

from .gradient import NOTES_SIZE, STEEP, Desk, add_rows, learn
from .selfplay import FARTHEST, Lessons

Parameters = dict[str, Floats]

TEMPERATURE = 0.3
"""A move that is this much worse should be tried e times less often."""
SHARES = np.array([0.5, 1, 1], np.float32)
"""The weights of the three losses: the rough distance's, the final one's and the scores'."""

# Parameters are about unit-sized. These gains suit them to sums of tokens and to distances.
_GAINS = {"pair": 0.4, "line": 0.4, "side": 0.3, "deep": 0.3, "verdict": 0.2, "policy": 2.0}
_GAINS |= {
    "line_gate": 0.5,
    "pair_gate": 0.5,
    "deeper": 0.6,
    "glance": 2.0,
    "residues": 0.5,
    "traits": 0.5,
}
_SPREADS = {name: layer.inputs**-0.5 for name, layer in LAYERS.items()}
_SPREADS |= {"values": 0.03, "differences": 0.03, "residues": 0.1, "rectangles": 0.02}
_SPREADS |= {"traits": 0.04, "deeper": 0.03, "policy": 0.01, "glance": 0.02, "look": 0.02}


@functools.cache
def _shared_rows() -> dict[str, tuple[str, Ints]]:
    """What a difference, and a kind of rectangle, have in common with others.

    Rare rows of a table learn from common ones through these. Exporting sums them away.
    """
    residues = [(sum(range(2, d)) + (at - 98) % d, at) for at in range(SPAN) for d in range(2, 10)]
    traits = [(det, det) for det in range(SPAN)]
    for kind, (p, q) in enumerate(rectangle_kinds()[1].tolist(), SPAN):
        misses = [(k, a - d * b) for k, d in enumerate((0, 2, 3, 4)) for a, b in ((p, q), (q, p))]
        traits += [(abs(p - q), kind), *((600 + 400 * k + miss, kind) for k, miss in misses)]
    return {
        "residues": ("differences", np.array(residues, np.int32)),
        "traits": ("rectangles", np.array(traits, np.int32)),
    }


@functools.cache
def _shapes() -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {"values": (100, SEAT), "differences": (SPAN, SEAT)}
    shapes["rectangles"] = SPAN + len(rectangle_kinds()[1]), RUNG
    for name, (table, edges) in _shared_rows().items():
        shapes[name] = int(edges[:, 0].max()) + 1, shapes[table][1]
    for name, layer in LAYERS.items():
        shapes |= {name: (layer.inputs, layer.outputs), f"{name}_bias": (layer.outputs,)}
    for name in HEADS:
        shapes |= {name: (LINE,), f"{name}_bias": (1,)}
    return shapes


def initial(random: np.random.Generator) -> Parameters:
    parameters = {
        name: random.normal(0, _SPREADS.get(name, 0), shape).astype(np.float32)
        for name, shape in _shapes().items()
    }
    parameters["deeper"] += np.eye(DEEP) / _GAINS["deeper"]  # it starts by passing its input on
    return parameters


def export(parameters: Parameters) -> Parameters:
    """The arrays of one network of a weights file, before rounding."""
    arrays = {name: value * _GAINS.get(name, 1.0) for name, value in parameters.items()}
    for name, (table, edges) in _shared_rows().items():
        add_rows(arrays.pop(name), arrays[table], edges)
    return arrays


def adopt(arrays: Parameters) -> Parameters:
    """Parameters whose ``export`` is ``arrays``."""
    return {
        name: (arrays.get(name, 0) + np.zeros(shape, np.float32)) / _GAINS.get(name, 1.0)
        for name, shape in _shapes().items()
    }


class Learner:
    """Holds the arrays that ``gradients`` needs, between calls."""

    def __init__(self) -> None:
        tables = PLACES["rectangles"]
        self._desk = Desk(
            weights=aligned(WEIGHTS_SIZE, np.int16),
            transposed=aligned(tables, np.int16),
            kinds=rectangle_kinds()[0].ravel(),
            work=aligned(WORK_SIZE, np.int16),
            slopes=aligned(WORK_SIZE, np.int16),
            notes=aligned(NOTES_SIZE, np.int16),
            gradient=aligned(tables + _shapes()["rectangles"][0] * RUNG, np.float32),
            losses=np.zeros(3, np.float32),
        )

    def gradients(self, parameters: Parameters, lessons: Lessons) -> tuple[Parameters, Floats]:
        """The gradients, and the three mean losses. ``lessons`` come in multiples of ``BLOCK``."""
        desk, count = self._desk, len(lessons.boards)
        rounded = weights.quantise(export(parameters))
        weights.lay_out(rounded, desk.weights)
        for name in LAYERS:
            weights.put_matrix(desk.transposed, name, rounded[name].T)
        desk.gradient.fill(0)
        desk.losses.fill(0)
        best = lessons.distances.min(1)
        wanted = np.exp(np.maximum((best[:, None] - lessons.distances) / TEMPERATURE, -40))
        wanted *= lessons.moves >= 0
        wanted /= wanted.sum(1, keepdims=True) + 1e-9
        learn(desk, lessons.boards, np.minimum(1 + best, FARTHEST), lessons.moves, wanted, SHARES)
        return self._read(count), desk.losses / np.float32(count)

    def _read(self, count: int) -> Parameters:
        shapes, found = _shapes(), Parameters()
        for name, place in PLACES.items():
            bias = f"{name}_bias"
            for part, scale in ({name: ONE, bias: 1} if bias in shapes else {name: 1}).items():
                sums = self._desk.gradient[place:][: math.prod(shapes[part])]
                found[part] = sums.reshape(shapes[part]) / np.float32(scale * STEEP * count)
                place += sums.size
        for name, (table, edges) in _shared_rows().items():
            found[name] = np.zeros(shapes[name], np.float32)
            add_rows(found[table], found[name], np.ascontiguousarray(edges[:, ::-1]))
        return {name: slope * _GAINS.get(name, 1.0) for name, slope in found.items()}

"""The network's parameters in floating point, and how they become the arrays of a weights file.

Parameters differ from those arrays in two ways, both to help the optimiser. Each is about
unit-sized, and is multiplied by a *gain*. And two tables of embeddings are factorised, as NNUE's
trainer does with its virtual features: rows with a trait in common also share a parameter row, so
that rare ones learn from common ones. Exporting sums the shared rows away.
"""

import functools
from typing import NamedTuple

import numpy as np

from dozen_solver.network.layout import (
    HEADS,
    HIDDEN_WIDTH,
    LAYERS,
    LINE_WIDTH,
    RUNG_WIDTH,
    SEAT_WIDTH,
)
from dozen_solver.network.rectangles import DIFFERENCES, KIND_COUNT, MAX_DIFFERENCE, SMALL
from dozen_solver.packed.boards import Floats, Ints
from dozen_solver.runtime.compile import kernel
from dozen_solver.simd.vectors import LANES, add_to, load

Parameters = dict[str, Floats]

# These suit unit-sized parameters to inputs that are sums of many rows, and to distances.
_GAINS = {
    "residues": 0.5,
    "traits": 0.5,
    "pair": 0.4,
    "line": 0.4,
    "side": 0.3,
    "line_gate": 0.5,
    "pair_gate": 0.5,
    "hidden1": 0.3,
    "hidden2": 0.6,
    "value": 0.2,
    "policy": 2.0,
    "coarse_head": 2.0,
}
# The standard deviations of the first parameters. Biases start at 0.
_DEVIATIONS = {
    **{name: layer.inputs**-0.5 for name, layer in LAYERS.items()},
    "cells": 0.03,
    "differences": 0.03,
    "residues": 0.1,
    "rectangles": 0.02,
    "traits": 0.04,
    "hidden2": 0.03,
    "policy": 0.01,
    "coarse_head": 0.02,
    "value_head": 0.02,
}


class _Factor(NamedTuple):
    """Shared rows for a table of embeddings: ``shared_rows[i]`` is added to ``table_rows[i]``."""

    table: str
    shared_rows: Ints
    table_rows: Ints


def _residues() -> _Factor:
    """Differences share a row for each remainder by each digit, which shows what can be divided."""
    shared_rows, table_rows = [], []
    for row in range(DIFFERENCES):
        first_of_digit = 0
        for digit in range(2, 10):
            shared_rows.append(first_of_digit + (row - MAX_DIFFERENCE) % digit)
            table_rows.append(row)
            first_of_digit += digit
    return _Factor("differences", np.array(shared_rows, np.int32), np.array(table_rows, np.int32))


def _traits() -> _Factor:
    """Kinds of rectangle share a row for each ``|p - q|``.

    Small ones also share a row for how far one difference is from each multiple of the other.
    """
    zero_miss_rows = {0: 600, 2: 1000, 3: 1400, 4: 1800}  # by multiple; no miss reaches 200
    shared_rows, table_rows = list(range(DIFFERENCES)), list(range(DIFFERENCES))
    for kind, (p, q) in enumerate(SMALL.tolist(), start=DIFFERENCES):
        rows = [abs(p - q)]
        for multiple, zero_miss in zero_miss_rows.items():
            rows += [zero_miss + p - multiple * q, zero_miss + q - multiple * p]
        shared_rows += rows
        table_rows += [kind] * len(rows)
    return _Factor("rectangles", np.array(shared_rows, np.int32), np.array(table_rows, np.int32))


@functools.cache
def _factors() -> dict[str, _Factor]:
    return {"residues": _residues(), "traits": _traits()}


@functools.cache
def shapes() -> dict[str, tuple[int, ...]]:
    """The name and shape of every parameter."""
    found: dict[str, tuple[int, ...]] = {
        "cells": (100, SEAT_WIDTH),
        "differences": (DIFFERENCES, SEAT_WIDTH),
        "rectangles": (KIND_COUNT, RUNG_WIDTH),
    }
    for name, factor in _factors().items():
        found[name] = (int(factor.shared_rows.max()) + 1, found[factor.table][1])
    for name, layer in LAYERS.items():
        found[name] = (layer.inputs, layer.outputs)
        found[f"{name}_bias"] = (layer.outputs,)
    for name in HEADS:
        found[name] = (LINE_WIDTH,)
        found[f"{name}_bias"] = (1,)
    return found


def initial(random: np.random.Generator) -> Parameters:
    """The parameters of an untrained network."""
    parameters = {
        name: random.normal(0, _DEVIATIONS.get(name, 0), shape).astype(np.float32)
        for name, shape in shapes().items()
    }
    parameters["hidden2"] += np.eye(HIDDEN_WIDTH) / _GAINS["hidden2"]  # it passes its input on
    return parameters


def export(parameters: Parameters) -> Parameters:
    """The arrays of one phase of a weights file, before rounding."""
    arrays = _times_gains(parameters)
    for name, factor in _factors().items():
        _add_rows(arrays.pop(name), factor.shared_rows, arrays[factor.table], factor.table_rows)
    return arrays


def parameter_gradients(exported: Parameters) -> Parameters:
    """The chain rule for ``export``: from the gradients of its arrays to the parameters'."""
    gradients = dict(exported)
    for name, factor in _factors().items():
        gradients[name] = np.zeros(shapes()[name], np.float32)
        _add_rows(exported[factor.table], factor.table_rows, gradients[name], factor.shared_rows)
    return _times_gains(gradients)


def adopt(arrays: Parameters) -> Parameters:
    """Parameters whose ``export`` is ``arrays``. The shared rows start at 0."""
    zeros = {name: np.zeros(shapes()[name], np.float32) for name in _factors()}
    given = arrays | zeros
    return {name: given[name] / _GAINS.get(name, 1.0) for name in shapes()}


def _times_gains(arrays: Parameters) -> Parameters:
    return {name: array * _GAINS.get(name, 1.0) for name, array in arrays.items()}


@kernel
def _add_rows(source: Floats, source_rows: Ints, target: Floats, target_rows: Ints) -> None:
    """``np.add.at(target, target_rows, source[source_rows])``, quick enough for every step."""
    width = source.shape[1]
    for i in range(len(source_rows)):
        for lane in range(0, width, LANES):
            vector = load(source, source_rows[i] * width + lane)
            add_to(target, target_rows[i] * width + lane, vector)

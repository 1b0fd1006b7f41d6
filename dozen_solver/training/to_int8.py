"""The last step of training: round each layer to int8, for the search.

The layer's real inputs on a sample of boards say how large its bytes and sums can be made. The
weights are then rounded an input at a time, and each error is made good, as far as it can be, by
the weights of correlated inputs that are not yet rounded (GPTQ: Frantar et al., 2023).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.network import weights
from dozen_solver.network.forward import coarse_value, refine_value
from dozen_solver.network.layout import LAYERS, WEIGHTS_SIZE, WORK_SIZE
from dozen_solver.packed.boards import Bytes, Shorts
from dozen_solver.runtime.compile import kernel
from dozen_solver.simd.dense import WEIGHT_BITS, Buffer
from dozen_solver.simd.dense_int8 import MOST_BYTE, MOST_WEIGHT, SCALE_BITS
from dozen_solver.simd.layers import INT16
from dozen_solver.simd.vectors import aligned

Doubles = NDArray[np.float64]

UNCLIPPED = 0.9999
"""The share of a layer's inputs that must fit in a byte."""
HEADROOM = 1.25
"""A sum may be this many times the largest in the sample before it wraps."""
_DAMPING = 0.003  # of the inputs' mean variance: it keeps rare inputs from taking large corrections
_WHOLE = 1 << SCALE_BITS
_MOST_INT16 = 32767


def with_int8_layers(arrays: weights.Arrays, boards: Bytes) -> dict[str, NDArray[Any]]:
    """One phase's quantised arrays, and beside them its layers in int8, fitted on ``boards``."""
    flat, work = aligned(WEIGHTS_SIZE, np.int16), aligned((len(boards), WORK_SIZE), np.int16)
    weights.lay_out(arrays, flat)
    _record_activations(boards, flat, work)
    result = dict(arrays)
    for name, layer in LAYERS.items():
        matrix = arrays[name] / (1 << WEIGHT_BITS)
        parts = _rounded_layer(_rows_of(work, layer.source), matrix, arrays[f"{name}_bias"])
        result |= {f"{name}_int8{suffix}": array for suffix, array in parts.items()}
    return result


@kernel
def _record_activations(boards: Bytes, network: Shorts, work: Shorts) -> None:
    for board in range(len(boards)):
        coarse_value(boards, board, network, work[board], INT16)
        refine_value(network, work[board], INT16)


def _rows_of(work: Shorts, buffer: Buffer) -> Doubles:
    """The rows of a buffer, for all the boards together."""
    rows = work[:, buffer.start : buffer.start + buffer.rows * buffer.stride]
    return rows.reshape(-1, buffer.stride)[:, : buffer.width].astype(np.float64)


def _rounded_layer(inputs: Doubles, matrix: Doubles, bias: Shorts) -> dict[str, NDArray[Any]]:
    """The arrays of ``simd/dense_int8.py`` that come closest to ``inputs @ matrix + bias``."""
    largest_input = max(float(np.quantile(inputs, UNCLIPPED)), 1.0)
    gain = min(int(2 * _WHOLE * MOST_BYTE / largest_input), _MOST_INT16)
    as_bytes = np.minimum(np.floor(inputs * (gain / _WHOLE / 2) + 0.5), MOST_BYTE)
    per_byte = matrix * (2 * _WHOLE / gain)
    outputs = inputs @ matrix + bias

    # An output's unit is the finest at which both its weights and its sums fit.
    for_weights = abs(per_byte).max(axis=0) / MOST_WEIGHT
    for_sums = abs(outputs).max(axis=0) * HEADROOM / _MOST_INT16
    scales = np.ceil(np.maximum(for_weights, for_sums) * _WHOLE).clip(1, _MOST_INT16)
    units = scales / _WHOLE

    rounded = _round_with_feedback(per_byte / units, np.cov(as_bytes.T))
    # The bias takes up the mean error, and a half, as the output is rounded down.
    start = (outputs.mean(axis=0) + 0.5) / units - as_bytes.mean(axis=0) @ rounded
    return {
        "": rounded.astype(np.int8),
        "_bias": np.rint(start).astype(np.int64).astype(np.int16),  # it may wrap, as the sums do
        "_scales": scales.astype(np.int16),
        "_gain": np.array([gain], np.int16),
    }


def _round_with_feedback(matrix: Doubles, covariance: Doubles) -> Doubles:
    damping = _DAMPING * (covariance.diagonal().mean() + 1) * np.eye(len(covariance))
    feedback = np.linalg.cholesky(np.linalg.inv(covariance + damping)).T
    matrix = matrix.copy()
    for row in range(len(matrix)):
        rounded = np.rint(matrix[row]).clip(-MOST_WEIGHT, MOST_WEIGHT)
        shares = feedback[row, row + 1 :] / feedback[row, row]
        matrix[row + 1 :] -= np.outer(shares, matrix[row] - rounded)
        matrix[row] = rounded
    return matrix

"""A dense layer as an operation that kernels can call, in either precision."""

from typing import Any

from numba import types

from . import dense, dense_int8
from .instructions import current_target
from .vectors import I64, primitive

INT8, INT16 = 8, 16


def layer_operation(layer: dense.Layer, weights_at: int, scratch_at: int) -> Any:
    """Make ``apply(work, weights, bits)``, which runs a layer on its buffers in ``work``.

    ``bits`` is the constant ``INT8`` or ``INT16``, and says how ``weights[weights_at:]`` holds the
    layer. In int8, ``work[scratch_at:]`` is overwritten.
    """

    @primitive(types.void)
    def apply(builder: Any, work: Any, weights: Any, bits: int) -> None:
        weights = builder.gep(weights, [I64(weights_at)])
        if bits == INT8:
            dense_int8.generate_layer(builder, current_target(), layer, work, weights, scratch_at)
        else:
            bias = builder.gep(weights, [I64(layer.matrix_size)])
            dense.generate_layer(builder, current_target(), layer, work, weights, bias)

    return apply

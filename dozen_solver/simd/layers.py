"""A dense layer as an operation that kernels can call, in either precision."""

from typing import Any

from numba import types

from . import dense, dense_int8
from .instructions import current_target
from .vectors import I64, pointer, primitive

INT8, INT16 = 8, 16


def layer_operation(layer: dense.Layer, weights_at: int, scratch_at: int) -> Any:
    """Make ``apply(work, weights, bits)``, which runs a layer on its buffers in ``work``.

    ``bits`` is the constant ``INT8`` or ``INT16``, and says how ``weights[weights_at:]`` holds the
    layer. In int8, ``work[scratch_at:]`` is overwritten.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        work_type, weights_type, bits = signature.args
        work = pointer(context, builder, work_type, args[0], I64(0))
        weights = pointer(context, builder, weights_type, args[1], I64(weights_at))
        if bits.literal_value == INT8:
            dense_int8.generate_layer(builder, current_target(), layer, work, weights, scratch_at)
        else:
            bias = builder.gep(weights, [I64(layer.matrix_size)])
            dense.generate_layer(builder, current_target(), layer, work, weights, bias)

    return primitive(lambda _, work, weights, bits: (types.void(work, weights, bits), generate))

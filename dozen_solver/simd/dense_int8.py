"""A dense layer with int8 weights, which is about twice as fast as one with int16 weights.

Its inputs and outputs are int16, as the other's are. In between, it has three steps:

    byte   = min((input * gain / 2**16 + 1) / 2, 255)      inputs are never negative
    sum    = bytes @ matrix + bias                         in wrapping int16
    output = sum * scale / 2**16

Every division rounds down. There is one gain for the layer and one scale for each output. Whoever
makes the weights chooses them so that the bytes and the sums use their range and stay within it.

ARM's sdot takes signed bytes, so there each byte is lowered by 128 and the bias makes up for that.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numpy.typing import NDArray

from . import vectors
from .dense import Layer
from .instructions import Target
from .matmul import Product, element, multiply
from .vectors import I8, I16, I64, LANES, constant, read, repeat, write

MOST_BYTE = 255
MOST_WEIGHT = 64
"""Then two products always fit an int16. x86 would saturate their sum, and other targets wrap."""
SCALE_BITS = 16
"""Gains and scales are fractions of ``1 << SCALE_BITS``."""
_LOWERING = 128


def stored_bias(target: Target, matrix: NDArray[Any], bias: NDArray[Any]) -> NDArray[Any]:
    """The bias as the target's layer needs it. It wraps, as the sums do."""
    return (bias + _LOWERING * matrix.sum(axis=0)).astype(np.int16) if target.sdot else bias


def generate_layer(
    builder: Any, target: Target, layer: Layer, work: Any, weights: Any, scratch_at: int
) -> None:
    """Generate a layer. ``weights`` points to its matrix, and then its bias, scales and gain.

    The bytes go to ``work[scratch_at:]``, where they take at most as much room as the inputs.
    """
    bias = builder.gep(weights, [I64(layer.matrix_size // 2)])
    scales = builder.gep(bias, [I64(layer.outputs)])
    gain = read(builder, builder.gep(scales, [I64(layer.outputs)]), I16)
    scratch = builder.gep(work, [I64(scratch_at)])
    _write_bytes(builder, target, layer, work, gain, scratch)

    def finish(index: Any, column: Any, sums: Any) -> None:
        sums = builder.add(sums, read(builder, builder.gep(bias, [column]), sums.type))
        scale = read(builder, builder.gep(scales, [column]), sums.type)
        value = vectors.shifted_product(builder, sums, scale, SCALE_BITS)
        if layer.relu:
            value = vectors.lanewise(builder, "smax", value, 0)
        first = element(builder, work, index, layer.target.stride, layer.target.start)
        write(builder, builder.gep(first, [column]), value)

    product = Product(
        rows=layer.rows,
        inputs=layer.inputs,
        outputs=layer.outputs,
        left=scratch,
        row_stride=layer.inputs,
        group_stride=2,
        right=builder.bitcast(weights, I8.as_pointer()),
        weight_type=I8,
    )
    multiply(builder, target, product, finish)


def _write_bytes(
    builder: Any, target: Target, layer: Layer, work: Any, gain: Any, scratch: Any
) -> None:
    """Write each group of inputs as 32 bits of bytes, as ``matmul.py`` reads them."""
    group_size = target.group_size(I8.width)
    inputs_type, bytes_type = ir.VectorType(I16, LANES), ir.VectorType(I8, 2 * LANES)
    starts = range(0, LANES, group_size)
    low_bytes = [2 * (start + place % group_size) for start in starts for place in range(4)]
    gains = repeat(builder, gain, LANES)
    with cgutils.for_range(builder, I64(layer.rows)) as row:
        for column in range(0, layer.inputs, LANES):
            at = element(builder, work, row.index, layer.source.stride, layer.source.start + column)
            doubled = vectors.shifted_product(
                builder, read(builder, at, inputs_type), gains, SCALE_BITS
            )
            value = vectors.lanewise(builder, "umin", vectors.halved(builder, doubled), MOST_BYTE)
            value = vectors.picked(builder, low_bytes, builder.bitcast(value, bytes_type))
            if target.sdot:
                value = builder.sub(value, constant(value.type, _LOWERING))
            to = element(builder, scratch, row.index, layer.inputs, 2 * column // group_size)
            write(builder, to, value)

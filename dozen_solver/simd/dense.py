"""A dense int16 layer, applied to several rows at once.

A layer's shape and offsets are fixed when it is generated, so its loops have constant bounds.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from llvmlite import ir
from numba import types

from .instructions import Target
from .matmul import Product, element, multiply
from .vectors import I16, I64, clamped, constant, primitive, read, write

WEIGHT_BITS = 12
"""A weight of 1.0 is stored as ``1 << WEIGHT_BITS``."""
_INT16_MIN, _INT16_MAX = -32768, 32767


class Buffer(NamedTuple):
    """A matrix that lies within a flat array, row by row."""

    start: int
    rows: int
    width: int
    stride: int
    """The elements from one row to the next. It exceeds ``width`` in part of a wider buffer."""

    def columns(self, first: int, width: int) -> Buffer:
        """The same rows, narrowed to ``width`` columns from ``first`` on."""
        return Buffer(self.start + first, self.rows, width, self.stride)


@primitive(lambda buffer, index: types.int64(buffer, types.int64))
def row(builder: Any, buffer: Any, index: Any) -> Any:
    """Where row ``index`` of a ``Buffer`` starts. As a helper it would slow down compiling."""
    start = builder.extract_value(buffer, Buffer._fields.index("start"))
    stride = builder.extract_value(buffer, Buffer._fields.index("stride"))
    return builder.add(start, builder.mul(index, stride))


class Layer(NamedTuple):
    """Maps each row of ``source`` to that row of ``target``. Widths are multiples of 16."""

    source: Buffer
    target: Buffer
    relu: bool

    @property
    def rows(self) -> int:
        return self.source.rows

    @property
    def inputs(self) -> int:
        return self.source.width

    @property
    def outputs(self) -> int:
        return self.target.width

    @property
    def matrix_size(self) -> int:
        return self.inputs * self.outputs


def generate_layer(
    builder: Any, target: Target, layer: Layer, work: Any, matrix: Any, bias: Any | None
) -> None:
    """Generate ``output = input @ matrix + bias``, rounded and clamped to int16.

    The matrix is interleaved as ``matmul.py`` shows. Without a ``bias``, the product is added to
    what the output already holds.
    """

    def output(index: Any, column: Any) -> Any:
        first = element(builder, work, index, layer.target.stride, layer.target.start)
        return builder.gep(first, [column])

    def finish(index: Any, column: Any, sums: Any) -> None:
        at = output(index, column) if bias is None else builder.gep(bias, [column])
        first = builder.sext(read(builder, at, ir.VectorType(I16, sums.type.count)), sums.type)
        half = constant(sums.type, 1 << (WEIGHT_BITS - 1))  # so that the shift rounds
        value = builder.ashr(builder.add(sums, half), constant(sums.type, WEIGHT_BITS))
        value = builder.add(value, first)
        value = clamped(builder, value, 0 if layer.relu else _INT16_MIN, _INT16_MAX)
        narrow = builder.trunc(value, ir.VectorType(I16, sums.type.count))
        write(builder, output(index, column), narrow)

    product = Product(
        rows=layer.rows,
        inputs=layer.inputs,
        outputs=layer.outputs,
        left=builder.gep(work, [I64(layer.source.start)]),
        row_stride=layer.source.stride,
        group_stride=2,
        right=matrix,
    )
    multiply(builder, target, product, finish)

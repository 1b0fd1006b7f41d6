"""Generates the LLVM for an int16 matrix product, tiled to the registers of the target.

x86 multiplies two adjacent int16 inputs by two adjacent weights and adds both products to one
int32 sum, in a single instruction. So the right-hand matrix lies with pairs of rows interleaved:

    w[0,0] w[1,0]  w[0,1] w[1,1]  w[0,2] w[1,2] ...    inputs 0 and 1, for each output
    w[2,0] w[3,0]  w[2,1] w[3,1]  w[2,2] w[3,2] ...    inputs 2 and 3

Sums are wrapping int32 on every target, so all targets give the same numbers.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from .vectors import I16, I32, I64, call, read, repeat

_TALLEST_TILE = 5  # rows


class Product(NamedTuple):
    """A ``rows`` by ``inputs`` matrix at ``left``, times ``inputs`` by ``outputs`` at ``right``."""

    rows: int
    inputs: int
    outputs: int
    left: Any
    row_stride: int
    """The elements from one row of ``left`` to the next."""
    pair_stride: int
    """The elements from one pair of inputs in ``left`` to the next."""
    right: Any


class _Target(NamedTuple):
    lanes: int
    """The int32 sums that fit in a register."""
    registers: int
    """The registers to spend on sums."""
    instruction: str | None
    """The one that multiplies and adds pairs, if there is one."""


class _Tile(NamedTuple):
    """The part of the result that is summed at once: ``height`` rows of ``width`` registers."""

    top: Any
    first_column: Any
    height: int
    width: int


def element(builder: Any, base: Any, row: Any, stride: int, column: int = 0) -> Any:
    """The address ``base + row * stride + column``, where ``row`` is known only at run time."""
    return builder.gep(base, [builder.add(builder.mul(row, I64(stride)), I64(column))])


def multiply(
    context: Any,
    builder: Any,
    product: Product,
    start: Callable[[Any, Any, Any], Any],
    finish: Callable[[Any, Any, Any], None],
) -> None:
    """Generate the product, a vector of sums at a time.

    ``start(row, column, vector_type)`` gives the first value of each vector, such as a bias, and
    ``finish(row, column, sums)`` stores its last.
    """
    target = _target(context)
    sum_type = ir.VectorType(I32, target.lanes)
    vectors_in_row = product.outputs // target.lanes
    height = _largest_divisor(product.rows, _TALLEST_TILE)
    width = _largest_divisor(vectors_in_row, target.registers // height)
    sums = {
        (down, across): cgutils.alloca_once(builder, sum_type)
        for down in range(height)
        for across in range(width)
    }
    with (
        cgutils.for_range(builder, I64(vectors_in_row // width)) as tile_column,
        cgutils.for_range(builder, I64(product.rows // height)) as tile_row,
    ):
        top = builder.mul(tile_row.index, I64(height))
        first_column = builder.mul(tile_column.index, I64(target.lanes * width))

        def position(down: int, across: int) -> tuple[Any, Any]:
            column = builder.add(first_column, I64(across * target.lanes))
            return builder.add(top, I64(down)), column

        for place, total in sums.items():
            builder.store(start(*position(*place), sum_type), total)
        _accumulate(builder, target, product, _Tile(top, first_column, height, width), sums)
        for place, total in sums.items():
            finish(*position(*place), builder.load(total))


def _accumulate(
    builder: Any, target: _Target, product: Product, tile: _Tile, sums: dict[tuple[int, int], Any]
) -> None:
    """Add every pair of inputs to a tile's sums. Each vector of weights is loaded only once."""
    pair_type = ir.VectorType(I16, 2 * target.lanes)
    left = element(builder, product.left, tile.top, product.row_stride)
    right = element(builder, product.right, tile.first_column, 2)
    with cgutils.for_range(builder, I64(product.inputs // 2)) as pair:
        weights = []
        for across in range(tile.width):
            at = element(builder, right, pair.index, 2 * product.outputs, across * pair_type.count)
            weights.append(read(builder, at, pair_type))
        for down in range(tile.height):
            at = element(builder, left, pair.index, product.pair_stride, down * product.row_stride)
            both_inputs = read(builder, at, I32)
            inputs = builder.bitcast(repeat(builder, both_inputs, target.lanes), pair_type)
            for across in range(tile.width):
                total = sums[down, across]
                more = _multiply_pairs(builder, target, inputs, weights[across])
                builder.store(builder.add(builder.load(total), more), total)


def _multiply_pairs(builder: Any, target: _Target, left: Any, right: Any) -> Any:
    """Lane *i* of the result is ``left[2i] * right[2i] + left[2i+1] * right[2i+1]``."""
    sum_type = ir.VectorType(I32, target.lanes)
    if target.instruction:
        return call(builder, target.instruction, sum_type, left, right)
    wide = ir.VectorType(I32, 2 * target.lanes)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))

    def every_other(first: int) -> Any:
        lanes = ir.Constant(sum_type, list(range(first, wide.count, 2)))
        return builder.shuffle_vector(products, products, lanes)

    return builder.add(every_other(0), every_other(1))


def _target(context: Any) -> _Target:
    triple, _, features = context.codegen().magic_tuple()
    if "+avx512bw" in features:
        return _Target(lanes=16, registers=20, instruction="llvm.x86.avx512.pmaddw.d.512")
    if "+avx2" in features:
        return _Target(lanes=8, registers=10, instruction="llvm.x86.avx2.pmadd.wd")
    if triple.startswith("x86_64"):
        return _Target(lanes=4, registers=10, instruction="llvm.x86.sse2.pmadd.wd")
    return _Target(lanes=4, registers=20, instruction=None)


def _largest_divisor(number: int, most: int) -> int:
    return max(divisor for divisor in range(1, most + 1) if number % divisor == 0)

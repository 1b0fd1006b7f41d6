"""Generates the LLVM for an integer matrix product, tiled to the registers of the target.

One instruction takes a *group* of adjacent inputs and as many adjacent weights, as
``instructions.py`` shows. So the right-hand matrix lies with the rows of each group interleaved.
With groups of two:

    w[0,0] w[1,0]  w[0,1] w[1,1]  w[0,2] w[1,2] ...    inputs 0 and 1, for each output
    w[2,0] w[3,0]  w[2,1] w[3,1]  w[2,2] w[3,2] ...    inputs 2 and 3

A group of inputs always takes 32 bits, which a processor can load into every lane at no extra cost:
two int16s, four unsigned bytes, or two such bytes twice over.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from .instructions import Target, multiply_add
from .vectors import I8, I16, I32, I64, constant, picked, read, repeat

_TALLEST_TILE = 5  # rows


class Product(NamedTuple):
    """A ``rows`` by ``inputs`` matrix at ``left``, times ``inputs`` by ``outputs`` at ``right``."""

    rows: int
    inputs: int
    outputs: int
    left: Any
    row_stride: int
    """The elements from one row of ``left`` to the next."""
    group_stride: int
    """The elements from one group of inputs in ``left`` to the next."""
    right: Any
    weight_type: Any = I16
    """What ``right`` points to: int16 or int8. The result's elements are twice as wide."""


class _Tile(NamedTuple):
    """The part of the result that is summed at once: ``height`` rows of ``width`` registers."""

    top: Any
    first_column: Any
    height: int
    width: int
    sum_type: Any


def element(builder: Any, base: Any, row: Any, stride: int, column: int = 0) -> Any:
    """The address ``base + row * stride + column``, where ``row`` is known only at run time."""
    return builder.gep(base, [builder.add(builder.mul(row, I64(stride)), I64(column))])


def multiply(
    builder: Any, target: Target, product: Product, finish: Callable[[Any, Any, Any], None]
) -> None:
    """Generate the product. ``finish(row, column, sums)`` stores each vector of the result."""
    group_size = target.group_size(product.weight_type.width)
    sum_bits = group_size * product.weight_type.width
    joined = group_size // 2  # the registers of sums that make one vector of the result
    lanes = math.gcd(target.bits // sum_bits, product.outputs // joined)
    height = _largest_divisor(product.rows, _TALLEST_TILE)
    most_vectors = target.registers // height // joined
    width = joined * _largest_divisor(product.outputs // lanes // joined, most_vectors)
    with (
        cgutils.for_range(builder, I64(product.outputs // lanes // width)) as tile_column,
        cgutils.for_range(builder, I64(product.rows // height)) as tile_row,
    ):
        top = builder.mul(tile_row.index, I64(height))
        first_column = builder.mul(tile_column.index, I64(lanes * width))
        tile = _Tile(top, first_column, height, width, ir.VectorType(ir.IntType(sum_bits), lanes))
        for down, sums in enumerate(_sum_tile(builder, target, product, tile)):
            for across in range(0, width, joined):
                vector = sums[across]
                if joined == 2:
                    vector = _low_halves(builder, vector, sums[across + 1])
                column = builder.add(first_column, I64(across * lanes))
                finish(builder.add(top, I64(down)), column, vector)


def _sum_tile(builder: Any, target: Target, product: Product, tile: _Tile) -> list[list[Any]]:
    """A tile's sums, row by row. Each vector of weights is loaded only once."""
    group_size = target.group_size(product.weight_type.width)
    groups_type = ir.VectorType(product.weight_type, group_size * tile.sum_type.count)
    copies = groups_type.count * product.weight_type.width // 32  # of a group of inputs
    zeros = constant(tile.sum_type, 0)
    sums = [
        [cgutils.alloca_once_value(builder, zeros) for _ in range(tile.width)]
        for _ in range(tile.height)
    ]
    left = element(builder, product.left, tile.top, product.row_stride)
    right = element(builder, product.right, tile.first_column, group_size)
    # An int8 loop is unrolled, but only twice without a dot product, as more would spill sums.
    # sdot can take its group from any lane, so there one load brings all four.
    at_once = group_size if product.weight_type == I8 else 1
    a_load = at_once if target.sdot else 1
    with cgutils.for_range(builder, I64(product.inputs // group_size // at_once)) as loop:
        start, stride = builder.mul(loop.index, I64(at_once)), group_size * product.outputs
        for place in range(at_once):
            first = element(builder, right, start, stride, place * stride)
            weights = [
                read(builder, builder.gep(first, [I64(across * groups_type.count)]), groups_type)
                for across in range(tile.width)
            ]
            for down, row in enumerate(sums):
                offset = down * product.row_stride + (place - place % a_load) * product.group_stride
                at = element(builder, left, start, product.group_stride, offset)
                groups = read(builder, at, ir.VectorType(I32, a_load))
                group = builder.extract_element(groups, I32(place % a_load))
                inputs = builder.bitcast(repeat(builder, group, copies), groups_type)
                for total, column in zip(row, weights, strict=True):
                    more = multiply_add(builder, target, builder.load(total), inputs, column)
                    builder.store(more, total)
    return [[builder.load(total) for total in row] for row in sums]


def _low_halves(builder: Any, first: Any, second: Any) -> Any:
    """Two vectors of int32, wrapped to int16, as one."""
    count = 2 * first.type.count
    halves = [builder.bitcast(sums, ir.VectorType(I16, count)) for sums in (first, second)]
    return picked(builder, range(0, 2 * count, 2), *halves)


def _largest_divisor(number: int, most: int) -> int:
    return max(divisor for divisor in range(1, most + 1) if number % divisor == 0)

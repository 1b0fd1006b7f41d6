"""Generates the LLVM for an integer matrix product, tiled to the registers of the target.

x86 multiplies two adjacent inputs by two adjacent weights and adds both products to one sum, in a
single instruction. So the right-hand matrix lies with pairs of rows interleaved:

    w[0,0] w[1,0]  w[0,1] w[1,1]  w[0,2] w[1,2] ...    inputs 0 and 1, for each output
    w[2,0] w[3,0]  w[2,1] w[3,1]  w[2,2] w[3,2] ...    inputs 2 and 3

Sums are twice as wide as the weights: int32 for int16, and int16 for int8, which so does twice the
work in a register. They wrap on every target, so all targets give the same numbers.

A pair of inputs always takes 32 bits, which a processor can load into every lane at no extra cost.
Against int16 weights it is two int16s. Against int8 weights it is two unsigned bytes, twice over.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from .vectors import I16, I32, I64, call, constant, read, repeat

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
    weight_type: Any = I16
    """What ``right`` points to: int16 or int8."""


class _Target(NamedTuple):
    bits: int
    """The width of a register."""
    registers: int
    """The registers to spend on sums."""


# For each width of register and of weight, the instruction that multiplies and adds pairs.
_X86_INSTRUCTIONS = {
    (512, 16): "llvm.x86.avx512.pmaddw.d.512",
    (256, 16): "llvm.x86.avx2.pmadd.wd",
    (128, 16): "llvm.x86.sse2.pmadd.wd",
    (512, 8): "llvm.x86.avx512.pmaddubs.w.512",
    (256, 8): "llvm.x86.avx2.pmadd.ub.sw",
}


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
    sum_bits = 2 * product.weight_type.width
    lanes = math.gcd(target.bits // sum_bits, product.outputs)
    sum_type = ir.VectorType(ir.IntType(sum_bits), lanes)
    vectors_in_row = product.outputs // lanes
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
        first_column = builder.mul(tile_column.index, I64(lanes * width))

        def position(down: int, across: int) -> tuple[Any, Any]:
            column = builder.add(first_column, I64(across * lanes))
            return builder.add(top, I64(down)), column

        for place, total in sums.items():
            builder.store(start(*position(*place), sum_type), total)
        tile = _Tile(top, first_column, height, width, sum_type)
        _accumulate(context, builder, product, tile, sums)
        for place, total in sums.items():
            finish(*position(*place), builder.load(total))


def _accumulate(
    context: Any, builder: Any, product: Product, tile: _Tile, sums: dict[tuple[int, int], Any]
) -> None:
    """Add every pair of inputs to a tile's sums. Each vector of weights is loaded only once."""
    pair_type = ir.VectorType(product.weight_type, 2 * tile.sum_type.count)
    copies = pair_type.count * product.weight_type.width // 32  # of a pair of inputs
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
            inputs = builder.bitcast(repeat(builder, both_inputs, copies), pair_type)
            for across in range(tile.width):
                total = sums[down, across]
                more = _multiply_pairs(context, builder, inputs, weights[across], tile.sum_type)
                builder.store(builder.add(builder.load(total), more), total)


def _multiply_pairs(context: Any, builder: Any, left: Any, right: Any, sum_type: Any) -> Any:
    """Lane *i* of the result is ``left[2i] * right[2i] + left[2i+1] * right[2i+1]``."""
    weight_bits = right.type.element.width
    instruction = _X86_INSTRUCTIONS.get((right.type.count * weight_bits, weight_bits))
    if instruction and context.codegen().magic_tuple()[0].startswith("x86_64"):
        return call(builder, instruction, sum_type, left, right)

    # Without the instruction, shifts take each lane of sums apart into its two halves.
    half = constant(sum_type, weight_bits)

    def halves(pairs: Any, signed: bool) -> tuple[Any, Any]:
        shift_down = builder.ashr if signed else builder.lshr
        lanes = builder.bitcast(pairs, sum_type)
        return shift_down(builder.shl(lanes, half), half), shift_down(lanes, half)

    inputs, weights = halves(left, signed=weight_bits == 16), halves(right, signed=True)
    return builder.add(builder.mul(inputs[0], weights[0]), builder.mul(inputs[1], weights[1]))


def _target(context: Any) -> _Target:
    triple, _, features = context.codegen().magic_tuple()
    if "+avx512bw" in features:
        return _Target(bits=512, registers=20)
    if "+avx2" in features:
        return _Target(bits=256, registers=10)
    return _Target(bits=128, registers=10 if triple.startswith("x86_64") else 20)


def _largest_divisor(number: int, most: int) -> int:
    return max(divisor for divisor in range(1, most + 1) if number % divisor == 0)

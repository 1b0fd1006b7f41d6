"""One int16 layer of the network, generated for the registers of the target.

Weights lie as ``[input pair][output][2]``, the shape that x86's multiply-and-add-pairs takes.
Sums are wrapping int32 on every target, so all targets give the same numbers.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .vectors import I16, I32, I64, call, pointer, primitive, read, repeat, write

WEIGHT_BITS = 12
"""A weight of 1.0 is stored as ``1 << WEIGHT_BITS``."""


def _target(ctx: Any) -> tuple[int, int, str | None]:
    """Sums in a register, registers to spend on sums, and the instruction that pairs them."""
    triple, _, features = ctx.codegen().magic_tuple()
    if "+avx512bw" in features:
        return 16, 20, "llvm.x86.avx512.pmaddw.d.512"
    if "+avx2" in features:
        return 8, 10, "llvm.x86.avx2.pmadd.wd"
    return (4, 10, "llvm.x86.sse2.pmadd.wd") if triple.startswith("x86_64") else (4, 20, None)


def _pair_sums(b: Any, instruction: str | None, left: Any, right: Any) -> Any:
    count = left.type.count
    if instruction:
        return call(b, instruction, ir.VectorType(I32, count // 2), left, right)
    products = b.mul(*(b.sext(side, ir.VectorType(I32, count)) for side in (left, right)))
    lanes = (ir.Constant(ir.VectorType(I32, count // 2), list(range(k, count, 2))) for k in (0, 1))
    return b.add(*(b.shuffle_vector(products, products, half) for half in lanes))


def layer(rows: int, inputs: int, outputs: int, strides: tuple[int, int], rectify: bool) -> Any:
    """Make ``apply(work, source, target, weights, at)`` for one shape of layer.

    It maps ``rows`` rows of ``work`` that start at ``source`` to rows that start at ``target``,
    ``strides`` apart. ``weights[at:]`` holds the matrix and then the bias.
    """

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        lanes, registers, instruction = _target(ctx)
        tall = min(rows, 5)
        wide = max(n for n in range(1, registers // tall + 1) if outputs // lanes % n == 0)
        sums, pairs = ir.VectorType(I32, lanes), ir.VectorType(I16, 2 * lanes)
        source, target = (pointer(ctx, b, sig.args[0], args[0], at) for at in args[1:3])
        weights = pointer(ctx, b, sig.args[3], args[3], args[4])
        tile = [(r, c) for r in range(tall) for c in range(wide)]
        totals = {place: cgutils.alloca_once(b, sums) for place in tile}

        def step(base: Any, index: Any, size: int, more: int = 0) -> Any:
            return b.gep(base, [b.add(b.mul(index, I64(size)), I64(more))])

        def constant(value: int) -> Any:
            return ir.Constant(sums, [value] * lanes)

        with (
            cgutils.for_range(b, I64(outputs // lanes // wide)) as across,
            cgutils.for_range(b, I64(rows // tall)) as down,
        ):
            matrix = step(weights, across.index, 2 * lanes * wide)
            for r, c in tile:
                at = step(weights, across.index, lanes * wide, inputs * outputs + c * lanes)
                bias = b.sext(read(b, at, ir.VectorType(I16, lanes)), sums)
                start = b.shl(bias, constant(WEIGHT_BITS))
                b.store(b.add(start, constant(1 << WEIGHT_BITS - 1)), totals[r, c])
            block = step(source, down.index, tall * strides[0])
            with cgutils.for_range(b, I64(inputs // 2)) as pair:
                columns = [
                    read(b, step(matrix, pair.index, 2 * outputs, 2 * lanes * c), pairs)
                    for c in range(wide)
                ]
                for r in range(tall):
                    two = read(b, step(block, pair.index, 2, r * strides[0]), I32)
                    spread = b.bitcast(repeat(b, two, lanes), pairs)
                    for c in range(wide):
                        more = _pair_sums(b, instruction, spread, columns[c])
                        b.store(b.add(b.load(totals[r, c]), more), totals[r, c])
            corner = step(step(target, down.index, tall * strides[1]), across.index, lanes * wide)
            for r, c in tile:
                value = b.ashr(b.load(totals[r, c]), constant(WEIGHT_BITS))
                for name, limit in (("smax", 0 if rectify else -32768), ("smin", 32767)):
                    value = call(b, f"llvm.{name}.v{lanes}i32", sums, value, constant(limit))
                at = b.gep(corner, [I64(r * strides[1] + c * lanes)])
                write(b, at, b.trunc(value, ir.VectorType(I16, lanes)))

    def apply(_: Any, work: Any, source: Any, target: Any, weights: Any, at: Any) -> Any:
        return types.void(work, types.intp, types.intp, weights, types.intp), generate

    return primitive(apply)

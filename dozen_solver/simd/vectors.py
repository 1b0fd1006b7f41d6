"""A vector of 32 lanes as a numba value, so that kernels say exactly what is vectorised.

LLVM splits a vector into whatever registers the target has. Sums of int16 saturate and other
integers wrap, so results are the same on every target. Nothing here checks bounds, and offsets
count elements of the flattened array.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike, NDArray

LANES = 32
I8, I16, I32, I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))


def aligned(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line. A vector load across two lines costs double."""
    size = (math.prod(shape) if isinstance(shape, tuple) else shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Vector({dtype})")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, LANES))


register_model(Vector)(_VectorModel)


def primitive(typer: Callable[..., Any]) -> Callable[..., Any]:
    """An operation written in LLVM: ``typer`` returns its signature and a code generator."""
    made: Callable[..., Any] = intrinsic(prefer_literal=True)(typer)
    return made


def call(b: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return b.call(cgutils.get_or_insert_function(b.module, kind, name), args)


def pointer(ctx: Any, b: Any, kind: Any, array: Any, offset: Any) -> Any:
    return b.gep(ctx.make_array(kind)(ctx, b, array).data, [offset])


def read(b: Any, address: Any, kind: Any) -> Any:
    return b.load(b.bitcast(address, kind.as_pointer()), align=1, typ=kind)


def write(b: Any, address: Any, value: Any) -> None:
    b.store(value, b.bitcast(address, value.type.as_pointer()), align=1)


def repeat(b: Any, value: Any, count: int) -> Any:
    one = b.insert_element(ir.Constant(ir.VectorType(value.type, count), None), value, I32(0))
    return b.shuffle_vector(one, one, ir.Constant(ir.VectorType(I32, count), None))


@primitive
def load(_: Any, array: Any, offset: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return read(b, pointer(ctx, b, array, *args), ctx.get_value_type(sig.return_type))

    return Vector(array.dtype)(array, types.intp), generate


@primitive
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        write(b, pointer(ctx, b, array, args[0], args[1]), args[2])

    return types.void(array, types.intp, Vector(array.dtype)), generate


@primitive
def filled(_: Any, array: Any, value: Any) -> Any:
    """A vector of the array's kind with ``value`` in every lane."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return repeat(b, ctx.cast(b, args[1], value, array.dtype), LANES)

    return Vector(array.dtype)(array, value), generate


def _compare(b: Any, vector: Vector, relation: str, left: Any, right: Any) -> Any:
    compare = b.fcmp_ordered if isinstance(vector.dtype, types.Float) else b.icmp_signed
    return compare(relation, left, right)


@primitive
def _add(_: Any, left: Any, right: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        if left.dtype == types.int16:
            return call(b, f"llvm.sadd.sat.v{LANES}i16", args[0].type, *args)
        return (b.fadd if isinstance(left.dtype, types.Float) else b.add)(*args)

    return left(left, left), generate


def _plus(left, right):  # type: ignore[no-untyped-def]  # numba compares the two signatures
    return (lambda left, right: _add(left, right)) if isinstance(left, Vector) else None


overload(operator.add)(_plus)
overload(operator.iadd)(_plus)


@primitive
def as_floats(_: Any, vector: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return b.sitofp(args[0], ctx.get_value_type(sig.return_type))

    return Vector(types.float32)(vector), generate


@primitive
def where_positive(_: Any, test: Any, vector: Any) -> Any:
    """``vector`` in the lanes where ``test`` is above 0, and 0 elsewhere."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        zero = ir.Constant(args[0].type, None)
        return b.select(_compare(b, test, ">", args[0], zero), args[1], zero)

    return test(test, test), generate


@primitive
def relu(_: Any, vector: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        zero = ir.Constant(args[0].type, None)
        return b.select(_compare(b, vector, ">", args[0], zero), args[0], zero)

    return vector(vector), generate


@primitive
def excess(_: Any, vector: Any, limit: Any, most: Any) -> Any:
    """A sixteenth of how far each lane lies outside ``-limit`` to ``limit``, up to ``most``."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        def within(value: Any, bound: Any) -> Any:
            high = repeat(b, b.trunc(bound, value.type.element), LANES)
            for relation, edge in ((">", high), ("<", b.neg(high))):
                value = b.select(b.icmp_signed(relation, value, edge), edge, value)
            return value

        beyond = b.sub(args[0], within(args[0], args[1]))
        return within(b.ashr(beyond, ir.Constant(beyond.type, [4] * LANES)), args[2])

    return vector(vector, types.int64, types.int64), generate


@primitive
def at_least(_: Any, vector: Any, floor: Any) -> Any:
    """A bit for each lane that, taken as signed, is ``floor`` or more."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        floors = repeat(b, b.trunc(args[1], args[0].type.element), LANES)
        return b.zext(b.bitcast(b.icmp_signed(">=", args[0], floors), I32), I64)

    return types.int64(vector, types.int64), generate


@primitive
def larger(_: Any, left: Any, right: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return b.select(b.icmp_signed(">", *args), *args)

    return left(left, left), generate


@primitive
def half_up(_: Any, vector: Any) -> Any:
    """Half of each lane, rounded up."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        ones = ir.Constant(args[0].type, [1] * LANES)
        return b.lshr(b.add(args[0], ones), ones)

    return vector(vector), generate


def shuffle(sources: Sequence[int]) -> Callable[..., Any]:
    """Make the operation whose lane *i* is lane ``sources[i]``. The last source fills the rest."""
    lanes = [int(sources[min(lane, len(sources) - 1)]) for lane in range(LANES)]

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return b.shuffle_vector(args[0], args[0], ir.Constant(ir.VectorType(I32, LANES), lanes))

    return primitive(lambda _, vector: (vector(vector), generate))


def _chosen(b: Any, bits: Any) -> Any:
    return b.bitcast(b.trunc(bits, I32), ir.VectorType(ir.IntType(1), LANES))


@primitive
def bits_as_bytes(_: Any, bits: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return b.zext(_chosen(b, args[0]), ir.VectorType(I8, LANES))

    return Vector(types.uint8)(types.int64), generate


@primitive
def raised(_: Any, best: Any, vector: Any, bits: Any) -> Any:
    """``best``, with each int16 lane chosen by ``bits`` raised to ``vector``'s."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        higher = b.and_(b.icmp_signed(">", args[1], args[0]), _chosen(b, args[2]))
        return b.select(higher, args[1], args[0])

    return best(best, best, types.int64), generate


@primitive
def highest(_: Any, vector: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        lane = args[0].type.element
        return b.sext(call(b, f"llvm.vector.reduce.smax.v{LANES}{lane}", lane, args[0]), I64)

    return types.int64(vector), generate


@primitive
def scaled(_: Any, cells: Any, bits: Any, factor: Any, term: Any) -> Any:
    """Bytes chosen by ``bits`` become ``(byte * factor + term) >> 9``, worked in 16 bits."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        times, plus, nine = (repeat(b, b.trunc(v, I16), LANES) for v in (*args[2:], I64(9)))
        wide = b.zext(args[0], ir.VectorType(I16, LANES))
        moved = b.trunc(b.lshr(b.add(b.mul(wide, times), plus), nine), args[0].type)
        return b.select(_chosen(b, args[1]), moved, args[0])

    return cells(Vector(types.uint8), types.int64, types.int64, types.int64), generate


@primitive
def same(_: Any, left: Any, right: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return b.icmp_unsigned("==", b.bitcast(b.icmp_unsigned("!=", *args), I32), I32(0))

    return types.boolean(left, left), generate


@primitive
def count_bits(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda ctx, b, sig, args: b.ctpop(args[0])


@primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The position of the lowest set bit of a word that is not 0."""
    return types.int64(types.int64), lambda ctx, b, sig, args: b.cttz(args[0], cgutils.true_bit)


@primitive
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        address = b.bitcast(pointer(ctx, b, array, *args), I8.as_pointer())
        call(b, "llvm.prefetch.p0", ir.VoidType(), address, I32(0), I32(3), I32(1))

    return types.void(array, types.intp), generate


@primitive
def word_at(_: Any, array: Any, offset: Any) -> Any:
    """Eight bytes as one int64."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return read(b, pointer(ctx, b, array, *args), I64)

    return types.int64(array, types.intp), generate

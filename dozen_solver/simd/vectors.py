"""A vector of 32 lanes as a numba value, so that kernels say exactly what is vectorised.

LLVM splits a vector into whatever registers the target has. Sums of int16 saturate and other
integers wrap, so results are the same on every target. Nothing here checks bounds, and offsets
count elements of the flattened array.

Each ``@primitive`` is a numba intrinsic. Its body runs while a kernel compiles: it is given the
*types* of the arguments, and returns a signature and a function that generates LLVM from their
*values*. A kernel calls it without the first parameter, as in ``load(array, offset)``.
"""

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

from dozen_solver.runtime.compile import helper

LANES = 32
I8, I16, I32, I64 = ir.IntType(8), ir.IntType(16), ir.IntType(32), ir.IntType(64)
_CACHE_LINE = 64  # bytes


def aligned(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line. A vector load across two lines costs double."""
    size = (math.prod(shape) if isinstance(shape, tuple) else shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


class Vector(types.Type):  # type: ignore[misc]
    """The numba type of ``LANES`` values of ``dtype``, held in registers."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Vector({dtype})")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, LANES))


register_model(Vector)(_VectorModel)


# Tools for writing primitives.


def primitive(typer: Callable[..., Any]) -> Callable[..., Any]:
    """An operation written in LLVM: ``typer`` returns its signature and a code generator."""
    made: Callable[..., Any] = intrinsic(prefer_literal=True)(typer)
    return made


def call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call an LLVM intrinsic by its name."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def pointer(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Any:
    """The address of element ``offset`` of a numba array of type ``kind``."""
    return builder.gep(context.make_array(kind)(context, builder, array).data, [offset])


def read(builder: Any, address: Any, kind: Any) -> Any:
    """Load a value of LLVM type ``kind`` from an address of any type and alignment."""
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=1, typ=kind)


def write(builder: Any, address: Any, value: Any) -> None:
    """Store a value at an address of any type and alignment."""
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=1)


def repeat(builder: Any, value: Any, count: int) -> Any:
    """Broadcast a scalar to a vector of ``count`` lanes."""
    one = builder.insert_element(ir.Constant(ir.VectorType(value.type, count), None), value, I32(0))
    return builder.shuffle_vector(one, one, ir.Constant(ir.VectorType(I32, count), None))


def constant(kind: Any, value: int) -> Any:
    """A vector of LLVM type ``kind`` with ``value`` in every lane."""
    return ir.Constant(kind, [value] * kind.count)


def shifted_product(builder: Any, left: Any, right: Any, bits: int) -> Any:
    """Multiply int16 lanes in 32 bits, and shift down. By 16 bits, this is one instruction."""
    wide = ir.VectorType(I32, left.type.count)
    whole = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    return builder.trunc(builder.ashr(whole, constant(wide, bits)), left.type)


# Loading and storing.


@primitive
def load(_: Any, array: Any, offset: Any) -> Any:
    """The 32 elements of an array from ``offset`` on."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return read(
            builder,
            pointer(context, builder, array, *args),
            context.get_value_type(signature.return_type),
        )

    return Vector(array.dtype)(array, types.intp), generate


@primitive
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    """Write a vector to the 32 elements of an array from ``offset`` on."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        write(builder, pointer(context, builder, array, args[0], args[1]), args[2])

    return types.void(array, types.intp, Vector(array.dtype)), generate


@primitive
def filled(_: Any, array: Any, value: Any) -> Any:
    """A vector of the array's kind with ``value`` in every lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return repeat(builder, context.cast(builder, args[1], value, array.dtype), LANES)

    return Vector(array.dtype)(array, value), generate


# Arithmetic, lane by lane.


def _compare(builder: Any, vector: Vector, relation: str, left: Any, right: Any) -> Any:
    compare = builder.fcmp_ordered if isinstance(vector.dtype, types.Float) else builder.icmp_signed
    return compare(relation, left, right)


@primitive
def _add(_: Any, left: Any, right: Any) -> Any:
    """What ``+`` does to two vectors."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if left.dtype == types.int16:
            return call(builder, f"llvm.sadd.sat.v{LANES}i16", args[0].type, *args)
        return (builder.fadd if isinstance(left.dtype, types.Float) else builder.add)(*args)

    return left(left, left), generate


def _plus(left, right):  # type: ignore[no-untyped-def]  # numba compares the two signatures
    return (lambda left, right: _add(left, right)) if isinstance(left, Vector) else None


overload(operator.add)(_plus)
overload(operator.iadd)(_plus)


@helper
def add_to(array: NDArray[Any], offset: int, vector: Any) -> None:
    """Add a vector to the 32 elements of an array from ``offset`` on."""
    store(array, offset, load(array, offset) + vector)


@primitive
def product(_: Any, left: Any, right: Any, bits: Any) -> Any:
    """Each product of two int16 vectors' lanes, shifted down by a constant number of bits."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return shifted_product(builder, args[0], args[1], bits.literal_value)

    return left(left, left, bits), generate


@primitive
def as_floats(_: Any, vector: Any) -> Any:
    """Each integer lane as a float32."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], context.get_value_type(signature.return_type))

    return Vector(types.float32)(vector), generate


@primitive
def where_positive(_: Any, test: Any, vector: Any) -> Any:
    """``vector`` in the lanes where ``test`` is above 0, and 0 elsewhere."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = ir.Constant(args[0].type, None)
        return builder.select(_compare(builder, test, ">", args[0], zero), args[1], zero)

    return test(test, test), generate


@primitive
def relu(_: Any, vector: Any) -> Any:
    """Each lane, or 0 where it is negative."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = ir.Constant(args[0].type, None)
        return builder.select(_compare(builder, vector, ">", args[0], zero), args[0], zero)

    return vector(vector), generate


@primitive
def excess(_: Any, vector: Any, limit: Any, most: Any) -> Any:
    """A sixteenth of how far each lane lies outside ``-limit`` to ``limit``, up to ``most``."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def within(value: Any, bound: Any) -> Any:
            high = repeat(builder, builder.trunc(bound, value.type.element), LANES)
            for relation, edge in ((">", high), ("<", builder.neg(high))):
                value = builder.select(builder.icmp_signed(relation, value, edge), edge, value)
            return value

        vector, limit, most = args
        beyond = builder.sub(vector, within(vector, limit))
        return within(builder.ashr(beyond, constant(beyond.type, 4)), most)

    return vector(vector, types.int64, types.int64), generate


@primitive
def at_least(_: Any, vector: Any, floor: Any) -> Any:
    """A bit for each lane that, taken as signed, is ``floor`` or more."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        floors = repeat(builder, builder.trunc(args[1], args[0].type.element), LANES)
        return builder.zext(builder.bitcast(builder.icmp_signed(">=", args[0], floors), I32), I64)

    return types.int64(vector, types.int64), generate


@primitive
def larger(_: Any, left: Any, right: Any) -> Any:
    """The lane-wise maximum of two signed vectors."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_signed(">", *args), *args)

    return left(left, left), generate


@primitive
def half_up(_: Any, vector: Any) -> Any:
    """Half of each lane, rounded up."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        ones = constant(args[0].type, 1)
        return builder.lshr(builder.add(args[0], ones), ones)

    return vector(vector), generate


def shuffle(sources: Sequence[int]) -> Callable[..., Any]:
    """Make the operation whose lane *i* is lane ``sources[i]``. The last source fills the rest."""
    lanes = [int(sources[min(lane, len(sources) - 1)]) for lane in range(LANES)]

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.shuffle_vector(
            args[0], args[0], ir.Constant(ir.VectorType(I32, LANES), lanes)
        )

    return primitive(lambda _, vector: (vector(vector), generate))


# Between lanes and the bits of a word.


def _chosen(builder: Any, bits: Any) -> Any:
    """The low 32 bits of a word as a mask: bit *i* chooses lane *i*."""
    return builder.bitcast(builder.trunc(bits, I32), ir.VectorType(ir.IntType(1), LANES))


@primitive
def bits_as_bytes(_: Any, bits: Any) -> Any:
    """The low 32 bits of a word, each as a byte of 0 or 1."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(_chosen(builder, args[0]), ir.VectorType(I8, LANES))

    return Vector(types.uint8)(types.int64), generate


@primitive
def raised(_: Any, best: Any, vector: Any, bits: Any) -> Any:
    """``best``, with each int16 lane chosen by ``bits`` raised to ``vector``'s."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        best, vector, bits = args
        higher = builder.and_(builder.icmp_signed(">", vector, best), _chosen(builder, bits))
        return builder.select(higher, vector, best)

    return best(best, best, types.int64), generate


@primitive
def highest(_: Any, vector: Any) -> Any:
    """The largest lane, taken as signed."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lane = args[0].type.element
        return builder.sext(
            call(builder, f"llvm.vector.reduce.smax.v{LANES}{lane}", lane, args[0]), I64
        )

    return types.int64(vector), generate


@primitive
def sum_of_lanes(_: Any, vector: Any) -> Any:
    """The sum of all the lanes of an int16 vector. It neither wraps nor saturates."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = builder.sext(args[0], ir.VectorType(I32, LANES))
        return builder.sext(call(builder, f"llvm.vector.reduce.add.v{LANES}i32", I32, wide), I64)

    return types.int64(vector), generate


@primitive
def scaled(_: Any, cells: Any, bits: Any, factor: Any, term: Any) -> Any:
    """Bytes chosen by ``bits`` become ``(byte * factor + term) >> 9``, worked in 16 bits."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells, bits, factor, term = args
        wide = builder.zext(cells, ir.VectorType(I16, LANES))
        wide = builder.mul(wide, repeat(builder, builder.trunc(factor, I16), LANES))
        wide = builder.add(wide, repeat(builder, builder.trunc(term, I16), LANES))
        moved = builder.trunc(builder.lshr(wide, constant(wide.type, 9)), cells.type)
        return builder.select(_chosen(builder, bits), moved, cells)

    return cells(Vector(types.uint8), types.int64, types.int64, types.int64), generate


@primitive
def same(_: Any, left: Any, right: Any) -> Any:
    """Whether two vectors are equal in every lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        unequal_lanes = builder.bitcast(builder.icmp_unsigned("!=", *args), I32)
        return builder.icmp_unsigned("==", unequal_lanes, I32(0))

    return types.boolean(left, left), generate


# Single words.


@primitive
def count_bits(_: Any, word: Any) -> Any:
    """The population count of a word."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(
        args[0]
    )


@primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The position of the lowest set bit of a word that is not 0."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.cttz(
        args[0], cgutils.true_bit
    )


@primitive
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Ask for an element's cache line, which will soon be read."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(pointer(context, builder, array, *args), I8.as_pointer())
        for_reading, every_level, as_data = I32(0), I32(3), I32(1)
        call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, every_level, as_data)

    return types.void(array, types.intp), generate


@primitive
def word_at(_: Any, array: Any, offset: Any) -> Any:
    """Eight bytes as one int64."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return read(builder, pointer(context, builder, array, *args), I64)

    return types.int64(array, types.intp), generate

"""A vector of 32 lanes as a numba value, so that kernels say exactly what is vectorised.

LLVM splits a vector into whatever registers the target has. Sums of int16 saturate and other
integers wrap, so results are the same on every target. Nothing here checks bounds, and offsets
count elements of the flattened array.
"""

import functools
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


def primitive(typer: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn a function that generates LLVM into an operation that kernels call.

    Both run while a kernel compiles. ``typer`` is given the numba types of the arguments, and
    returns the signature. The function is given a builder, and then their values.
    """

    def decorate(generate: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pairs = zip(signature.args, args, strict=True)
            return generate(builder, *(_unwrapped(context, builder, *pair) for pair in pairs))

        typed = functools.wraps(generate)(lambda _, *kinds: (typer(*kinds), lower))
        made: Callable[..., Any] = intrinsic(prefer_literal=True)(typed)
        return made

    return decorate


def _unwrapped(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """An array as its first address, a record as each field's, and a literal as a Python value."""
    if isinstance(kind, types.Array):
        return context.make_array(kind)(context, builder, value).data
    if isinstance(kind, types.Record):
        return {name: builder.gep(value, [I64(0), I64(kind.offset(name))]) for name in kind.fields}
    return kind.literal_value if isinstance(kind, types.Literal) else value


def call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call an LLVM intrinsic by its name."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def read(builder: Any, address: Any, kind: Any) -> Any:
    """Load a value of LLVM type ``kind`` from an address of any type and alignment."""
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=1, typ=kind)


def write(builder: Any, address: Any, value: Any) -> None:
    """Store a value at an address of any type and alignment."""
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=1)


def picked(builder: Any, lanes: Sequence[int], first: Any, second: Any = None) -> Any:
    """These lanes of a vector, or of two that are numbered as one."""
    order = ir.Constant(ir.VectorType(I32, len(lanes)), list(lanes))
    return builder.shuffle_vector(first, first if second is None else second, order)


def repeat(builder: Any, value: Any, count: int) -> Any:
    """Broadcast a scalar to a vector of ``count`` lanes."""
    one = builder.insert_element(ir.Constant(ir.VectorType(value.type, count), None), value, I32(0))
    return picked(builder, [0] * count, one)


def constant(kind: Any, value: int) -> Any:
    """A vector of LLVM type ``kind`` with ``value`` in every lane."""
    return ir.Constant(kind, [value] * kind.count)


def lanewise(builder: Any, operation: str, left: Any, right: Any) -> Any:
    """An LLVM intrinsic such as ``smax``, of an integer vector and another or a number."""
    kind = left.type
    right = constant(kind, right) if isinstance(right, int) else right
    return call(builder, f"llvm.{operation}.v{kind.count}{kind.element}", kind, left, right)


def clamped(builder: Any, vector: Any, low: Any, high: Any) -> Any:
    return lanewise(builder, "smin", lanewise(builder, "smax", vector, low), high)


def shifted_product(builder: Any, left: Any, right: Any, bits: int) -> Any:
    """Multiply int16 lanes in 32 bits, and shift down. By 16 bits, this is one instruction."""
    wide = ir.VectorType(I32, left.type.count)
    whole = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    return builder.trunc(builder.ashr(whole, constant(wide, bits)), left.type)


def halved(builder: Any, vector: Any) -> Any:
    """Half of each unsigned lane, rounded up, which is one instruction."""
    wide = ir.VectorType(I32, LANES)
    one = constant(wide, 1)
    more = builder.add(builder.zext(vector, wide), one)
    return builder.trunc(builder.lshr(more, one), vector.type)


def _spread(builder: Any, word: Any, vector: Any) -> Any:
    """A word, cut down to fit, in every lane of a vector like ``vector``."""
    return repeat(builder, builder.trunc(word, vector.type.element), LANES)


def _alike(*vectors: Vector) -> Any:
    """The signature of an operation whose arguments and result all have one type."""
    return vectors[0](*[vectors[0]] * len(vectors))


# Loading and storing.


@primitive(lambda array, offset: Vector(array.dtype)(array, types.intp))
def load(builder: Any, array: Any, offset: Any) -> Any:
    """The 32 elements of an array from ``offset`` on."""
    return read(builder, builder.gep(array, [offset]), ir.VectorType(array.type.pointee, LANES))


@primitive(lambda array, offset, vector: types.void(array, types.intp, Vector(array.dtype)))
def store(builder: Any, array: Any, offset: Any, vector: Any) -> None:
    """Write a vector to the 32 elements of an array from ``offset`` on."""
    write(builder, builder.gep(array, [offset]), vector)


@primitive(lambda array, value: Vector(array.dtype)(array, array.dtype))
def filled(builder: Any, array: Any, value: Any) -> Any:
    """A vector of the array's kind with ``value`` in every lane."""
    return repeat(builder, value, LANES)


# Arithmetic, lane by lane. Only ``+`` takes floats.


@primitive(_alike)
def _add(builder: Any, left: Any, right: Any) -> Any:
    """What ``+`` does to two vectors."""
    if left.type.element == I16:
        return lanewise(builder, "sadd.sat", left, right)
    return (builder.add if isinstance(left.type.element, ir.IntType) else builder.fadd)(left, right)


def _plus(left, right):  # type: ignore[no-untyped-def]  # numba compares the two signatures
    return (lambda left, right: _add(left, right)) if isinstance(left, Vector) else None


overload(operator.add)(_plus)
overload(operator.iadd)(_plus)
half_up = primitive(_alike)(halved)
product = primitive(lambda left, right, bits: left(left, left, bits))(shifted_product)


@helper
def add_to(array: NDArray[Any], offset: int, vector: Any) -> None:
    """Add a vector to the 32 elements of an array from ``offset`` on."""
    store(array, offset, load(array, offset) + vector)


@primitive(lambda vector: Vector(types.float32)(vector))
def as_floats(builder: Any, vector: Any) -> Any:
    """Each integer lane as a float32."""
    return builder.sitofp(vector, ir.VectorType(ir.FloatType(), LANES))


@primitive(_alike)
def where_positive(builder: Any, test: Any, vector: Any) -> Any:
    """``vector`` in the lanes where ``test`` is above 0, and 0 elsewhere."""
    zero = constant(test.type, 0)
    return builder.select(builder.icmp_signed(">", test, zero), vector, zero)


@primitive(_alike)
def relu(builder: Any, vector: Any) -> Any:
    """Each lane, or 0 where it is negative."""
    return lanewise(builder, "smax", vector, 0)


@primitive(_alike)
def larger(builder: Any, left: Any, right: Any) -> Any:
    """The lane-wise maximum of two signed vectors."""
    return lanewise(builder, "smax", left, right)


@primitive(lambda vector, limit, most: vector(vector, limit, most))
def excess(builder: Any, vector: Any, limit: int, most: int) -> Any:
    """A sixteenth of how far each lane lies outside ``-limit`` to ``limit``, up to ``most``."""
    beyond = builder.sub(vector, clamped(builder, vector, -limit, limit))
    return clamped(builder, builder.ashr(beyond, constant(beyond.type, 4)), -most, most)


def shuffle(sources: Sequence[int]) -> Callable[..., Any]:
    """Make the operation whose lane *i* is lane ``sources[i]``. The last source fills the rest."""
    lanes = [int(sources[min(lane, len(sources) - 1)]) for lane in range(LANES)]
    return primitive(_alike)(lambda builder, vector: picked(builder, lanes, vector))


# Between lanes and the bits of a word.


def _chosen(builder: Any, bits: Any) -> Any:
    """The low 32 bits of a word as a mask: bit *i* chooses lane *i*."""
    return builder.bitcast(builder.trunc(bits, I32), ir.VectorType(ir.IntType(1), LANES))


@primitive(lambda vector, floor: types.int64(vector, types.int64))
def at_least(builder: Any, vector: Any, floor: Any) -> Any:
    """A bit for each lane that, taken as signed, is ``floor`` or more."""
    lanes = builder.icmp_signed(">=", vector, _spread(builder, floor, vector))
    return builder.zext(builder.bitcast(lanes, I32), I64)


@primitive(lambda bits: Vector(types.uint8)(types.int64))
def bits_as_bytes(builder: Any, bits: Any) -> Any:
    """The low 32 bits of a word, each as a byte of 0 or 1."""
    return builder.zext(_chosen(builder, bits), ir.VectorType(I8, LANES))


@primitive(lambda best, vector, bits: best(best, best, types.int64))
def raised(builder: Any, best: Any, vector: Any, bits: Any) -> Any:
    """``best``, with each int16 lane chosen by ``bits`` raised to ``vector``'s."""
    return builder.select(_chosen(builder, bits), lanewise(builder, "smax", best, vector), best)


@primitive(types.int64)
def highest(builder: Any, vector: Any) -> Any:
    """The largest lane, taken as signed."""
    lane = vector.type.element
    return builder.sext(call(builder, f"llvm.vector.reduce.smax.v{LANES}{lane}", lane, vector), I64)


@primitive(types.int64)
def sum_of_lanes(builder: Any, vector: Any) -> Any:
    """The sum of all the lanes of an int16 vector. It neither wraps nor saturates."""
    wide = builder.sext(vector, ir.VectorType(I32, LANES))
    return builder.sext(call(builder, f"llvm.vector.reduce.add.v{LANES}i32", I32, wide), I64)


@primitive(lambda cells, *words: cells(Vector(types.uint8), types.int64, types.int64, types.int64))
def scaled(builder: Any, cells: Any, bits: Any, factor: Any, term: Any) -> Any:
    """Bytes chosen by ``bits`` become ``(byte * factor + term) >> 9``, worked in 16 bits."""
    wide = builder.zext(cells, ir.VectorType(I16, LANES))
    wide = builder.mul(wide, _spread(builder, factor, wide))
    wide = builder.add(wide, _spread(builder, term, wide))
    moved = builder.trunc(builder.lshr(wide, constant(wide.type, 9)), cells.type)
    return builder.select(_chosen(builder, bits), moved, cells)


@primitive(lambda left, right: types.boolean(left, left))
def same(builder: Any, left: Any, right: Any) -> Any:
    """Whether two vectors are equal in every lane."""
    unequal_lanes = builder.bitcast(builder.icmp_unsigned("!=", left, right), I32)
    return builder.icmp_unsigned("==", unequal_lanes, I32(0))


# Single words.


@primitive(lambda word: types.int64(types.int64))
def count_bits(builder: Any, word: Any) -> Any:
    """The population count of a word."""
    return builder.ctpop(word)


@primitive(lambda word: types.int64(types.int64))
def lowest_bit(builder: Any, word: Any) -> Any:
    """The position of the lowest set bit of a word that is not 0."""
    return builder.cttz(word, cgutils.true_bit)


@primitive(lambda array, offset: types.void(array, types.intp))
def prefetch(builder: Any, array: Any, offset: Any) -> None:
    """Ask for an element's cache line, which will soon be read."""
    address = builder.bitcast(builder.gep(array, [offset]), I8.as_pointer())
    for_reading, every_level, as_data = I32(0), I32(3), I32(1)
    call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, every_level, as_data)


@primitive(lambda array, offset: types.int64(array, types.intp))
def word_at(builder: Any, array: Any, offset: Any) -> Any:
    """Eight bytes as one int64."""
    return read(builder, builder.gep(array, [offset]), I64)

"""Atomic operations on the int64 fields of a record, for threads that meet inside a kernel.

They have acquire and release order: a thread that reads a new value also sees all that the writer
did before writing it. The field's name must be a literal, as in ``atomic_load(counters, "made")``.
"""

from typing import Any

from llvmlite import ir
from numba import types

from .vectors import I8, I64, call, primitive


def _address(builder: Any, record: Any, field: Any, value: Any) -> Any:
    start = builder.bitcast(value, I8.as_pointer())
    offset = I64(record.offset(field.literal_value))
    return builder.bitcast(builder.gep(start, [offset]), I64.as_pointer())


@primitive
def atomic_load(_: Any, record: Any, field: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(builder, record, field, args[0]), "acquire", 8, typ=I64)

    return types.int64(record, field), generate


@primitive
def fetch_add(_: Any, record: Any, field: Any, amount: Any) -> Any:
    """Add ``amount`` to the field, and return what it held before."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(builder, record, field, args[0])
        return builder.atomic_rmw("add", address, args[2], "acq_rel")

    return types.int64(record, field, types.int64), generate


@primitive
def compare_and_swap(_: Any, record: Any, field: Any, old: Any, new: Any) -> Any:
    """Write ``new`` if the field still holds ``old``, and say whether it did."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(builder, record, field, args[0])
        outcome = builder.cmpxchg(address, args[2], args[3], "acq_rel", "acquire")
        return builder.extract_value(outcome, 1)

    return types.boolean(record, field, types.int64, types.int64), generate


@primitive
def pause(_: Any) -> Any:
    """Tell the processor that this loop only waits."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        if context.codegen().magic_tuple()[0].startswith("x86_64"):
            call(builder, "llvm.x86.sse2.pause", ir.VoidType())

    return types.void(), generate

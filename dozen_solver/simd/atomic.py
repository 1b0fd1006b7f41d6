"""Atomic operations on the int64 fields of a record, for threads that meet inside a kernel.

They have acquire and release order: a thread that reads a new value also sees all that the writer
did before writing it. The field's name must be a literal, as in ``atomic_load(counters, "made")``.
"""

from typing import Any

from llvmlite import ir
from numba import types

from .vectors import I64, call, primitive

_WORD = I64.as_pointer()


@primitive(types.int64)
def atomic_load(builder: Any, record: Any, field: str) -> Any:
    return builder.load_atomic(builder.bitcast(record[field], _WORD), "acquire", 8, typ=I64)


@primitive(lambda record, field, amount: types.void(record, field, types.int64))
def atomic_add(builder: Any, record: Any, field: str, amount: Any) -> None:
    builder.atomic_rmw("add", builder.bitcast(record[field], _WORD), amount, "acq_rel")


@primitive(lambda record, field, old, new: types.boolean(record, field, types.int64, types.int64))
def compare_and_swap(builder: Any, record: Any, field: str, old: Any, new: Any) -> Any:
    """Write ``new`` if the field still holds ``old``, and say whether it did."""
    outcome = builder.cmpxchg(builder.bitcast(record[field], _WORD), old, new, "acq_rel", "acquire")
    return builder.extract_value(outcome, 1)


@primitive(types.void)
def pause(builder: Any) -> None:
    """Tell the processor that this loop only waits."""
    if builder.module.triple.startswith("x86_64"):
        call(builder, "llvm.x86.sse2.pause", ir.VoidType())

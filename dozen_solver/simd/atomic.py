"""Words that threads share inside kernels. What is written before one is seen after it."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types

from .vectors import I64, call, pointer, primitive


@primitive
def observe(_: Any, array: Any, offset: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        return b.load_atomic(pointer(ctx, b, array, *args), "acquire", 8, typ=I64)

    return types.int64(array, types.intp), generate


@primitive
def increase(_: Any, array: Any, offset: Any, amount: Any) -> Any:
    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        b.atomic_rmw("add", pointer(ctx, b, array, args[0], args[1]), args[2], "acq_rel")

    return types.void(array, types.intp, types.int64), generate


@primitive
def replace(_: Any, array: Any, offset: Any, old: Any, new: Any) -> Any:
    """Write ``new`` if the word is still ``old``, and say whether it was."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> Any:
        word = pointer(ctx, b, array, args[0], args[1])
        return b.extract_value(b.cmpxchg(word, args[2], args[3], "acq_rel", "acquire"), 1)

    return types.boolean(array, types.intp, types.int64, types.int64), generate


@primitive
def pause(_: Any) -> Any:
    """Tell the processor that this loop only waits."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        if ctx.codegen().magic_tuple()[0].startswith("x86_64"):
            call(b, "llvm.x86.sse2.pause", ir.VoidType())

    return types.void(), generate

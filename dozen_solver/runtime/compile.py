"""The one place that sets compile options. An edit here recompiles every kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy.ma  # noqa: F401  # or numba would import it at a call, where a fork does not wait

from dozen_solver.errors import InputError

from .kernel_cache import KernelCache
from .link_only import LinkOnlyCompiler

__all__ = ["helper", "kernel", "subroutine"]

Function = TypeVar("Function", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise InputError(
        "NUMBA_DISABLE_JIT is set, but the solver's vector code cannot run as plain Python: "
        "unset that environment variable"
    )

# Without the runtime there is no reference counting in inner loops, and no allocation either.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FOR_KERNELS_ONLY = {"no_cpython_wrapper": True, "pipeline_class": LinkOnlyCompiler}


def kernel(function: Function) -> Function:
    """A function that Python calls. Its first call loads it from the cache, or compiles it."""
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """A large function that only kernels call. It is cached as part of them, but not inlined."""
    return cast(Function, numba.njit(**_FOR_KERNELS_ONLY, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """A small function that only kernels call. It is inlined, and cached as part of them."""
    compiled = numba.njit(forceinline=True, **_FOR_KERNELS_ONLY, **_OPTIONS)(function)
    return cast(Function, compiled)

"""The one place that sets compile options. An edit here recompiles every kernel."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy.ma  # noqa: F401  # or numba would import it at a call, where a fork does not wait
from numba.core import codegen, compiler

from dozen_solver.errors import InputError

from .kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise InputError(
        "NUMBA_DISABLE_JIT is set, but the solver's vector code cannot run as plain Python: "
        "unset that environment variable"
    )


class LinkOnlyCompiler(compiler.Compiler):  # type: ignore[misc]
    """Halves the time of compiling, by leaving alone the functions that only kernels call.

    numba optimises every function and makes machine code of it, and then does both again inside
    each caller. Only the kernel's copy ever runs, so the others can stop at LLVM's form.
    """

    def __init__(self, typing: Any, target: Any, _library: Any, *others: Any) -> None:
        super().__init__(typing, target, _LinkOnlyLibrary(target.codegen(), "helper"), *others)


class _LinkOnlyLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    # numba would write a pointer into the machine code, and there is none.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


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

"""The one place that sets compile options, and a cache that cannot serve stale code.

The cache's folder is named after the sources, so an edit starts a new one. Each kernel must keep
to one signature: concurrent first runs can mix up several.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite
import numba

from .cache import KERNELS, cache_folder
from .sources import source_key

__all__ = ["CACHE", "helper", "kernel"]

Function = TypeVar("Function", bound=Callable[..., Any])

CACHE = cache_folder(f"{KERNELS}/{source_key()}-{numba.__version__}-{llvmlite.__version__}")
"""The folder of the compiled kernels, or None if none is writable."""

# Without the runtime there is no reference counting in inner loops, and no allocation either.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_DECORATING = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile, at its first call, a function that Python calls."""
    with _DECORATING:
        before = numba.config.CACHE_DIR  # numba reads it once, while decorating
        numba.config.CACHE_DIR = str(CACHE or before)
        try:
            return cast(Function, numba.njit(cache=CACHE is not None, **_OPTIONS)(function))
        finally:
            numba.config.CACHE_DIR = before


def helper(function: Function) -> Function:
    """A small function that only kernels call. It is inlined, and cached as part of them."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    return cast(Function, compiled)

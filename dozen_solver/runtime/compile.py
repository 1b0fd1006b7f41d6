"""The one place that sets compile options, and a cache that cannot serve stale code.

numba stamps a cached function with its own file only, so an edit to a callee or a constant
elsewhere would go unnoticed. Here the folder's name is a hash of every source that a kernel can
see. Each kernel must keep to one signature: concurrent first runs can mix up several.
"""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba

from .cache import KERNELS, cache_folder

__all__ = ["CACHE", "helper", "kernel"]

Function = TypeVar("Function", bound=Callable[..., Any])


def _source_hash() -> str:
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(f"{numba.__version__} {llvmlite.__version__}".encode())
    for source in sorted(
        path
        for part in (
            "board.py",
            "runtime/*.py",
            "simd/*.py",
            "packed/*.py",
            "network/*.py",
            "beam/*.py",
            "proofs/*.py",
            "training/*.py",
        )
        for path in package.glob(part)
    ):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


CACHE = cache_folder(f"{KERNELS}/{_source_hash()}")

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

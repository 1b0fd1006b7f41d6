"""Keeps compiled kernels on disk, in place of numba's own cache.

numba's cache has no checksums, so a damaged file can crash the process. It also has an index,
which processes that start together can mix up. Here each compiled function is one sealed file,
named by a hash of all that went into it. Packing and unpacking the code is still left to numba.
"""

from __future__ import annotations

import hashlib
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
from llvmlite import binding as llvm
from numba.core import caching, compiler, compiler_lock, serialize

from .cache import KERNELS, announce, cache_root, read_sealed, write_sealed
from .forks import wait_at_fork
from .sources import source_key

_TOOLS = sys.version, numba.__version__, llvmlite.__version__
_SETTINGS = int(numba.config.OPT), numba.config.BOUNDSCHECK

wait_at_fork(compiler_lock.global_compiler_lock)
wait_at_fork(llvm.ffi.lib._lock)  # also taken to free an LLVM object, in any thread


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One kernel's files. numba asks it for the code before compiling, and tells it afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if function.__closure__:
            raise TypeError(f"{function.__name__} cannot be cached, as it captures variables")
        self._name = function.__name__
        self._sources = function.__module__, source_key(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's cache would first load the whole compiler, of which finished code needs nothing.
        packed = read_sealed(self._path(signature, context))
        if packed is None:
            announce("Compiling the solver for this processor, which takes about ten seconds.")
            return None
        return _rebuild(context, *pickle.loads(packed))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses that hold only in this process
            packed = serialize.dumps(compiled._reduce())
            write_sealed(self._path(signature, compiled.target_context), packed)

    def _path(self, signature: Any, context: Any) -> Path:
        processor = context.codegen().magic_tuple()
        inputs = self._sources, str(signature), processor, _TOOLS, _SETTINGS
        digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
        return cache_root() / KERNELS / f"{self._name}-{digest[:20]}.bin"


def _rebuild(context: Any, library: Any, description: Any, *others: Any) -> Any:
    """Load the machine code, and put off parsing its LLVM form, which takes three times as long.

    That form is needed only to compile another kernel that calls this one. Until then numba is
    given a stand-in, which tells it the name of the entry point.
    """
    name, kind, (machine_code, bitcode) = library
    entry_point = f'define void @"{description.llvm_cpython_wrapper_name}"() {{ ret void }}'
    stand_in = name, kind, (machine_code, llvm.parse_assembly(entry_point).as_bitcode())
    compiled = compiler.CompileResult._rebuild(context, stand_in, description, *others)
    compiled.library._get_module_for_linking = lambda: llvm.parse_bitcode(bitcode)
    return compiled

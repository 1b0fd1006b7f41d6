"""Keeps compiled kernels on disk, in place of numba's own cache.

numba's cache has no checksums, so a damaged file can crash the process. It also has an index,
which processes that start together can mix up. Here each compiled function is one sealed file,
named by a hash of all that went into it. Packing and unpacking the code is still left to numba.
"""

import functools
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

from .cache import KERNELS, announce, read_sealed, write_sealed
from .forks import wait_at_fork

_TOOLS = sys.version, numba.__version__, llvmlite.__version__

_PACKAGE = Path(__file__).parents[1]
SHARED_SOURCES = ("board.py", "runtime/compile.py", "simd/*.py", "packed/*.py", "network/*.py")
"""What may go into a kernel besides the files of its own folder."""

_OF_NO_EFFECT = ("THREAD", "CACHE")
"""Settings of numba with these words in their names do not reach the machine code."""

wait_at_fork(compiler_lock.global_compiler_lock)
wait_at_fork(llvm.ffi.lib._lock)  # also taken to free an LLVM object, in any thread


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One kernel's files. numba asks it for the code before compiling, and tells it afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if function.__closure__:
            raise TypeError(f"{function.__name__} cannot be cached, as it captures variables")
        self._name = function.__name__
        self._sources = function.__module__, source_key(Path(function.__code__.co_filename).parent)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's cache would first load the whole compiler, of which finished code needs nothing.
        packed = read_sealed(self._path(signature, context))
        if packed is None:
            announce("Compiling the solver for this processor, which takes some seconds.")
            return None
        return _rebuild(context, *pickle.loads(packed))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses that hold only in this process
            packed = serialize.dumps(compiled._reduce())
            write_sealed(self._path(signature, compiled.target_context), packed)

    def _path(self, signature: Any, context: Any) -> Path:
        processor = context.codegen().magic_tuple()
        inputs = self._sources, str(signature), processor, _TOOLS, _settings()
        digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
        return Path(KERNELS, f"{self._name}-{digest[:20]}.bin")


@functools.cache
def source_key(folder: Path) -> str:
    """A hash of all the sources that the kernels of a folder can see.

    numba stamps a cached function with its own file only, so an edit to a callee or a constant in
    another file would go unnoticed, and the old code would run.
    """
    shared = (file for pattern in SHARED_SOURCES for file in _PACKAGE.glob(pattern))
    texts = sorted(file.read_bytes() for file in {*shared, *folder.glob("*.py")})
    return hashlib.sha256(b"\0".join(texts)).hexdigest()


def _settings() -> list[tuple[str, str]]:
    """numba's settings, which its environment variables and its configuration file change."""
    return sorted(
        (name, str(value))
        for name, value in vars(numba.config).items()
        if name.isupper() and not any(word in name for word in _OF_NO_EFFECT)
    )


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

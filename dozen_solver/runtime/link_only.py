"""Halves the time of compiling, by leaving alone the functions that only kernels call.

numba optimises every function and makes machine code of it, and then does both again inside each
caller, at every level. Only the kernel's copy ever runs, so the others can stop at LLVM's form.
"""

from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler


class LinkOnlyCompiler(compiler.Compiler):  # type: ignore[misc]
    """A ``pipeline_class`` for a function that is never called from Python."""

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

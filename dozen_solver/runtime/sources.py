"""The key of a cached kernel: a hash of its module and of all the modules that it can see.

numba stamps a cached function with its own file only, so an edit to a callee or a constant in
another file would go unnoticed, and the old code would run.
"""

from __future__ import annotations

import functools
import hashlib
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]

DEAD_ENDS = {ROOT / "dozen_solver" / "board.py", ROOT / "dozen_solver" / "runtime" / "compile.py"}
"""Kernels see these, but nothing that they import goes into compiled code."""

# Parsing the sources would add a tenth to every start. A test checks this against a real parser.
_IMPORT = re.compile(r"\n *(?:from (\.?)([\w.]*) )?import (\([^)]*\)|.*)")
_IMPORTED_NAME = re.compile(r"([\w.]+)(?: as \w+)?")
_OUR_PACKAGES = ("dozen_solver", "solver_common")


@functools.cache
def source_key(module: Path) -> str:
    texts = sorted(_text(source) for source in sources_seen_by(module))
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def sources_seen_by(module: Path) -> set[Path]:
    """A module's file, and those of ours that it imports, directly or not."""
    seen: set[Path] = set()
    found = {module}
    while found:
        seen |= found
        found = {file for source in found - DEAD_ENDS for file in _imports(source)} - seen
    return seen


@functools.cache
def _text(source: Path) -> str:
    return source.read_text(encoding="utf-8")


@functools.cache
def _imports(source: Path) -> set[Path]:
    files: set[Path | None] = set()
    for dot, origin, names in _IMPORT.findall("\n" + _text(source)):
        if not (dot or (origin or names).startswith(_OUR_PACKAGES)):
            continue
        folder = source.parent if dot else ROOT
        file = _file_of(folder, origin)
        if file and file.name != "__init__.py":
            files.add(file)
            continue
        for name in _IMPORTED_NAME.findall(names):  # each is a module, or else the package's own
            files.add(_file_of(folder, f"{origin}.{name}") or file)
    return {file for file in files if file}


@functools.cache
def _file_of(folder: Path, dotted_name: str) -> Path | None:
    module = folder.joinpath(*dotted_name.split("."))
    file = module / "__init__.py" if module.is_dir() else module.with_suffix(".py")
    return file if file.is_file() else None

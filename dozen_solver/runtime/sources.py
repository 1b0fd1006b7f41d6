"""The key of the kernel cache: a hash of every source that a kernel can see.

numba stamps a cached function with its own file only, so an edit to a callee or a constant in
another file would go unnoticed, and the old code would run.
"""

from __future__ import annotations

import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

UNSEEN_BY_KERNELS = frozenset(
    {
        "__init__.py",
        "__main__.py",
        "analysis",
        "censuses",
        "cli",
        "deals.py",
        "game",
        "notation",
        "schedule.py",
        "settings.py",
        "solution.py",
        "solver.py",
        "startup.py",
    }
)
"""The parts of the package that can be edited without a recompile.

Everything else counts, ``solver_common`` too, so forgetting to list a new module is safe. A test
follows the imports of every module that has a kernel, and fails if one leads here.
"""


def source_key(package: Path = PACKAGE) -> str:
    parts = [part for part in package.iterdir() if part.name not in UNSEEN_BY_KERNELS]
    parts.append(package.with_name("solver_common"))
    digest = hashlib.sha256()
    for source in sorted(source for part in parts for source in _sources(part)):
        digest.update(source.relative_to(package.parent).as_posix().encode())
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _sources(part: Path) -> list[Path]:
    paths = part.rglob("*.py") if part.is_dir() else [part]
    # An editor's lock file, such as .#board.py, is no module and may not be readable.
    return [path for path in paths if path.suffix == ".py" and path.stem.isidentifier()]

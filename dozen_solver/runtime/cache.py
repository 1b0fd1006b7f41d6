"""The cache folder."""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs

from solver_common.files import write_atomically

CACHE_PARTS = KERNELS, TABLES = "dozen-kernels", "dozen-tables"

_SEAL_SIZE = 32


def cache_root() -> Path:
    """``DOZEN_CACHE_DIR`` if it is set, or else the platform's cache folder."""
    return Path(os.environ.get("DOZEN_CACHE_DIR") or platformdirs.user_cache_dir("dozen-solver"))


def cache_folder(name: str) -> Path | None:
    """A writable folder in the cache, or None if there can be none."""
    folder = cache_root() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def write_sealed(path: Path, content: bytes) -> None:
    """Store ``content`` with a checksum. If that cannot be done, the next run makes it again."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, _seal(path, content))


def read_sealed(path: Path) -> bytes | None:
    """What ``write_sealed`` stored under this name, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content, seal = stored[:-_SEAL_SIZE], stored[-_SEAL_SIZE:]
    return content if seal == _seal(path, content) else None


def _seal(path: Path, content: bytes) -> bytes:
    """It covers the name too, so that one whole file cannot pass for another."""
    return hashlib.sha256(path.name.encode() + content).digest()

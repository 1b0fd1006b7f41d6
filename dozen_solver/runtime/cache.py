"""The cache folder."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

import platformdirs

__all__ = ["cache_folder", "cache_root"]

CACHE_PARTS = KERNELS, TABLES = "dozen-kernels", "dozen-tables"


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

"""The cache folder, and writing files so that a crash leaves the old one or the new one."""

from __future__ import annotations

import contextlib
import os
import tempfile
import uuid
from pathlib import Path

import platformdirs

__all__ = ["cache_folder", "cache_root", "write_atomically"]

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


def write_atomically(path: Path, *parts: bytes | memoryview) -> None:
    """Replace ``path`` in one step. Two writers at once leave one whole file."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()

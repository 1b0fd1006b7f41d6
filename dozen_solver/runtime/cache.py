"""The cache folder. All that it holds can be made again, so no failure here is an error."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import logging
import os
import time
from pathlib import Path

import platformdirs

from solver_common.files import write_atomically

CACHE_PARTS = KERNELS, TABLES = "dozen-kernels", "dozen-tables"

_DAY = 24 * 3600
KEPT_SECONDS = {"*.bin": 30 * _DAY, ".*.part": _DAY}
"""How long a file may lie unused. Other releases share the folder; a draft was left by a crash."""

_SEAL_SIZE = 32


def cache_root() -> Path:
    """``DOZEN_CACHE_DIR`` if it is set, or else the platform's cache folder."""
    return Path(os.environ.get("DOZEN_CACHE_DIR") or platformdirs.user_cache_dir("dozen-solver"))


@functools.cache
def announce(text: str) -> None:
    """Tell the user, once, why there is a wait. The command line shows this log."""
    logging.getLogger(__name__).info(text)


def store(path: Path, *parts: bytes | memoryview) -> None:
    """Write a file in the cache, if that can be done."""
    _delete_unused(path.parent)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, *parts)
    except OSError as error:
        announce(
            f"Cannot write to the cache in {cache_root()} ({error.strerror}), so the next run will "
            "be slow too. DOZEN_CACHE_DIR can name another folder."
        )


def mark_used(path: Path) -> None:
    with contextlib.suppress(OSError):  # the cache may be read-only
        os.utime(path)


def _delete_unused(folder: Path) -> None:
    for pattern, seconds in KEPT_SECONDS.items():
        with contextlib.suppress(OSError):
            for path in folder.glob(pattern):
                status = path.stat()
                if max(status.st_atime, status.st_mtime) < time.time() - seconds:
                    path.unlink()


def write_sealed(path: Path, content: bytes) -> None:
    """Store ``content`` with a checksum."""
    store(path, content, _seal(path, content))


def read_sealed(path: Path) -> bytes | None:
    """What ``write_sealed`` stored under this name, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    mark_used(path)
    content, seal = stored[:-_SEAL_SIZE], stored[-_SEAL_SIZE:]
    return content if seal == _seal(path, content) else None


def _seal(path: Path, content: bytes) -> bytes:
    """It covers the name too, so that one whole file cannot pass for another."""
    return hashlib.sha256(path.name.encode() + content).digest()

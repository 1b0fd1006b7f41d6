"""The cache folder. All that it holds can be made again, so no failure here is an error."""

import contextlib
import errno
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
    """``DOZEN_CACHE_DIR`` if it is set, or else the platform's cache folder.

    Raises:
        OSError: there is none, as for a user with no home folder.
    """
    if chosen := os.environ.get("DOZEN_CACHE_DIR"):
        return Path(chosen)
    with contextlib.suppress(RuntimeError):  # some versions raise this, and others leave "~" in
        if (usual := platformdirs.user_cache_path("dozen-solver")).is_absolute():
            return usual
    raise OSError(errno.ENOENT, "this user has no home folder to keep a cache in")


@functools.cache
def announce(text: str) -> None:
    """Tell the user, once, why there is a wait. The command line shows this log."""
    logging.getLogger(__name__).info(text)


def store(name: Path, *parts: bytes | memoryview) -> None:
    """Write a file below the cache's root, if that can be done."""
    try:
        path = cache_root() / name
        _delete_unused(path.parent)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, *parts)
    except OSError as error:
        announce(
            f"Cannot write to the cache ({error.strerror}), so the next run will be slow too. "
            "DOZEN_CACHE_DIR can name another folder."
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


def write_sealed(name: Path, content: bytes) -> None:
    """Store ``content`` with a checksum."""
    store(name, content, _seal(name, content))


def read_sealed(name: Path) -> bytes | None:
    """What ``write_sealed`` stored under this name, or None if it is missing or damaged."""
    try:
        path = cache_root() / name
        stored = path.read_bytes()
    except OSError:
        return None
    mark_used(path)
    content, seal = stored[:-_SEAL_SIZE], stored[-_SEAL_SIZE:]
    return content if seal == _seal(name, content) else None


def _seal(name: Path, content: bytes) -> bytes:
    """It covers the name too, so that one whole file cannot pass for another."""
    return hashlib.sha256(name.name.encode() + content).digest()

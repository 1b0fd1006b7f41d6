"""The pattern database's file: built once, kept in the cache folder, and checked at every load.

The file holds the database and then its CRC-32.
"""

from __future__ import annotations

import contextlib
import hashlib
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from dozen_solver.board import HIGHEST, STEPS, TARGET, step_result
from dozen_solver.packed.boards import Bytes
from dozen_solver.runtime.cache import TABLES, cache_folder, cache_root
from solver_common.files import write_atomically

from .pattern_database import DATABASE_SIZE, DEAD, build, entry

KEPT_DAYS = 30
"""Another release may share the folder, so its file goes only when unread for this long."""

_lock = threading.Lock()
_database: Bytes | None = None


def pattern_database(report: Callable[[int], None] = lambda depth: None) -> Bytes:
    """The database, shared by all threads. If it has to be built, ``report`` gets each depth."""
    global _database
    with _lock:
        if _database is None:
            _database = load_or_build(report)
        return _database


def load_or_build(report: Callable[[int], None]) -> Bytes:
    path = cache_root() / TABLES / file_name()
    database = _read(path)
    if database is None:
        database = build(report)
        if cache_folder(TABLES):
            with contextlib.suppress(OSError):  # with a full disk it is held in memory
                write_atomically(path, database.data, _checksum(database))
    _delete_unused(in_use=path)
    return database


def file_name() -> str:
    """A hash of the rules and the layout, so that a change to either never reads an old file.

    It is taken from what they do and not from their source, which spares a rebuild at other edits.
    """
    rules = [step_result(value, *step) for value in range(1, HIGHEST + 1) for step in STEPS]
    index = entry.py_func  # type: ignore[attr-defined]
    layout = DATABASE_SIZE, DEAD, index(2, 3, 5, 7), index(7, 5, 3, 2)
    digest = hashlib.sha256(repr((rules, TARGET, layout)).encode())
    return f"blocks-{digest.hexdigest()[:16]}.bin"


def _checksum(database: Bytes) -> bytes:
    return zlib.crc32(database.data).to_bytes(4)


def _read(path: Path) -> Bytes | None:
    """The stored database, or None if it is missing or damaged."""
    database = np.empty(DATABASE_SIZE, np.uint8)
    try:
        with path.open("rb") as file:
            size = file.readinto(database.data)
            rest = file.read(5)  # a byte more than the checksum shows a file that is too long
    except OSError:
        return None
    return database if size == DATABASE_SIZE and rest == _checksum(database) else None


def _delete_unused(in_use: Path) -> None:
    too_old = time.time() - KEPT_DAYS * 24 * 3600
    with contextlib.suppress(OSError):  # the folder may be read-only
        if in_use.exists():
            in_use.touch()  # not every file system notes a read
        for path in in_use.parent.glob("blocks-*.bin"):
            status = path.stat()
            if max(status.st_atime, status.st_mtime) < too_old:
                path.unlink()

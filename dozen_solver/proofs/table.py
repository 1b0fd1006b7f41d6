"""The table of 2x2 blocks: built once, kept in the cache folder, and checked at every load."""

from __future__ import annotations

import contextlib
import threading
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from dozen_solver.board import HIGHEST
from dozen_solver.packed.boards import Bytes
from dozen_solver.runtime.cache import TABLES, cache_folder, cache_root
from solver_common.files import write_atomically

from .table_kernels import DEAD, TABLE_SIZE, deepen

NAME = "blocks-v1.bin"
"""The file is the table, then its CRC-32. A new layout needs a new name."""

_lock = threading.Lock()
_table: Bytes | None = None


def block_table(report: Callable[[int], None] = lambda depth: None) -> Bytes:
    """The table, shared by all threads. If it has to be built, ``report`` gets each depth."""
    global _table
    with _lock:
        if _table is None:
            _table = stored(report)
        return _table


def stored(report: Callable[[int], None]) -> Bytes:
    table = _read(cache_root() / TABLES / NAME)
    if table is None:
        table = build(report)
        if folder := cache_folder(TABLES):
            with contextlib.suppress(OSError):  # with a full disk it is held in memory
                write_atomically(folder / NAME, table.data, _checksum(table))
    return table


def build(report: Callable[[int], None]) -> Bytes:
    table = np.full(TABLE_SIZE, DEAD, np.uint8)
    depth, visited, before = 0, 0, -1
    while visited != before:  # in the end only the dead blocks are visited, again and again
        depth += 1
        report(depth)
        before, visited = visited, sum(deepen(table, depth, n) for n in range(1, HIGHEST + 1))
    return table


def _checksum(table: Bytes) -> bytes:
    return zlib.crc32(table.data).to_bytes(4)


def _read(path: Path) -> Bytes | None:
    table = np.empty(TABLE_SIZE, np.uint8)
    try:
        with path.open("rb") as file:
            whole = file.readinto(table.data) == TABLE_SIZE and file.read(5) == _checksum(table)
    except OSError:
        return None
    return table if whole else None

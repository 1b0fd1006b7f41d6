"""The pattern database's file: built once, kept in the cache, and checked whenever it is read.

One board's bound needs only 50 of the database's 9,801 *pages*, so a quick run reads just those.
The file holds the database, a CRC-32 of each page, and one of the whole. It is read and not mapped,
so that what has been checked cannot change afterwards.
"""

import functools
import hashlib
import mmap
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from dozen_solver.board import HIGHEST, STEPS, TARGET, Board, step_result
from dozen_solver.packed.boards import Bytes
from dozen_solver.runtime.cache import TABLES, announce, cache_root, mark_used, store
from dozen_solver.runtime.forks import loading

from .bounds import BLOCKS_ON
from .pattern_database import DATABASE_SIZE, DEAD, MARGIN, build, plain_entry

PAGE = PAGES = HIGHEST**2
"""A page holds the blocks that have one bottom row."""
_CRC_SIZE = 4
_WHOLE_CRC_AT = DATABASE_SIZE + PAGES * _CRC_SIZE
_FILE_SIZE = _WHOLE_CRC_AT + _CRC_SIZE

_whole: Bytes | None = None
_has_read_pages = False


def pattern_database() -> Bytes:
    """The whole database, shared by all threads."""
    if _whole is not None:
        return _whole
    with loading:
        return load_whole()


def database_for(board: Board) -> Bytes:
    """A database that has at least what this board's own bound needs. Other entries may be 0.

    Only the first board gets a part, as a second is usually one of many.
    """
    global _has_read_pages
    if _whole is None and not _has_read_pages:
        _has_read_pages = True
        part = read_pages(pages_of(board))
        if part is not None:
            return part
    return pattern_database()


def load_whole(report: Callable[[int], None] = lambda depth: None) -> Bytes:
    """``pattern_database``, for a thread on whose behalf ``loading`` is held. See ``build``."""
    global _whole
    if _whole is None:
        _whole = read_or_build(report)
    return _whole


def read_or_build(report: Callable[[int], None]) -> Bytes:
    database = _read_whole()
    if database is None:
        announce("Building the table of 2x2 blocks, which takes a few seconds.")
        database = build(report)
        page_crcs = b"".join(_crc(database[_span(page)]) for page in range(PAGES))
        store(Path(TABLES, file_name()), database.data, page_crcs, _crc(database))
    return database


def is_stored() -> bool:
    """Whether there is a file of the right size. It may still be damaged."""
    try:
        return _path().stat().st_size == _FILE_SIZE
    except OSError:
        return False


def blank_database() -> Bytes:
    """Zeros that take no memory until written. With ``np.zeros`` each write would take 2 MB."""
    return np.frombuffer(mmap.mmap(-1, DATABASE_SIZE), np.uint8)


def pages_of(board: Board) -> set[int]:
    """The pages that ``fill_sheet`` reads."""
    bottom_rows = BLOCKS_ON[5:][["c", "d"]].ravel().tolist()
    entries = (plain_entry(1, 1, board.cells[c], board.cells[d]) for c, d in bottom_rows)
    return {(entry - MARGIN) // PAGE for entry in entries}


def read_pages(pages: Iterable[int]) -> Bytes | None:
    """A blank database with these pages filled in, or None if one is missing or damaged."""
    database = blank_database()
    try:
        with _path().open("rb") as file:
            for page in pages:
                entries = database[_span(page)]
                file.seek(_span(page).start)
                file.readinto(entries.data)
                file.seek(DATABASE_SIZE + page * _CRC_SIZE)
                if file.read(_CRC_SIZE) != _crc(entries):
                    return None
    except OSError:
        return None
    mark_used(_path())
    return database


def _read_whole() -> Bytes | None:
    """The stored database, or None if it is missing or damaged."""
    database = np.empty(DATABASE_SIZE, np.uint8)
    try:
        with _path().open("rb") as file:
            file.readinto(database.data)
            file.seek(_WHOLE_CRC_AT)
            crc = file.read(_CRC_SIZE + 1)  # a byte more shows a file that is too long
    except OSError:
        return None
    mark_used(_path())
    return database if crc == _crc(database) else None


def _span(page: int) -> slice:
    return slice(MARGIN + page * PAGE, MARGIN + (page + 1) * PAGE)


def _crc(entries: Bytes) -> bytes:
    """It covers the file's name too, so that a database for other rules cannot pass."""
    return zlib.crc32(entries.data, zlib.crc32(file_name().encode())).to_bytes(_CRC_SIZE)


def _path() -> Path:
    return cache_root() / TABLES / file_name()


@functools.cache
def file_name() -> str:
    """A hash of the rules and the layout, so that a change to either never reads an old file.

    It is taken from what they do and not from their source, which spares a rebuild at other edits.
    """
    rules = [step_result(value, *step) for value in range(1, HIGHEST + 1) for step in STEPS]
    layout = _FILE_SIZE, DEAD, plain_entry(2, 3, 5, 7), plain_entry(7, 5, 3, 2)
    digest = hashlib.sha256(repr((rules, TARGET, layout)).encode())
    return f"blocks-{digest.hexdigest()[:16]}.bin"

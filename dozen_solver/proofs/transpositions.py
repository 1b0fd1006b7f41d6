"""IDA*'s transposition table. It holds whole boards, so no collision can spoil a proof."""

from typing import NamedTuple

import numpy as np

from dozen_solver.packed.boards import SIZE, Bytes
from dozen_solver.packed.hashes import plain_hash, slot_of
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.vectors import aligned, load, prefetch, same, store


class TranspositionTable(NamedTuple):
    """One entry of 33 bytes to a slot. A new entry always replaces the old one."""

    boards: Bytes
    depths: Bytes
    """The depth at which each board was searched."""


def new_table(entries: int) -> TranspositionTable:
    return TranspositionTable(aligned((entries, SIZE), np.uint8), np.zeros(entries, np.uint8))


@helper
def prefetch_slot(table: TranspositionTable, boards: Bytes, depth: int) -> int:
    """The slot of ``boards[depth]``, which starts on its way from memory."""
    slot = slot_of(plain_hash(boards, depth), len(table.depths))
    prefetch(table.boards, slot * SIZE)
    return slot


@helper
def probe_and_store(table: TranspositionTable, slot: int, boards: Bytes, depth: int) -> bool:
    """Whether ``boards[depth]`` was already searched with as many moves left. If not, note it."""
    board = load(boards, depth * SIZE)
    if same(load(table.boards, slot * SIZE), board) and table.depths[slot] <= depth:
        return True
    store(table.boards, slot * SIZE, board)
    table.depths[slot] = depth
    return False

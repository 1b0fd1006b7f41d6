"""The pattern database: the exact distance of every 2x2 block, by breadth-first search.

A block is written ``a b / c d``. Its distance is one byte, at an index with four digits in base 99:

    highest   c - 1 | d - 1 | (b - a) mod 99 | a - 1   lowest

An addition to the top row changes only the lowest digit, so one vector load gives the distances
after all 18 additions. By symmetry any of a block's four lines can be its top row.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from dozen_solver.board import HIGHEST, TARGET
from dozen_solver.packed.boards import ALLOWED, Bytes, stepped
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import LANES, lowest_bit

DEAD = 30
"""The entry of a block that cannot reach the goal. Sums of entries must stay below 128."""
MARGIN = LANES
"""Spare bytes at each end, so that a vector load around any entry stays inside."""
DATABASE_SIZE = HIGHEST**4 + 2 * MARGIN

_LAST_TOP_DOWN = 5
"""Up to this depth the search expands its frontier. Deeper, fewer blocks are unreached than the
frontier has children, so it works bottom-up: each of them looks for a parent in the frontier."""
_BANDS = tuple(pairwise((1, 4, 8, 13, 19, 27, 38, HIGHEST + 1)))
"""Ranges of the least cell that hold about equally many blocks. Each call has to win back the
interpreter from the thread that compiles, so there are only as many as Ctrl-C needs."""


def build(report: Callable[[int], None]) -> Bytes:
    """Make the database, which takes some seconds. ``report`` often gets the depth reached."""
    database = np.full(DATABASE_SIZE, DEAD, np.uint8)
    database[plain_entry(TARGET, TARGET, TARGET, TARGET)] = 0
    depth, visited, visited_before = 0, 0, -1
    while visited != visited_before:  # in the end only the dead blocks are visited, every time
        depth += 1
        visited_before, visited = visited, 0
        for start, stop in _BANDS:
            report(depth)
            visited += deepen(database, depth, start, stop)
    return database


def plain_entry(a: int, b: int, c: int, d: int) -> int:
    """The index of the block ``a b / c d``. The cells must be signed integers."""
    gap = b - a if b >= a else b - a + HIGHEST
    return MARGIN + (((c - 1) * HIGHEST + d - 1) * HIGHEST + gap) * HIGHEST + a - 1


entry = helper(plain_entry)


@kernel
def deepen(database: Bytes, depth: int, start: int, stop: int) -> int:
    """Do one depth's work on the blocks whose least cell is in a range, and count those visited.

    Of a block's eight images, one with its least cell at ``c`` and ``a <= d`` is enough.
    """
    wanted = depth - 1 if depth <= _LAST_TOP_DOWN else DEAD
    visited = 0
    for c in range(start, stop):
        for d in range(c, HIGHEST + 1):
            for b in range(c, HIGHEST + 1):
                for a in range(c, d + 1):
                    if database[entry(a, b, c, d)] == wanted:
                        _visit(database, a, b, c, d, depth)
                        visited += 1
    return visited


@helper
def _visit(database: Bytes, a: int, b: int, c: int, d: int, depth: int) -> None:
    """Try every move on a block, with each of its lines in turn as the top row ``p q``."""
    for p, q, r, s in ((a, b, c, d), (c, d, a, b), (a, c, b, d), (b, d, a, c)):
        steps = ALLOWED[p] & ALLOWED[q]
        while steps:
            step = lowest_bit(steps)
            steps &= steps - 1
            new_p, new_q = stepped(p, step), stepped(q, step)
            neighbour = database[entry(new_p, new_q, r, s)]
            if depth <= _LAST_TOP_DOWN:
                if neighbour == DEAD:
                    _mark_images(database, new_p, new_q, r, s, depth)
            elif neighbour == depth - 1:
                _mark_images(database, a, b, c, d, depth)
                return


@helper
def _mark_images(database: Bytes, a: int, b: int, c: int, d: int, depth: int) -> None:
    """Give a distance to a block and its transpose, with rows and columns in either order."""
    for p, q, r, s in ((a, b, c, d), (a, c, b, d)):
        database[entry(p, q, r, s)] = database[entry(q, p, s, r)] = depth
        database[entry(r, s, p, q)] = database[entry(s, r, q, p)] = depth

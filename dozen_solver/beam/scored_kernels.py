"""For a beam whose heuristic scores whole boards: the hand-written one, and picking a layer."""

from __future__ import annotations

import numpy as np

from dozen_solver.network.layout import PAIRS
from dozen_solver.packed.boards import CELLS, Bytes, Floats, Ints, Words, first_sight, is_goal, play
from dozen_solver.runtime.compile import kernel

_GAPS = np.arange(197)
_BITS = np.log2(1 + _GAPS)
_FACTORS = np.log2(np.gcd(_GAPS, 60))
# In sixteenths of a bit, so that sums are exact. The factors come from a small random search.
RECTANGLE = np.rint(16 * (_BITS + 2.5 * (_GAPS > 0))).astype(np.int32)
DIFFERENCE = np.rint(16 * (0.3 * (_BITS - (_GAPS > 0)) - 0.14 * _FACTORS)).astype(np.int32)
CELL = np.rint(16 * 0.65 * np.log2(1 + abs(_GAPS - 12))).astype(np.int32)
DOUBLE = 26


@kernel
def handmade(boards: Bytes, scores: Floats) -> None:
    """Roughly the bits needed to write the board down.

    It counts each rectangle's ``a - b - c + d``, which only multiplying and dividing change, with
    a discount where one doubling would make it 0; each difference along a line, less its small
    factors, since those allow a division; and each cell's distance from 12.
    """
    for at in range(len(boards)):
        total = 0
        for cell in range(25):
            total += CELL[boards[at, cell]]
        for pair in range(10):
            i, j = PAIRS[pair, 0], PAIRS[pair, 1]
            for line in range(10):
                a, b = boards[at, CELLS[line, i]] + 0, boards[at, CELLS[line, j]] + 0
                total += DIFFERENCE[abs(a - b)]
                for other in range(line + 1, 5):
                    c, d = boards[at, CELLS[other, i]] + 0, boards[at, CELLS[other, j]] + 0
                    twist = abs(a - b - c + d)
                    doubles = (a - b == 2 * (c - d)) + (c - d == 2 * (a - b))
                    doubles += (a - c == 2 * (b - d)) + (b - d == 2 * (a - c))
                    total += RECTANGLE[twist] - DOUBLE * doubles * (twist > 0)
        scores[at] = total


@kernel
def admit(parents: Bytes, links: Words, seen: Ints, layer: Bytes, kept: Words) -> int:
    """Fill ``layer`` with the first unseen children that ``links`` names, and count them."""
    count = 0
    for link in links:
        play(parents, link >> 9, link & 511, layer, count)
        if first_sight(layer, count, seen):
            kept[count] = link
            count += 1
            if count == len(layer) or is_goal(layer, count - 1):
                break
    return count

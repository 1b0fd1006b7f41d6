"""A heuristic written by hand, as a baseline: roughly the bits needed to write the board down.

It counts each cell's distance from 12; each difference along a line, less its small factors, since
those allow a division; and each rectangle's *twist*, ``a - b - c + d``, which only multiplying and
dividing change.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import TARGET
from dozen_solver.packed.boards import CELLS, Bytes, Floats, Ints
from dozen_solver.runtime.compile import helper, kernel

_TWO_OF_FIVE = np.array(list(combinations(range(5), 2)))
_SIZES = np.arange(197)  # of a cell, a difference or a twist
_BITS = np.log2(1 + _SIZES)
_FACTOR_BITS = np.log2(np.gcd(_SIZES, 60))


def _sixteenths(bits: NDArray[np.float64]) -> Ints:
    """Whole numbers, so that sums are exact."""
    return np.rint(16 * bits).astype(np.int32)


# The weights come from a small random search.
CELL = _sixteenths(0.65 * np.log2(1 + abs(_SIZES - TARGET)))
DIFFERENCE = _sixteenths(0.3 * (_BITS - np.sign(_SIZES)) - 0.14 * _FACTOR_BITS)
TWIST = _sixteenths(_BITS + 2.5 * np.sign(_SIZES))
DOUBLING = 26
"""The discount on a twist for each way in which one doubling would make it 0."""


@helper
def _rectangle_cost(a: int, b: int, c: int, d: int) -> int:
    twist = abs(a - b - c + d)
    doublings = (a - b == 2 * (c - d)) + (c - d == 2 * (a - b))
    doublings += (a - c == 2 * (b - d)) + (b - d == 2 * (a - c))
    cost: int = TWIST[twist] - (DOUBLING * doublings if twist else 0)
    return cost


@helper
def _cell(boards: Bytes, at: int, line: int, place: int) -> int:
    """A cell as a signed number: the difference of two bytes would wrap."""
    return np.int64(boards[at, CELLS[line, place]])  # type: ignore[return-value]


@kernel
def _score(boards: Bytes, scores: Floats) -> None:
    for at in range(len(boards)):
        total = 0
        for cell in range(25):
            total += CELL[boards[at, cell]]
        for two in range(10):
            i, j = _TWO_OF_FIVE[two, 0], _TWO_OF_FIVE[two, 1]
            for line in range(10):
                a, b = _cell(boards, at, line, i), _cell(boards, at, line, j)
                total += DIFFERENCE[abs(a - b)]
                for other in range(line + 1, 5):  # the columns alone meet every rectangle once
                    c, d = _cell(boards, at, other, i), _cell(boards, at, other, j)
                    total += _rectangle_cost(a, b, c, d)
        scores[at] = total


def handmade(boards: Bytes) -> Floats:
    """A score for each packed board. Lower is better."""
    scores = np.empty(len(boards), np.float32)
    _score(boards, scores)
    return scores

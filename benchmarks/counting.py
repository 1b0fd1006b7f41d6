"""A lower bound on the mean of the shortest solutions, by counting. It needs no search.

    uv run python benchmarks/counting.py

Forget the limits of 1 and 99. A move is then an affine map of the 25 cells, and the boards within
n moves of the goal are no more than the maps that n moves can compose. Many orders give one map:
all additions commute, all scalings commute, and so do any moves on parallel lines. So the maps are
images of a graph product of twenty groups, the additions and the scalings of each line, and
Chiswell's formula gives that product's growth series W from the series of its factors:

    1 / W = the sum, over each set of factors that all commute, of the product of (1 / W_factor - 1)
"""

from __future__ import annotations

from fractions import Fraction
from itertools import accumulate
from math import prod

import numpy as np
from numpy.typing import NDArray

TERMS = 24  # by then the maps outnumber the boards
Series = NDArray[np.object_]  # exact integers, lowest power first
UNIT = np.array([1] + [0] * (TERMS - 1), object)

BOARDS = {
    "uniform": 99**25,
    # No classic deal is likelier than one in this many: a cell avoids at most r * c - 1 values.
    "classic": prod(99 - r * c for r in range(1, 6) for c in range(1, 6)),
}


def power(series: Series, exponent: int) -> Series:
    result = UNIT
    for _ in range(exponent):
        result = np.convolve(result, series)[:TERMS]
    return result


def inverse(series: Series) -> Series:
    result = UNIT.copy()
    for n in range(1, TERMS):
        result[n] = -series[1 : n + 1].dot(result[:n][::-1])
    return result


def scalings() -> Series:
    """How many factors take exactly n multiplications and divisions."""
    # A factor is its powers of 2, 3, 5 and 7, as the digits of one number.
    two, three, five, seven = (1000**k for k in range(4))
    digits = [two, three, 2 * two, five, two + three, seven, 3 * two, 2 * three]
    steps = np.array([*digits, *(-digit for digit in digits)])
    before, layer, counts = np.zeros(0, np.int64), np.zeros(1, np.int64), []
    for _ in range(TERMS):
        counts.append(len(layer))
        before, layer = layer, np.setdiff1d(layer[:, None] + steps, np.append(before, layer))
    return np.array(counts, object)


def growth() -> Series:
    """At least as many as the boards at each distance from the goal."""
    add, scale = inverse(np.array([1] + [18] * (TERMS - 1), object)), inverse(scalings())
    # A commuting set has one kind only, or else both kinds on different lines of one side.
    mixed = power(add + scale - UNIT, 5) - power(add, 5) - power(scale, 5) + UNIT
    return inverse(power(add, 10) + power(scale, 10) - UNIT + 2 * mixed)


def least_mean(counts: list[int], boards: int) -> Fraction:
    """The mean is the sum over n of the chance of needing more than n moves."""
    return sum(
        (max(1 - Fraction(within, boards), Fraction(0)) for within in accumulate(counts)),
        Fraction(0),
    )


def main() -> None:
    counts = growth().tolist()
    print(f"Each move multiplies the count by {counts[-1] / counts[-2]:.1f}, not by 340.")
    for name, boards in BOARDS.items():
        plain, sharp = (least_mean(c, boards) for c in ([340**n for n in range(TERMS)], counts))
        print(f"{name}: mean at least {int(100 * sharp) / 100} ({float(plain):.2f} by 340**n)")


if __name__ == "__main__":
    main()

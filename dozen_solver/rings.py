"""The test that tells, for nearly every board, whether it can be solved. It is plain Python.

A *ring* of size k is a closed walk through k rows and k columns, whose corners are in turn *high*
and *low* cells. Its *slack* is how far the high cells are below 99 and the low ones above 1, all
together. Each of its lines holds one cell of either kind, so no addition changes the slack.

    dead    some ring has a slack of 0 or 1          no solution
    loose   each ring's slack is at least its size   always a solution: see ``pencil/sure.py``
    tight   neither                                  a search must tell

docs/how-it-works.md has the proofs.
"""

import operator
from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple

from solver_common.words import listed

from .board import COLUMNS, HIGHEST, LOWEST, ROWS, Board

SPAN = HIGHEST - LOWEST
MOST_DEAD_SLACK = 1

TOURS = [
    list(zip(rows, rows[1:] + rows[:1], strict=True))
    for size in range(2, 6)
    for rows in permutations(range(5), size)
    if rows[0] == min(rows)
]
"""The 84 closed tours of some of the rows, smallest first, as steps from row to row."""


class Ring(NamedTuple):
    """``high[k]`` lies above or below ``low[k]``, and beside ``low[k - 1]``."""

    high: tuple[str, ...]
    """Cells, named by row and column: ``"FE"``."""
    low: tuple[str, ...]
    slack: int

    @property
    def is_dead(self) -> bool:
        return self.slack <= MOST_DEAD_SLACK

    @property
    def rows(self) -> str:
        return "".join(sorted(cell[0] for cell in self.high))

    @property
    def columns(self) -> str:
        return "".join(sorted(cell[1] for cell in self.high))

    @property
    def cells(self) -> list[int]:
        """The places of its corners in ``Board.cells``."""
        return [5 * ROWS.index(cell[0]) + COLUMNS.index(cell[1]) for cell in self.high + self.low]

    def to_dict(self) -> dict[str, Any]:
        return {"high": list(self.high), "low": list(self.low), "slack": self.slack}

    def __str__(self) -> str:
        facts = (
            f"The high cells {listed(self.high)} and the low cells {listed(self.low)} form a ring: "
            f"each of rows {listed(self.rows)} and of columns {listed(self.columns)} holds one of "
            f"either kind. Their distances from 99 and from 1 add up to {self.slack}, and no "
            "addition or subtraction changes that sum."
        )
        if self.is_dead:
            return (
                f"{facts} So each of those lines always holds 1 and 99, 1 and 98, or 2 and 99, and "
                "can never be multiplied or divided. The board cannot be solved."
            )
        return f"{facts} Only a division of one of those lines can give the board more room."


def drops(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """``drops[p][q]`` is the most by which a cell of row p exceeds that of row q in its column."""
    return [[max(map(operator.sub, upper, lower)) for lower in rows] for upper in rows]


def tightest_ring(board: Board) -> Ring | None:
    """The smallest dead ring, or else the smallest tight one. A loose board has neither."""
    if LOWEST not in board.cells or HIGHEST not in board.cells:
        return None  # each high cell, or each low one, gives a slack of 1 or more
    rows = board.rows
    drop = drops(rows)
    slacks = [(sum(SPAN - drop[p][q] for p, q in steps), steps) for steps in TOURS]
    tight = [(slack, steps) for slack, steps in slacks if slack < len(steps)]
    if not tight:
        return None
    # A walk that met a column twice would fall into two smaller ones, so this does not.
    slack, steps = min(tight, key=lambda found: found[0] > MOST_DEAD_SLACK)
    high, low = [], []
    for p, q in steps:
        column = next(at for at in range(5) if rows[p][at] - rows[q][at] == drop[p][q])
        high.append(ROWS[p] + COLUMNS[column])
        low.append(ROWS[q] + COLUMNS[column])
    return Ring(tuple(high), tuple(low), slack)

"""Looking for a dead block of any shape, smallest first and with a growing limit of states."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from dozen_solver.board import COLUMNS, ROWS, Board
from dozen_solver.packed.boards import SIZE, pack
from dozen_solver.runtime.budget import Budget
from dozen_solver.solution import DeadBlock

from . import dead_kernels as dead

LIMITS = (128, 4_096, 100_000)
_SLICE = 2_000

Block = tuple[tuple[int, ...], tuple[int, ...]]
_SUBSETS = [subset for size in range(2, 6) for subset in combinations(range(5), size)]


def tight_blocks(board: Board) -> list[Block]:
    """The blocks in which every line holds both a low and a high cell."""

    def tight(lines: list[tuple[int, ...]]) -> dict[tuple[int, ...], set[int]]:
        return {
            subset: {
                at
                for at, line in enumerate(lines)
                if max(values := [line[k] for k in subset]) - min(values) >= dead.TIGHT
            }
            for subset in _SUBSETS
        }

    rows_in, columns_in = tight(list(board.rows)), tight(list(zip(*board.rows, strict=True)))
    blocks = [
        (rows, columns)
        for rows in _SUBSETS
        for columns in _SUBSETS
        if rows_in[columns].issuperset(rows) and columns_in[rows].issuperset(columns)
    ]
    return sorted(blocks, key=lambda block: len(block[0]) * len(block[1]))


def explore(board: Board, block: Block, limit: int) -> Iterator[tuple[int, int]]:
    """List a block's states in slices. Yields the kernel's outcome and the states found."""
    cells = [5 * row + column for row in block[0] for column in block[1]]
    states, slots = np.empty((limit + 1, SIZE), np.uint8), np.zeros(2 * limit + 2, np.int32)
    states[0] = 0
    states[0, cells] = pack([board])[0, cells]
    state, outcome = np.array([0, 1, sum(1 << cell for cell in cells)]), dead.PAUSED
    while outcome == dead.PAUSED:
        outcome = dead.explore(states, slots, state, _SLICE)
        yield outcome, int(state[dead.FOUND])


class DeadBlockSearch:
    """It can be run for a while, left, and run again."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._budget = budget
        self._slices = self._search(board)

    def run(self, until: float, nodes: float) -> DeadBlock | None:
        last = self._budget.nodes + nodes
        for found in self._slices:
            if found or self._budget.past(until) or self._budget.nodes >= last:
                return found
        return None

    def _search(self, board: Board) -> Iterator[DeadBlock | None]:
        blocks = tight_blocks(board)
        for limit in LIMITS:
            open_blocks = []
            for rows, columns in blocks:
                counted = 0
                for outcome, states in explore(board, (rows, columns), limit):
                    self._budget.nodes += states - counted
                    counted = states
                    if outcome == dead.CLOSED:
                        names = "".join(ROWS[k] for k in rows), "".join(COLUMNS[k] for k in columns)
                        yield DeadBlock(*names, states)
                    elif outcome == dead.TOO_MANY:
                        open_blocks.append((rows, columns))
                    yield None
            blocks = open_blocks

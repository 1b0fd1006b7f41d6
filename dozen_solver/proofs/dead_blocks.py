"""Looking for a dead block of any shape, smallest first and with a growing limit of states."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from dozen_solver.board import COLUMNS, ROWS, Board
from dozen_solver.runtime.budget import Budget
from dozen_solver.solution import DeadBlock

from .block_states import TIGHT, BlockStates, Outcome

STATE_LIMITS = (128, 4_096, 100_000)
_SLICE = 2_000  # states expanded between looks at the clock

Subset = tuple[int, ...]
_SUBSETS = [subset for size in range(2, 6) for subset in combinations(range(5), size)]


class Block(NamedTuple):
    rows: Subset
    columns: Subset

    @property
    def cells(self) -> list[int]:
        return [5 * row + column for row in self.rows for column in self.columns]

    def as_proof(self, states: int) -> DeadBlock:
        rows = "".join(ROWS[row] for row in self.rows)
        columns = "".join(COLUMNS[column] for column in self.columns)
        return DeadBlock(rows, columns, states)


class DeadBlockSearch:
    """It can be run for a while, left, and run again."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._budget = budget
        self._slices = self._search(board)

    def run(self, until: float, nodes: float) -> DeadBlock | None:
        last_node = self._budget.nodes + nodes
        for proof in self._slices:
            if proof or self._budget.past(until) or self._budget.nodes >= last_node:
                return proof
        return None

    def _search(self, board: Board) -> Iterator[DeadBlock | None]:
        """Yield each proof, and None after each slice of work."""
        blocks = tight_blocks(board)
        for limit in STATE_LIMITS:
            too_large = []
            for block in blocks:
                states = BlockStates(board, block.cells, limit)
                outcome, counted = Outcome.PAUSED, 0
                while outcome == Outcome.PAUSED:
                    outcome = states.expand(_SLICE)
                    self._budget.nodes += states.found - counted
                    counted = states.found
                    if outcome == Outcome.CLOSED:
                        yield block.as_proof(states.found)
                    yield None
                if outcome == Outcome.TOO_MANY:
                    too_large.append(block)
            blocks = too_large


def tight_blocks(board: Board) -> list[Block]:
    """The blocks in which every line holds both a low and a high cell, smallest first."""
    board_rows = board.rows
    board_columns = list(zip(*board_rows, strict=True))
    tight_rows = {columns: _tight_lines(board_rows, columns) for columns in _SUBSETS}
    tight_columns = {rows: _tight_lines(board_columns, rows) for rows in _SUBSETS}
    blocks = [
        Block(rows, columns)
        for rows in _SUBSETS
        for columns in _SUBSETS
        if tight_rows[columns].issuperset(rows) and tight_columns[rows].issuperset(columns)
    ]
    return sorted(blocks, key=lambda block: len(block.rows) * len(block.columns))


def _tight_lines(lines: Sequence[Sequence[int]], places: Subset) -> set[int]:
    """Which of the lines are tight when only their cells at ``places`` count."""
    tight = set()
    for number, line in enumerate(lines):
        values = [line[place] for place in places]
        if max(values) - min(values) >= TIGHT:
            tight.add(number)
    return tight

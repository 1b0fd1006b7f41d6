"""Checks a proof of unsolvability, sharing no code with the search or the rule book."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dozen_solver.board import Board
    from dozen_solver.solution import DeadBlock

__all__ = ["check_proof"]


def check_proof(board: Board, proof: DeadBlock) -> bool:
    """Whether the block reaches exactly ``proof.states`` states, with the goal not among them."""
    rows = [at for at, name in enumerate("FGHIJ") if name in proof.rows]
    columns = [at for at, name in enumerate("ABCDE") if name in proof.columns]
    if (len(rows), len(columns)) != (len(proof.rows), len(proof.columns)):
        return False
    cells = [(row, column) for row in rows for column in columns]
    lines = [[k for k, cell in enumerate(cells) if cell[0] == row] for row in rows]
    lines += [[k for k, cell in enumerate(cells) if cell[1] == column] for column in columns]
    queue = [tuple(board.cells[5 * row + column] for row, column in cells)]
    seen = set(queue)
    for state in queue:
        if all(value == 12 for value in state) or len(seen) > proof.states:
            return False
        for line in lines:
            for values in _moved([state[k] for k in line]):
                changed = dict(zip(line, values, strict=True))
                if (after := tuple(changed.get(k, v) for k, v in enumerate(state))) not in seen:
                    seen.add(after)
                    queue.append(after)
    return len(seen) == proof.states


def _moved(values: list[int]) -> Iterator[list[int]]:
    for digit in range(1, 10):
        if max(values) + digit <= 99:
            yield [value + digit for value in values]
        if min(values) - digit >= 1:
            yield [value - digit for value in values]
        if max(values) * digit <= 99:
            yield [value * digit for value in values]
        if all(value % digit == 0 for value in values):
            yield [value // digit for value in values]

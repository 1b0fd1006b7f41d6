"""Proofs of unsolvability, and a checker that shares no code with the search or the rule book."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from dozen_solver.board import Board

__all__ = ["DeadBlock", "check_proof"]


class DeadBlock(NamedTuple):
    """Rows and columns whose shared cells reach only so many states, and never the goal."""

    rows: str
    columns: str
    states: int

    def __str__(self) -> str:
        fate = (
            "allow no move at all"
            if self.states == 1
            else f"can take only {self.states:,} arrangements, and none of them is all twelves"
        )
        return (
            f"Whatever is played elsewhere, the cells where rows {_listed(self.rows)} "
            f"cross columns {_listed(self.columns)} {fate}."
        )


def _listed(names: str) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"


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

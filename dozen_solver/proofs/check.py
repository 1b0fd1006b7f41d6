"""Checks a proof of unsolvability, with its own copy of the rules and none of the search."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from dozen_solver.board import as_board  # it only reads the board
from dozen_solver.errors import InputError

if TYPE_CHECKING:
    from dozen_solver.board import BoardLike
    from dozen_solver.solution import DeadBlock


def check_proof(board: BoardLike, proof: DeadBlock | Mapping[str, Any] | Sequence[Any]) -> bool:
    """Whether the block reaches exactly ``proof.states`` states, with the goal not among them.

    The proof may also be the ``proof`` field of ``solve --json``, or its three values in order.
    """
    return _is_dead(as_board(board).cells, *_claim(proof))


def _claim(proof: Any) -> tuple[Sequence[str], Sequence[str], float]:
    names = ("rows", "columns", "states")
    if isinstance(proof, Mapping):
        values = [proof.get(name) for name in names]
    elif isinstance(proof, tuple | list):
        values = list(proof)
    else:
        values = [getattr(proof, name, None) for name in names]
    match values:
        case [str() | [*_] as rows, str() | [*_] as columns, Real() as states]:
            return rows, columns, float(states)
    raise InputError(f"a proof has rows, columns and a number of states, but this is {proof!r:.60}")


def _is_dead(
    board: Sequence[int], row_names: Sequence[str], column_names: Sequence[str], states: float
) -> bool:
    rows = [at for at, name in enumerate("FGHIJ") if name in row_names]
    columns = [at for at, name in enumerate("ABCDE") if name in column_names]
    if (len(rows), len(columns)) != (len(row_names), len(column_names)):
        return False
    cells = [(row, column) for row in rows for column in columns]
    lines = [[k for k, cell in enumerate(cells) if cell[0] == row] for row in rows]
    lines += [[k for k, cell in enumerate(cells) if cell[1] == column] for column in columns]
    queue = [tuple(board[5 * row + column] for row, column in cells)]
    seen = set(queue)
    for state in queue:
        if all(value == 12 for value in state) or len(seen) > states:
            return False
        for line in lines:
            for values in _moved([state[k] for k in line]):
                changed = dict(zip(line, values, strict=True))
                if (after := tuple(changed.get(k, v) for k, v in enumerate(state))) not in seen:
                    seen.add(after)
                    queue.append(after)
    return len(seen) == states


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

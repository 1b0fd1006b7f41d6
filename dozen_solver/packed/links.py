"""A link says where a board came from: its parent's place in the layer before, and the move.

    bit   31 ... 9 | 8 ... 0
            parent | move

A search keeps one link for every board, and follows them back from the goal to read off its moves.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import MOVES, Move
from dozen_solver.runtime.compile import helper

MOVE_BITS = 9
MOVE_MASK = (1 << MOVE_BITS) - 1


@helper
def link(parent: int, move: int) -> int:
    return parent << MOVE_BITS | move


@helper
def parent_of(linked: int) -> int:
    return linked >> MOVE_BITS


@helper
def move_of(linked: int) -> int:
    return linked & MOVE_MASK


def moves_to(index: int, layers: Sequence[NDArray[np.integer[Any]]]) -> list[Move]:
    """The moves that lead to board ``index`` of the last layer, given each layer's links."""
    moves = []
    for links in reversed(layers):
        index, move = divmod(links.item(index), 1 << MOVE_BITS)
        moves.append(MOVES[move])
    return moves[::-1]

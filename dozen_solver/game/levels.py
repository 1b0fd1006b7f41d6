"""Boards to play, from a few moves up to a full deal."""

from __future__ import annotations

from collections.abc import Iterator

from dozen_solver.analysis.selection import solvable_only
from dozen_solver.board import Board
from dozen_solver.deals import deal_stream

SCRAMBLE_DEPTHS = {1: 2, 2: 4, 3: 6, 4: 9, 5: 13, 6: 18, 7: 25, 8: 36, 9: 60}
"""The random moves from the goal that make a board of each level."""
FULL_DEAL = 10


def boards_of_level(level: int, seed: int) -> Iterator[Board]:
    """Solvable boards without end, none of them solved already."""
    if level == FULL_DEAL:
        return solvable_only(deal_stream(seed=seed, kind="classic"))
    scrambles = deal_stream(seed=seed, kind="scramble", depth=SCRAMBLE_DEPTHS[level])
    return (board for board in scrambles if not board.is_solved)

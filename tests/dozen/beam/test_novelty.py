"""Leaving a plateau."""

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import boards

from dozen_solver import solve
from dozen_solver.beam import novelty
from dozen_solver.packed.boards import pack


@numba.njit
def novel(packed_boards, depth, met):
    return novelty.is_novel(packed_boards, 0, depth, met)


@pytest.mark.slow
@given(boards, st.data())
@settings(max_examples=40)
def test_a_board_is_novel_while_one_of_its_values_is_new(board, data):
    met, firsts, walk, depth = np.zeros((25, 100), np.uint8), {}, [board], 1
    for _ in range(12):
        depth += data.draw(st.integers(0, 2))
        walk.append(data.draw(st.sampled_from(walk + [*map(board.after, board.legal_moves())][:3])))
        ages = [depth - firsts.setdefault(pair, depth) for pair in enumerate(walk[-1].cells)]
        assert novel(pack(walk[-1:]), depth, met) == (min(ages) < novelty.FRESH)


@pytest.mark.slow
@pytest.mark.parametrize(
    "board",
    [
        "1 98 99 6 2 / 99 98 97 15 1 / 99 3 95 1 99 / 2 1 51 98 49 / 8 51 3 3 4",
        "1 98 99 6 2 / 99 98 97 15 1 / 99 3 13 1 99 / 2 1 97 98 49 / 8 51 1 3 4",
    ],
)
def test_a_beam_leaves_the_plateau_of_a_sliding_column(board):
    alone, together = (solve(board, width=512, method="beam", threads=n) for n in (1, 2))
    assert alone.length < 65
    assert alone.moves == together.moves

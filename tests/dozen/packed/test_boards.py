"""Move generation on packed boards, against the plain rules."""

import platform
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel_support import assembly, expanded
from support import boards, children, unpack

from dozen_solver import EXAMPLE, MOVES, InputError, legal_move_mask
from dozen_solver.analysis.speed import numpy_mask
from dozen_solver.packed.boards import expand, pack


@given(st.lists(boards, min_size=1, max_size=3))
def test_masks_match_the_rules(some):
    expected = [[board.allows(move) for move in MOVES] for board in some]
    assert legal_move_mask(some).tolist() == numpy_mask(np.array(some)).tolist() == expected


def test_masks_take_any_batch_shape_and_name_a_bad_board():
    assert legal_move_mask(EXAMPLE).shape == legal_move_mask(EXAMPLE.cells).shape == (340,)
    assert legal_move_mask(np.empty((0, 5, 5), int)).shape == (0, 340)
    for bad in (0, 268, 1.5, np.nan):
        with pytest.raises(InputError, match=r"boards\[1\]: cell FA"):
            legal_move_mask([[12] * 25, [bad] + [12] * 24])
    with pytest.raises(InputError, match="shaped"):
        legal_move_mask(np.ones((4, 4)))


@given(boards)
def test_children_match_the_rules(board):
    out, links = expanded(board)
    assert [MOVES[link] for link in links] == board.legal_moves()
    assert [unpack(row) for row in out] == children(board)
    assert not out[:, 25:].any()


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="the mnemonics are x86's")
def test_a_move_is_made_by_vector_multiplication():
    out, links = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    code = assembly(expand, pack([EXAMPLE]), out, links)
    assert "pmullw" in code
    assert not re.search(r"\bi?div[bwlq]\b", code)

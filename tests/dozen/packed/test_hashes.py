"""Each hash tells apart just the boards that it should."""

import numba
import numpy as np
from hypothesis import given, settings
from kernel_support import shape
from support import boards, children, symmetries

from dozen_solver.packed.boards import pack
from dozen_solver.packed.hashes import family_hash, plain_hash, shape_hash


@numba.njit
def _hashes(packed):
    return plain_hash(packed, 0), shape_hash(packed, 0), family_hash(packed, 0)


def hashes(board):
    return dict(zip(("plain", "shape", "family"), _hashes(pack([board])), strict=True))


def twists(board):
    cells = np.asarray(board)
    return (cells - cells[0] - cells[:, :1] + cells[0, 0]).tolist()


@given(boards, symmetries())
@settings(max_examples=20)
def test_boards_share_a_hash_only_if_they_share_what_it_sees(board, image):
    own = hashes(board)
    assert hashes(image(board))["shape"] == own["shape"]
    for child in children(board):
        other = hashes(child)
        assert other["plain"] != own["plain"]
        assert (other["shape"] == own["shape"]) == (shape(child) == shape(board))
        assert (other["family"] == own["family"]) == (twists(child) == twists(board))

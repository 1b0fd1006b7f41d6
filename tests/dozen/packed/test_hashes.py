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


def plain_mix(word):
    for shift, factor in ((32, 0x2545F4914F6CDD1D), (29, 0x369DEA0F31A53F85)):
        word = (word ^ word >> shift) * factor % 2**64
    return word ^ word >> 32


@given(boards)
def test_the_arithmetic_is_modulo_two_to_the_64(board):
    total = 0
    for start in range(0, 25, 8):
        word = int.from_bytes(bytes(board.cells[start : start + 8]), "little")
        total = plain_mix((total + word) % 2**64)
    assert hashes(board)["plain"] == total % 2**32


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

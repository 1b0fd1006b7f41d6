"""The kernels of the textbook beam, against plain Python."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from kernel_support import expanded, shape
from support import boards, children

from dozen_solver.beam import handmade, scored
from dozen_solver.packed.boards import pack, unpack


@pytest.mark.slow
@given(boards)
def test_admit_keeps_the_first_child_of_each_shape(board):
    expected = {}
    for child in children(board):
        expected.setdefault(shape(child), child)
        if child.is_solved:
            break
    layer, kept = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    count = scored.admit(
        pack([board]), expanded(board)[1], np.zeros(1 << 22, np.int32), layer, kept
    )
    assert [unpack(row) for row in layer[:count]] == list(expected.values())


@given(boards)
def test_the_handmade_score(board):
    rows, twos = board.rows, list(itertools.combinations(range(5), 2))
    lines = [*rows, *zip(*rows, strict=True)]
    expected = sum(handmade.CELL[value] for value in board.cells)
    expected += sum(handmade.DIFFERENCE[abs(line[i] - line[j])] for line in lines for i, j in twos)
    for (r, s), (i, j) in itertools.product(twos, twos):
        a, b, c, d = rows[r][i], rows[r][j], rows[s][i], rows[s][j]
        expected += handmade.TWIST[abs(a - b - c + d)]
        sides = ((a - b, c - d), (c - d, a - b), (a - c, b - d), (b - d, a - c))
        expected -= handmade.DOUBLING * sum(p == 2 * q != 0 for p, q in sides)
    assert handmade.handmade(pack([board])).tolist() == [expected]

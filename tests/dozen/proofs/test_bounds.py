import functools
import itertools

import pytest
from hypothesis import given, settings
from support import (
    boards,
    children,
    near_goal,
    symmetries,
)

from dozen_solver import (
    EXAMPLE,
)
from dozen_solver.proofs.bounds import CELL_DISTANCE, lower_bound
from dozen_solver.proofs.pattern_database import plain_entry
from dozen_solver.proofs.pattern_store import pattern_database


def bound_of(board):
    return lower_bound(board, pattern_database())


def distance(a, b, c, d):
    return pattern_database().item(plain_entry(a, b, c, d))


def plain_bounds(board):
    """The best 2+2+1 split, and the best with the 3x3 covered twice by three blocks."""
    rows = board.rows

    @functools.cache
    def block(r, s, i, j):
        return distance(rows[r][i], rows[r][j], rows[s][i], rows[s][j])

    simple = covered = 0
    orders = [p for p in itertools.permutations(range(5)) if p[0] < p[1]]
    for (p, q, r, s, t), (h, i, j, k, m) in itertools.product(orders, orders):
        first, second = block(p, q, h, i), block(r, s, j, k)
        simple = max(simple, first + second + int(CELL_DISTANCE[rows[t][m]]))
        covered = max(covered, first + (second + block(s, t, k, m) + block(t, r, m, j) + 1) // 2)
    return simple, covered


@pytest.mark.slow
@given(boards)
@settings(max_examples=50)
def test_the_bound_is_the_best_split(board):
    assert bound_of(board) == max(plain_bounds(board))


def test_the_examples_plain_bound_is_17():
    assert plain_bounds(EXAMPLE)[0] == 17
    assert bound_of(EXAMPLE) == max(plain_bounds(EXAMPLE))


@pytest.mark.slow
@given(boards, symmetries())
@settings(max_examples=30)
def test_the_bound_is_consistent_and_symmetric(board, image):
    bound = bound_of(board)
    assert bound == bound_of(image(board))
    assert all(abs(bound_of(child) - bound) <= 1 for child in children(board))


@pytest.mark.slow
def test_the_bound_never_exceeds_breadth_first_search():
    assert all(bound_of(b) <= d for b, d in list(near_goal().items())[::7])

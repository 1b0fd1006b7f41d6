"""The proof of the worst case in docs/how-it-works.md, carried out step by step."""

from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import boards, ringed_boards

from dozen_solver import GOAL, Board, solve
from dozen_solver.pencil.paper import Paper, moves_for
from dozen_solver.pencil.sure import MOST_MOVES, ROUNDS, clear_the_99s, play_round, solve_surely
from dozen_solver.rings import tightest_ring

without_99 = st.one_of(
    st.lists(cells, min_size=25, max_size=25).map(Board)
    for cells in (st.integers(1, 98), st.sampled_from([1, 2, 97, 98]))
)


def test_every_cell_stays_legal_and_ends_with_a_base_of_4():
    """A cell's base does not depend on the other cells, so 98 cases cover every board."""
    bases, standing, ranges = set(range(1, 99)), {0}, []
    for _, offset_for, divisor, lift in ROUNDS:
        offsets = {offset_for(base) for base in bases}
        assert all((base + offset_for(base)) % divisor == 0 for base in bases)
        divided = {(b + offset_for(b)) // divisor + lift - offset_for(b) for b in bases}
        assert all(1 <= b + offset <= 99 for b, offset in product(bases | divided, offsets))
        assert all(moves_for(new - old) <= 1 for old, new in product(standing, offsets))
        bases, standing = divided, offsets
        ranges.append((min(offsets), max(offsets), min(bases), max(bases)))
    assert ranges == [(0, 1, 2, 51), (0, 5, 6, 17), (-2, 9, 4, 4)]
    assert max(moves_for(12 - 4 - offset) for offset in standing) == 2


def test_the_mean_over_the_orders_of_the_rows_gives_the_counts():
    def mean_moves(offsets):
        """For five such columns. A row is first in 1 order of 5, and two are neighbours in 2."""
        between = sum(moves_for(a - b) for a, b in combinations(offsets, 2))
        return sum(map(moves_for, offsets)) + 2 * between

    halving, last = (
        max(map(mean_moves, combinations_with_replacement(offsets, 5)))
        for offsets in ((0, 1), range(-2, 10))
    )
    assert halving + 5 + 5 == 25
    assert last + 5 <= 42


@given(without_99)
def test_the_rounds_keep_to_their_counts(board):
    paper, offsets = Paper(board), [0] * 5
    for this_round, most in zip(ROUNDS, (25, 35, 42), strict=True):
        before = len(paper.moves)
        offsets = play_round(paper, offsets, this_round)
        assert len(paper.moves) - before <= most
    assert board.after(paper.moves).rows == (tuple(4 + offset for offset in offsets),) * 5


@pytest.mark.slow
@given(without_99)
def test_the_theorem(board):
    solve_surely(paper := Paper(board))
    assert board.after(paper.moves) == GOAL
    assert max(len(paper.moves), solve(board, method="pencil").length) <= MOST_MOVES == 112


@given((boards | ringed_boards()).filter(lambda board: not tightest_ring(board)))
def test_additions_rid_any_loose_board_of_its_99s(board):
    clear_the_99s(paper := Paper(board))
    assert max(board.after(paper.moves).cells) <= 98

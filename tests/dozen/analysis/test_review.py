import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import scrambles

from dozen_solver import EXAMPLE, review


@pytest.mark.slow
@given(scrambles(5), st.data())
@settings(max_examples=15)
def test_a_reviews_losses_add_up(scramble, data):
    board, moves = scramble[0], []
    for _ in range(3):
        moves.append(data.draw(st.sampled_from(board.after(moves).legal_moves())))
    found = review(board, moves)
    assert all(turn.proved and 0 <= turn.lost <= 2 for turn in found.turns)
    assert found.lost == 3 + found.turns[-1].after - found.par


@pytest.mark.slow
def test_a_deep_review_says_that_it_estimates():
    found = review(EXAMPLE, "F+1 F-1 A*1")
    assert (found.lost, any(turn.proved for turn in found.turns)) == (3, False)
    assert "estimated" in str(found)

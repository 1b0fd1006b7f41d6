import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import scrambles

from dozen_solver import EXAMPLE, GOAL, deal, review, solve
from dozen_solver.analysis.mistakes import purposeful
from dozen_solver.board import as_moves


@pytest.mark.slow
@given(scrambles(5), st.data())
@settings(max_examples=15)
def test_a_reviews_losses_add_up(scramble, data):
    board, moves = scramble[0], []
    for _ in range(3):
        moves.append(data.draw(st.sampled_from(board.after(moves).legal_moves())))
    found = review(board, moves)
    assert all(turn.proved and 0 <= turn.lost <= 2 for turn in found.turns)
    assert all(bool(turn.why) == bool(turn.lost) for turn in found.turns)
    assert found.lost == 3 + found.turns[-1].after - found.par


@pytest.mark.slow
def test_a_deep_review_says_that_it_estimates():
    found = review(EXAMPLE, "F+1 F-1 A*1")
    assert (found.lost, any(turn.proved for turn in found.turns)) == (3, False)
    assert "estimated" in str(found)


@pytest.mark.parametrize(
    ("scramble", "moves", "why"),
    [
        ("A+6", "B*1", "B*1 changes nothing. Instead, A-6 makes every cell 12."),
        ("A+6", "A-6 B+1", "The board was solved already."),
        ("A+6", "A-1", "A-1 leaves A-5 to play, which A-6 would have saved."),
        ("A+6", "B+1", "B+1 is taken back by B-1"),
        ("A+6 B+1", "A-6 A+6", "A+6 goes back to the board before move 1."),
        ("A+6", "F*2", "F*2 takes row F out of step with rows G, H, I and J."),
        ("A+1 F*7", "B+1", "B+1 spoils F/7: it takes cell FB from 84, a multiple of 7, to 85."),
        ("A+3 F/3", "B+1", "B+1 spoils a match: F*3 no longer brings row F into step with rows G"),
    ],
)
def test_a_review_says_what_a_move_spoiled(scramble, moves, why):
    assert review(GOAL.after(scramble), moves).turns[-1].why.startswith(why)


def test_advice_starts_with_a_move_that_the_next_division_needs():
    plan = tuple(as_moves("G-1 B-2 F/2 A-1"))
    assert purposeful(GOAL.after("A+1 F*2 B+2 G+1"), plan) == tuple(as_moves("B-2 F/2 G-1 A-1"))


def test_putting_additions_off_keeps_a_solution():
    for board in deal(10):
        plan = solve(board, method="pencil").moves
        assert sorted(purposeful(board, plan)) == sorted(plan)
        assert board.after(purposeful(board, plan)).is_solved

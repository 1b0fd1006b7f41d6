import contextlib

import pytest

from dozen_solver import EXAMPLE, deal, solve
from dozen_solver.board import as_board
from dozen_solver.game.coach import Coach
from dozen_solver.game.state import Game


@pytest.fixture
def coach():
    with contextlib.closing(Coach()) as coach:
        yield coach


def answer(coach, question, subject):
    question(subject), coach.wait()
    return question(subject)


def test_following_hints_wins_in_the_moves_promised(coach):
    board, lengths = deal(1, seed=2, kind="scramble", depth=25)[0], []
    while not board.is_solved:
        hint = answer(coach, coach.hint, board)
        lengths.append(hint.length)
        board = board.after(hint.moves[0])
    assert lengths == list(range(len(lengths), 0, -1))


@pytest.mark.slow
def test_hints_and_the_review_agree_whichever_comes_first(coach):
    game, hints = Game.new(EXAMPLE), {}
    for number in range(5):
        if number % 3 != 2:
            hints[number] = answer(coach, coach.hint, game.board)
        game = game.play(
            hints[number].moves[0] if number % 3 == 0 else game.board.legal_moves()[40]
        )
    turns = answer(coach, coach.review, game).turns
    assert [turns[number].lost for number in (0, 3)] == [0, 0]
    for number, turn in enumerate(turns):
        board = EXAMPLE.after(game.moves[:number])
        hint = hints.get(number) or answer(coach, coach.hint, board)
        assert (turn.best, turn.before) == (hint.moves[0], hint.length)


@pytest.mark.parametrize(
    "board", [EXAMPLE, EXAMPLE.after("F+2 F/2"), "2 98 1 97 98 " + "98 3 50 97 2 " * 4]
)
def test_following_pencil_hints_wins_after_a_slip_too(coach, board):
    board = as_board(board)
    for number in range(200):
        if board.is_solved:
            break
        hinted = coach.pencil_hint(board).split()[0]
        board = board.after(board.legal_moves()[0] if number == 22 else hinted)
    assert board.is_solved


def test_a_pencil_hint_shows_the_working_of_the_lesson(coach):
    moves = solve(EXAMPLE, method="pencil").moves
    hints = [coach.pencil_hint(EXAMPLE.after(moves[:at])) for at in range(len(moves))]
    assert "3 34 18 90 45 leaves the remainders 3 7 0 0 0. The target is 9 27 18 90 45" in hints[0]
    assert "shortfalls 2 7 3 15 3. The target is 11, so the columns get 9 4 8 -4 8" in hints[19]
    assert "keep row F, 22 5 13 10 16" in hints[-1]
    assert all("The target is" in hint for hint in hints)

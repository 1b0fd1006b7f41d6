import contextlib

from dozen_solver import deal
from dozen_solver.game.coach import Coach


def test_following_hints_wins_within_par():
    board, lengths = deal(1, seed=2, kind="scramble", depth=25)[0], []
    with contextlib.closing(Coach()) as coach:
        while not board.is_solved:
            coach.hint(board), coach.wait()
            lengths.append(coach.hint(board).length)
            board = board.after(coach.hint(board).moves[0])
    assert len(lengths) <= lengths[0]

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA

from dozen_solver import EXAMPLE, GOAL, InputError, deal, solve
from dozen_solver.game.sitting import Sitting
from dozen_solver.game.state import FULL_DEAL, Game, level_board

NEAR = GOAL.after("A-6 G*2")


NAMED = {"<": "backspace", "\n": "enter", "~": "escape"}


def sit(keys, board=EXAMPLE):
    sitting = Sitting(Game.new(board), map(Game.new, deal(99)))
    for key in keys:
        sitting.press(NAMED.get(key, key))
    return sitting


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("fa2", "F+2"),
        ("AA1as1dd2DM2", "A+1 A-1 D/2 D*2"),
        ("A = 6 6", "A+6 A+6"),
        ("a+1b-2c.2d/3e*2", "A+1 B-2 C*2 D/3 E*2"),
        ("a=1-2", "A+1 A-2"),
        ("a*1", "A*1"),
        ("a=12<", "A+1"),
        ("a=1<2", ""),
        ("a=1b=<2", "A+1"),
        ("a*92", ""),
        ("a=05", ""),
        ("k=1", ""),
        ("a=1q~b=1", "A+1 B+1"),
        ("a=1qr", ""),
        ("a=1b=2uu>>>", "A+1 B+2"),
        ("a=1b=2uua=1>", "A+1 B+2"),
        ("a=1b=2uuc=1>", "C+1"),
        ("a=1uqr>", ""),
        ("a=1b=2c=3qh\np>", "A+1 B+2"),
    ],
)
def test_keys_make_moves(keys, moves):
    board = GOAL.after("J+6")
    game = sit(keys, board).game
    assert " ".join(map(str, game.moves)) == moves
    assert game.board == board.after(moves)


def test_a_refused_move_says_why_and_costs_nothing():
    sitting = sit("fa22")
    assert len(sitting.game.moves) == 1
    assert "from 98 to 100" in sitting.message


@pytest.mark.parametrize(
    ("keys", "hints", "shown"),
    [
        ("??", 1, "solver"),
        ("?p", 2, "pencil"),
        ("?fa1", 1, None),
        ("pfa1<p", 1, "pencil"),
        ("?qr", 0, None),
    ],
)
def test_each_new_hint_is_counted_and_shown_until_the_next_move(keys, hints, shown):
    assert (sit(keys).game.hints, sit(keys).hint) == (hints, shown)


def test_the_menu():
    assert sit("fa2qc").game == Game.new(deal(1)[0])
    assert sit("qq").mode == "ended"
    shown = [sit("fa1aa1qh" + "\n" * n).shown.board for n in range(3)]
    assert shown == [EXAMPLE, EXAMPLE.after("F+1"), EXAMPLE.after("F+1 A+1")]
    assert sit("fa1aa1qh\nq").mode == sit("fa1qh\n\n").mode == "menu"


@given(st.text("afgsdmqchrpu=-./1290?<>\n~é", max_size=60))
@pytest.mark.slow
def test_any_keys_leave_a_sound_game(keys):
    (sitting := sit(keys, NEAR)).coach.close()
    game = sitting.game
    assert game.start.after(game.moves) == game.board
    assert Game.from_json(game.to_json()) == game


@pytest.mark.slow
def test_a_higher_level_is_not_easier_whatever_the_seeds():
    def par(level, seed):
        return solve(level_board(level, seed), width=64, threads=1).length

    pars = [[par(level, seed) for seed in range(8)] for level in range(1, FULL_DEAL + 1)]
    assert pars[0] == [2] * 8
    for lower, higher in itertools.pairwise(pars):
        assert max(lower) <= min(higher) and sum(lower) < sum(higher)


def test_a_saved_game_of_version_1_opens():
    game = Game.from_json((DATA / "game-v1.json").read_text())
    assert (game.start, game.board) == (EXAMPLE, EXAMPLE.after("F+2 F/2"))
    assert game.hints == 0
    assert Game.from_json((DATA / "game-v1-hints.json").read_text()).hints == 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version": 1', '"version": 2'),
        ("F/2", "F/5"),
        ("56", "0"),
        ("}", ""),
        ('"moves"', '"m"'),
        ("}", ', "hints": -1}'),
        ("}", ', "hints": Infinity}'),
    ],
)
def test_a_damaged_game_is_refused(old, new):
    with pytest.raises(InputError):
        Game.from_json((DATA / "game-v1.json").read_text().replace(old, new))

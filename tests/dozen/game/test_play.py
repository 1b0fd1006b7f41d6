import contextlib
import os
import select
import signal

import click
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, DEAD, eventually, run, scrambles, spawn

from dozen_solver import EXAMPLE, GOAL, InputError, deal, review
from dozen_solver.game.coach import Coach
from dozen_solver.game.sitting import Game, Sitting

NEAR = GOAL.after("A-6 G*2")
NAMED = {"<": "backspace", "\n": "enter", "~": "escape"}


def sit(keys, board=EXAMPLE):
    sitting = Sitting(Game.new(board), iter(deal(99)))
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


def test_the_menu():
    assert sit("fa2qc").game == Game.new(deal(1)[0])
    assert sit("qq").mode == "ended"
    shown = [sit("fa1aa1qh" + "\n" * n).shown.board for n in range(3)]
    assert shown == [EXAMPLE, EXAMPLE.after("F+1"), EXAMPLE.after("F+1 A+1")]
    assert sit("fa1aa1qh\nq").mode == sit("fa1qh\n\n").mode == "menu"


@given(st.text("afgsdmqchr=-./1290?<\n~é", max_size=60))
def test_any_keys_leave_a_sound_game(keys):
    game = sit(keys, NEAR).game
    assert game.start.after(game.moves) == game.board
    assert Game.from_json(game.to_json()) == game


def test_a_saved_game_of_version_1_opens():
    game = Game.from_json((DATA / "game-v1.json").read_text())
    assert (game.start, game.board) == (EXAMPLE, EXAMPLE.after("F+2 F/2"))


@pytest.mark.parametrize(
    ("old", "new"),
    [('"version": 1', '"version": 2'), ("F/2", "F/5"), ("56", "0"), ("}", ""), ('"moves"', '"m"')],
)
def test_a_damaged_game_is_refused(old, new):
    with pytest.raises(InputError):
        Game.from_json((DATA / "game-v1.json").read_text().replace(old, new))


def test_save_and_resume(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("play", NEAR, "--save", "game.json", input="gd2")
    assert run("play", NEAR, "--save", "game.json", input="").exit_code == 2
    assert "twelves in 2 moves" in run("play", "--resume", "game.json", input="a=6").stdout
    assert "dozen-game-1.json" in run("play", NEAR, input="wgd2").stdout
    assert len(Game.from_json((tmp_path / "dozen-game-1.json").read_text()).moves) == 1


def test_piped_play_has_par_hints_and_a_review():
    result = run("play", NEAR, input="?b+1b-1gd2a=6")
    assert result.exit_code == 0
    for words in (
        "Par: 2 (proved)",
        "to finish in 2 moves (proved",
        "Congratulations",
        "Ground lost: 2",
    ):
        assert words in result.stdout


def test_a_seed_deals_and_a_dead_board_is_refused():
    assert f"F {deal(1, seed=5)[0].cells[0]:2}" in run("play", "--seed", 5, input="").stdout
    assert run("play", DEAD, input="").exit_code == 1


def test_following_hints_wins_within_par():
    board, lengths = deal(1, seed=2, kind="scramble", depth=25)[0], []
    with contextlib.closing(Coach()) as coach:
        while not board.is_solved:
            coach.hint(board), coach.wait()
            lengths.append(coach.hint(board).length)
            board = board.after(coach.hint(board).moves[0])
    assert len(lengths) <= lengths[0]


@given(scrambles(5), st.data())
@settings(max_examples=15)
def test_a_reviews_losses_add_up(scramble, data):
    board, moves = scramble[0], []
    for _ in range(3):
        moves.append(data.draw(st.sampled_from(board.after(moves).legal_moves())))
    found = review(board, moves)
    assert all(turn.proved and 0 <= turn.lost <= 2 for turn in found.turns)
    assert found.lost == 3 + found.turns[-1].after - found.par


def test_a_deep_review_says_that_it_estimates():
    found = review(EXAMPLE, "F+1 F-1 A*1")
    assert (found.lost, any(turn.proved for turn in found.turns)) == (3, False)
    assert "estimated" in str(found)


class Terminal:
    def __init__(self, *args, env=None):
        self.termios = pytest.importorskip("termios")
        self.master, self.slave = os.openpty()
        self.modes, self.text = self.termios.tcgetattr(self.slave), ""
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        self.process = spawn(
            "play", *args, env={"TERM": "xterm", "NO_COLOR": ""} | (env or {}), **streams
        )

    def shows(self, words):
        while select.select([self.master], [], [], 0)[0]:
            self.text += os.read(self.master, 65536).decode()
        return words in self.text

    def ends_restored(self):
        eventually(lambda: self.shows("\x1b[?1049l") and self.process.poll() is not None)
        assert self.termios.tcgetattr(self.slave) == self.modes
        os.close(self.master), os.close(self.slave)
        return self.process.returncode


@pytest.mark.parametrize("colour", [True, False])
def test_in_a_terminal_no_key_is_lost_and_the_screen_fits(colour):
    terminal = Terminal(NEAR, env={} if colour else {"NO_COLOR": "1"})
    os.write(terminal.master, b"?" + b"b+1b-1" * 8 + b"c+1\x7fGD2")  # while it is starting
    eventually(lambda: terminal.shows("Moves: 17"))
    os.write(terminal.master, b"a=6")
    eventually(lambda: terminal.shows("Ground lost: 16"))
    os.write(terminal.master, b"q")
    assert terminal.ends_restored() == 0
    assert ("\x1b[32m" in terminal.text) == colour
    for frame in terminal.text.split("\x1b[?1049l")[0].split("\x1b[H")[1:]:
        lines = click.unstyle(frame).splitlines()
        assert len(lines) <= 24
        assert max(map(len, lines)) < 80


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_restores_the_terminal(number, status):
    terminal = Terminal("--example")
    eventually(lambda: terminal.shows("Line (A-J)"))
    terminal.process.send_signal(number)
    assert terminal.ends_restored() == status

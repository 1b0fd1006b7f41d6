import json
import re
import shutil
import signal

import pytest
from support import DATA, DEAD, run

from dozen_solver import GOAL, deal
from dozen_solver.game.state import Game

NEAR = GOAL.after("A-6 G*2")


def test_save_and_resume(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("play", NEAR, "--save", "game.json", input="gd2")
    assert run("play", NEAR, "--save", "game.json", input="").exit_code == 2
    assert "twelves in 2 moves" in run("play", "--resume", "game.json", input="a=6").stdout
    assert "dozen-game-1.json" in run("play", NEAR, input="wgd2").stdout
    assert len(Game.from_json((tmp_path / "dozen-game-1.json").read_text()).moves) == 1


def test_a_dealt_game_stays_in_its_one_file(tmp_path):
    run("play", "--level", 1, "--save", tmp_path / "game.json", input="a*11")
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


@pytest.mark.parametrize(
    ("moves", "keys"),
    [(["G/2", "A+6"], "r"), (["G/2", "A+6"], "c"), (["G/2"], "qr"), (["G/2"], "qc")],
)
def test_replay_and_continue_go_on_in_a_new_file(tmp_path, moves, keys):
    game = {"format": "dozen-game", "version": 1, "board": list(NEAR.cells), "moves": moves}
    (old := tmp_path / "game.json").write_text(json.dumps(game))
    (other := tmp_path / "game-2.json").write_text("another game")
    result = run("play", "--resume", old, "--level", 1, "--seed", 1, input=keys + "j*1j*1")
    assert (json.loads(old.read_text()), other.read_text()) == (game, "another game")
    assert len(Game.from_json((tmp_path / "game-3.json").read_text()).moves) == 2
    assert "game-3.json" in result.stdout


@pytest.mark.slow
def test_hints_say_why_and_are_counted_and_saved(tmp_path):
    file = shutil.copy(DATA / "game-v1-hints.json", tmp_path)
    shown = run("play", "--resume", file, input="pp?").stdout
    assert "Pencil hint: A+6 helps make row H divisible by 9." in shown
    assert "Why: " in shown
    assert "Hints: 5" in shown
    assert Game.from_json((tmp_path / "game-v1-hints.json").read_text()).hints == 5


def test_the_first_level_takes_a_move_or_two():
    shown = run("play", "--level", 1, "--seed", 3, input="").stdout
    assert "Par: 2 (proved)" in shown


def test_each_deal_shows_the_options_that_deal_it_again():
    frames = run("play", "--level", 2, input="qc").stdout.split("DOZEN")
    assert frames[1] != frames[-1]
    for shown in (frames[1], frames[-1]):
        options = re.search(r"--level 2 --seed \d+", shown)[0].split()
        assert run("play", *options, input="").stdout == f"DOZEN{shown}"


def test_playing_on_from_a_mistake_leaves_the_finished_game_in_its_file(tmp_path):
    file = tmp_path / "game.json"
    shown = run("play", NEAR, "--save", file, input="gd2b=1b-1a=6" + "mmp" + "a=6").stdout
    assert "Move 2, B+1, lost 2 against A+6 (proved" in shown
    assert "no further mistake" in shown
    saved = [json.loads(path.read_text())["moves"] for path in (file, tmp_path / "game-2.json")]
    assert saved == [["G/2", "B+1", "B-1", "A+6"], ["G/2", "A+6"]]


def test_piped_play_has_par_hints_and_a_review():
    result = run("play", NEAR, input="?b+1b-1gd2a=6")
    assert result.exit_code == 0
    for words in (
        "Par: 2 (proved)",
        "to finish in 2 moves (proved",
        "Hints: 1",
        "Congratulations",
        "Ground lost: 2",
    ):
        assert words in result.stdout


@pytest.mark.slow
def test_a_seed_deals_and_a_dead_board_is_refused():
    assert f"F {deal(1, seed=5)[0].cells[0]:2}" in run("play", "--seed", 5, input="").stdout
    assert run("play", DEAD, input="").exit_code == 1


@pytest.mark.slow
def test_in_a_terminal_no_key_is_lost_and_the_screen_fits(in_terminal):
    terminal = in_terminal("play", NEAR)
    terminal.type(b"?" + b"b+1b-1" * 8 + b"c+1\x7fGD2")  # while it is starting
    terminal.expect("Moves: 17")
    terminal.type(b"a=6")
    terminal.expect("Ground lost: 16")
    terminal.type(b"q")
    assert terminal.finish() == 0
    assert "32m12" in terminal.output()
    assert len(terminal.frames()) > 17
    for lines in terminal.frames():
        assert not lines or lines[0].startswith("DOZEN")  # the top was not cut off


@pytest.mark.slow
def test_ctrl_c_ends_the_coach_and_restores_the_terminal(in_terminal):
    terminal = in_terminal("play", "--example")
    terminal.expect("Line (A-J)")
    terminal.process.send_signal(signal.SIGINT)
    assert terminal.finish() == 130

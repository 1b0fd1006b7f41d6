import io
import os
import select
import signal
import subprocess
import sys
import time

import click
import pytest

from dozen_solver.cli.keys import keyboard
from dozen_solver.cli.river.play import screen
from river_solver import PuzzleError, load, solve
from river_solver.game import Game
from river_solver.puzzles.catalog import CATALOG

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def played(keys, name="farmer", **params):
    game = Game(load(name, **params))
    for key in keys:
        game.press(key)
    return game


def test_a_win_in_either_case():
    game = played("hFwHcFh")
    assert game.won and game.message.startswith(
        "Congratulations! You did it in 7 crossings. Nobody"
    )
    assert played("hhhfwhcfh").message.endswith("Par is 7.")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("c", "The wolf ate the hen on the left bank. Start again!"),
        ("hfcf", "The hen ate the corn on the right bank. Start again!"),
    ],
)
def test_a_mistake_says_who_ate_what_and_starts_again(keys, message):
    game = played(keys)
    assert (game.message, game.trips) == (message, [])
    game.press("backspace")
    assert len(game.trips) == len(keys) - 1


def test_nothing_is_carried_from_the_other_bank():
    game = played("hwx5")
    assert len(game.trips) == 1 and game.message.startswith("The wolf is not on the right bank")


def test_boarding_undo_and_hints():
    game = played("ccm", "missionaries")
    assert (game.aboard, game.message) == ({"cannibal": 2}, "The boat is full.")
    for key in ("enter", "?"):
        game.press(key)
    assert (
        game.message
        == "Hint: send 1 cannibal to the left bank. The best from here takes 10 crossings."
    )
    game.press("u")
    assert game.trips == []
    assert "unsolvable" in played("?", "couples", couples=4).message
    assert "Too late" in played(["1", "a", "enter", "?"], "torch", deadline=17).message


@pytest.mark.parametrize(
    ("name", "params"), [*((n, {}) for n in CATALOG), ("couples", {"island": "direct"})]
)
def test_every_puzzle_can_be_won_by_keys_on_one_screen(name, params):
    game = Game(puzzle := load(name, **params))
    key_of = {name: key for key, name in game.keys.items()}
    for trip in solve(puzzle).plan:
        assert game.hint().startswith("Hint: send")
        riders = [name for name in trip.load if name != puzzle.sole_rower] or trip.load
        while game.heading != trip.landing:
            game.press("tab")
        for key in [*map(key_of.get, riders), "enter"]:
            lines = [click.unstyle(line) for line in screen(game, 79, 23)]
            assert len(lines) <= 23 and max(map(len, lines)) <= 79
            game.press(key)
    assert game.won and "Nobody could do better" in game.message


def test_too_many_names_to_play():
    with pytest.raises(PuzzleError, match="keys for 34"):
        Game(load("couples", couples=20))


@pytest.mark.parametrize(
    ("keys", "last"),
    [("h f w h c f h\n", "Congratulations"), ("hf", "Crossings 2"), ("", "Crossings 0")],
)
def test_piped_keys(run, keys, last):
    result = run("play", input=keys)
    assert result.exit_code == 0 and "\x1b" not in result.stdout
    assert last in result.stdout.split("Chris Howard Stone")[-1]


def test_keys_have_names():
    with keyboard(io.StringIO("a\x1b[D\r\n\x7f\x1b[15~é\x04b", newline="")) as keys:
        assert list(keys) == ["a", "left", "enter", "backspace", "é"]


@posix
def test_polling_a_pipe():
    reader, writer = os.pipe()
    with open(reader) as stream, keyboard(stream) as keys:  # noqa: PTH123
        assert keys.read(timeout=0) is None
        os.write(writer, b"x\xc3")
        assert (keys.read(timeout=5), keys.read(timeout=0)) == ("x", None)
        os.write(writer, b"\xa9")
        os.close(writer)
        assert keys.read() == "é"
        with pytest.raises(EOFError):
            keys.read(timeout=5)


class Terminal:
    def __init__(self, spawn, *args, **options):
        import termios

        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.mode = lambda: termios.tcgetattr(self.slave)
        self.before, self.seen = self.mode(), b""
        env = {"TERM": "xterm", **options.pop("env", {})}
        ends = {"stdin": self.slave, "stdout": self.slave, "stderr": subprocess.STDOUT}
        self.child = spawn(*args, **ends, env=env, **options)

    def expect(self, text):
        deadline = time.monotonic() + 60
        while text.encode() not in self.seen:
            assert time.monotonic() < deadline, self.seen
            if select.select([self.master], [], [], 0.1)[0]:
                self.seen += os.read(self.master, 65536)

    def finish(self):
        status = self.child.wait(60)
        assert self.mode() == self.before
        os.close(self.master)
        os.close(self.slave)
        return status


@posix
@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_a_game_in_a_real_terminal(spawn, env):
    terminal = Terminal(spawn, "play", env=env)
    terminal.expect("Q quit")
    assert terminal.mode() != terminal.before
    os.write(terminal.master, b"WhfwhcfH")
    terminal.expect("The hen ate the corn")
    terminal.expect("Congratulations")
    assert (b"\x1b[34m" in terminal.seen) == (not env)
    assert terminal.finish() == 0


@posix
@pytest.mark.parametrize(
    ("ending", "status"), [(b"q", 0), (b"\x04", 0), ("SIGINT", 130), ("SIGTERM", 143)]
)
def test_the_terminal_is_always_restored(spawn, ending, status):
    terminal = Terminal(spawn, "play")
    terminal.expect("Q quit")
    if isinstance(ending, bytes):
        os.write(terminal.master, ending)
    else:
        terminal.child.send_signal(getattr(signal, ending))
    assert terminal.finish() == status


@posix
def test_no_key_is_lost_while_busy(spawn):
    code = """
import time
from dozen_solver.cli.keys import keyboard
with keyboard() as keys:
    print("ready", flush=True)
    got = [time.sleep(0.05) or key for key in keys]
print("got", *got)
"""
    terminal = Terminal(spawn, code=code)
    terminal.expect("ready")
    for key in b"xzxzxz\x04":
        os.write(terminal.master, bytes([key]))
        time.sleep(0.01)
    terminal.expect("got x z x z x z")
    assert terminal.seen.count(b"z") == 3  # none was echoed
    assert terminal.finish() == 0

import signal

import pytest

from dozen_solver.cli.console import unstyled
from dozen_solver.cli.river.frames import Screen
from river_solver import load, solve
from river_solver.game import Game
from river_solver.puzzles.catalog import CATALOG


@pytest.mark.parametrize(
    ("name", "params"), [*((n, {}) for n in CATALOG), ("couples", {"island": "direct"})]
)
def test_every_puzzle_can_be_won_by_keys_on_one_screen(name, params):
    game = Game(puzzle := load(name, **params))
    key_of = {name: key for key, name in game.keys.items()}
    for trip in solve(puzzle).plan:
        assert game.hint().startswith("Hint: send")
        riders = [name for name in trip.load if name != puzzle.sole_rower] or trip.load
        while game.course != (trip.boat, trip.origin, trip.landing):
            game.press("tab")
        for key in [*map(key_of.get, riders), "enter"]:
            lines = [unstyled(line) for line in Screen(game).frame(79, 23)]
            assert len(lines) <= 23 and max(map(len, lines)) <= 79
            game.press(key)
    assert game.won and "Nobody could do better" in game.message


@pytest.mark.parametrize(
    ("keys", "last"),
    [("h f w h c f h\n", "Congratulations"), ("hf", "Crossings 2"), ("", "Crossings 0")],
)
def test_piped_keys(run, keys, last):
    result = run("play", input=keys)
    assert result.exit_code == 0 and "\x1b" not in result.stdout
    assert last in result.stdout.split("Chris Howard Stone")[-1]


@pytest.mark.slow
@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_a_game_in_a_real_terminal(in_terminal, env):
    terminal = in_terminal("river", "play", env=env)
    terminal.expect("Q quit")
    assert terminal.mode() != terminal.first_mode
    terminal.type(b"WhfwhcfH")
    terminal.expect("The hen ate the corn")
    assert terminal.finish() == 0
    assert "Congratulations" in terminal.output().split("\x1b[?1049l")[1]  # it stays in view
    assert ("\x1b[34m" in terminal.output()) == (not env)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "status"), [(b"q", 0), (b"\x04", 0), ("SIGINT", 130), ("SIGTERM", 143)]
)
def test_the_terminal_is_always_restored(in_terminal, ending, status):
    terminal = in_terminal("river", "play")
    terminal.expect("Q quit")
    if isinstance(ending, bytes):
        terminal.type(ending)
    else:
        terminal.process.send_signal(getattr(signal, ending))
    assert terminal.finish() == status

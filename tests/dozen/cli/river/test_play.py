import re
import signal
from dataclasses import replace

import pytest
from hypothesis import given, settings
from mixed_puzzles import mixed_puzzles

from dozen_solver.cli.river.frames import Screen
from dozen_solver.cli.screen import unstyled
from river_solver import load, solve
from river_solver.game import Game
from river_solver.puzzles.catalog import CATALOG
from river_solver.puzzles.files import from_data


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "params"), [*((n, {}) for n in CATALOG), ("couples", {"island": "direct"})]
)
def test_every_puzzle_can_be_won_by_keys_on_one_screen(name, params):
    win(Game(puzzle := load(name, **params)), solve(puzzle).plan)


def win(game, plan):
    key_of = {name: key for key, name in game.keys.items()}
    for trip in plan:
        assert game.hint().startswith("Hint: send")
        riders = [name for name in trip.load if name != game.puzzle.sole_rower] or trip.load
        while game.trip != replace(trip, load=()):
            assert game.press("tab")
        for key in [*map(key_of.get, riders), "enter"]:
            lines = screen_text(game, rows=23).split("\n")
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
def test_a_game_in_a_real_terminal_heeds_no_color(in_terminal):
    terminal = in_terminal("river", "play", env={"NO_COLOR": "1"})
    terminal.expect("Q quit")
    assert terminal.mode() != terminal.first_mode
    terminal.type(b"WhfwhcfH")
    terminal.expect("The hen ate the corn")
    assert terminal.finish() == 0
    assert "Congratulations" in terminal.output().split("\x1b[?1049l")[1]  # it stays in view
    assert "\x1b[34m" not in terminal.output()


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "status"), [(b"\x04", 0), ("SIGINT", 130), ("SIGTERM", 143)])
def test_the_terminal_is_always_restored(in_terminal, ending, status):
    terminal = in_terminal("river", "play")
    terminal.expect("Q quit")
    assert "\x1b[34m" in terminal.output()  # the water
    if isinstance(ending, bytes):
        terminal.type(ending)
    else:
        terminal.process.send_signal(getattr(signal, ending))
    assert terminal.finish() == status


def screen_text(game, rows=None):
    return "\n".join(unstyled(line) for line in Screen(game).frame(79, rows))


@pytest.mark.slow
@settings(max_examples=40)
@given(mixed_puzzles())
def test_any_best_plan_can_be_played(data):
    puzzle = from_data(data)
    if plan := solve(puzzle).plan:
        win(Game(puzzle), plan)


def test_a_mistake_stays_on_show_until_the_next_key():
    game = Game(load())
    for key in "hfcf":
        game.press(key)
    pieces = [piece for line in Screen(game).frame(79, None) for piece in line]
    red = [text for text, style in pieces if "red" in style]
    assert [text.strip() for text in red if text.strip()][:3] == ["RIGHT", "[H] hen", "[C] corn"]
    assert "Aboard for the left bank: [F] farmer" in screen_text(game)
    assert game.press("enter") and screen_text(game).count("Crossings 0") == 1


def test_a_mistake_on_arrival_shows_everyone_ashore():
    game = Game(load("missionaries"))
    for key in ["c", "c", "enter", "c", "enter", "m", "c", "enter"]:
        game.press(key)
    assert "outnumbered" in game.message and "Aboard" not in screen_text(game)
    assert re.search(r"2 missionaries .* 1 missionary", screen_text(game))


def test_all_the_rules_of_show_can_be_read():
    game = Game(puzzle := load("family"))
    assert " ".join(str(puzzle).split()) in " ".join(screen_text(game).split())
    screen, seen = Screen(game), set()
    for _ in range(12):
        seen |= {unstyled(line) for line in screen.frame(79, 23)}
        screen.top += 1
    assert set(screen_text(game).splitlines()) <= seen


def test_a_bridge_is_not_called_a_boat():
    game = Game(load("torch"))
    for key in list(game.keys)[:3]:
        game.press(key)
    assert game.message == "The bridge is full."
    assert not re.search("boat|aboard|sail|___", screen_text(game).lower())

import pytest

from river_solver import Apart, Boat, NeverAlone, Puzzle, PuzzleError, Traveller, load
from river_solver.game import Game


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
    assert game.message == message and played([*keys, "enter"]).trips == []
    game.press("backspace")
    assert len(game.trips) == len(keys) - 1


@pytest.mark.parametrize(
    ("keys", "same_as"),
    [("hfwuu>>>", "hfw"), ("hfwuuf>", "hfw"), ("hfwuuh>", "hh"), ("hfcf>>", "hf"), (">", "")],
)
def test_redo_follows_the_trips_taken_back_until_another_is_made(keys, same_as):
    assert played(keys).trips == played(same_as).trips


def test_nothing_is_carried_from_the_other_bank():
    game = played("hwx5")
    assert len(game.trips) == 1 and game.message.startswith("The wolf is not on the right bank")


def test_boarding_undo_and_hints():
    game = played("ccm", "missionaries")
    assert (game.trip.load, game.message) == (("cannibal",) * 2, "The boat is full.")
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


def test_a_missed_deadline_loses_and_a_trip_with_no_rower_does_not():
    game = played(["2", "5", "enter"], "torch", deadline=4)
    assert game.message == "The deadline of 4 has passed, at time 5. Start again!"
    game = played(["s", "enter"], "monkeys")
    assert not game.mistake and game.message.startswith("Nobody aboard can row")


def test_too_many_names_to_play():
    with pytest.raises(PuzzleError, match="keys for 34"):
        Game(load("couples", couples=20))


def test_a_traveller_named_you():
    rules = [Apart("fox", "hen", unless="you"), NeverAlone("you", scope="boat")]
    game = Game(puzzle := Puzzle(["you", "fox", "hen"], Boat(2, rowers="you"), rules))
    game.press("y")
    assert "the you" not in str(puzzle).lower() and "unless you are there" in str(puzzle)
    assert "You start on" in str(Puzzle(["you"], Boat(1)))
    assert game.message == "You are alone in the boat. Start again!"


def test_a_key_picks_a_boat_beside_its_traveller():
    boats = {"skiff": Boat(1), "raft": Boat(1, start="right")}
    game = Game(Puzzle(["Ann", Traveller("Bob", start="right", goal="left")], boats=boats))
    for key in ("b", "enter", "?"):
        game.press(key)
    assert [(trip.boat, trip.load) for trip in game.trips] == [("raft", ("Bob",))]
    assert game.message.startswith("Hint: send Ann from the left bank to the right bank in the")


def test_a_one_way_trip_can_strand_the_boat():
    ways = [["weir", "mill"], ["weir", "mouth"]]
    game = Game(Puzzle(["Ann"], Boat(1), places=["weir", "mill", "mouth"], one_way=ways))
    for key in ("a", "enter", "tab", "a", "enter"):
        game.press(key)
    assert game.message == "No boat can leave from here."
    assert game.hint() == "No plan reaches the goal from here."

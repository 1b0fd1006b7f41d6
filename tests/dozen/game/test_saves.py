import os

import pytest

from dozen_solver import EXAMPLE, Move
from dozen_solver.game.saves import SaveFile, load
from dozen_solver.game.state import Game

START = Game.new(EXAMPLE)


def test_two_sittings_at_one_file_both_keep_their_moves(tmp_path):
    path = tmp_path / "game.json"
    SaveFile(path).write(START)
    files = [SaveFile(path, load(path)) for _ in range(2)]
    games = [START.play(Move("A", "+", digit)) for digit in (1, 2)]
    for file, game in zip(files, games, strict=True):
        file.write(game)
    assert [load(file.path) for file in files] == games
    assert [file.path.name for file in files] == ["game.json", "game-2.json"]


def test_a_file_that_has_become_something_else_is_left_alone(tmp_path):
    file = SaveFile(path := tmp_path / "game.json")
    file.write(START)
    path.write_text("notes")
    file.write(START)
    assert (path.read_text(), load(file.path)) == ("notes", START)


def test_a_failed_first_save_leaves_no_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        SaveFile(tmp_path / "game.json").write(START)
    assert not list(tmp_path.iterdir())

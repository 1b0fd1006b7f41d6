"""The named sets, and the data set that keeps clear of them."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import is_classic, records

from dozen_solver import MOVES, Board, deal, named_set, solve, write_dataset
from dozen_solver.benchmarking import boards as dataset

HASHES = {"deals": "7c4ef015a01d96bc", "scrambles": "7e99a45a68460371", "tight": "fcd27ce21cda1100"}


@pytest.mark.parametrize("name", HASHES)
def test_a_set_never_changes_and_its_solutions_replay(name):
    cells = b"".join(bytes(known.board.cells) for known in named_set(name))
    assert hashlib.sha256(cells).hexdigest()[:16] == HASHES[name]
    for known in named_set(name):
        assert known.board.after(known.moves).is_solved and known.lower_bound <= known.length
        assert name != "deals" or is_classic(known.board)


@pytest.mark.slow
def test_the_scrambles_optima_agree_with_an_independent_search():
    ranges = {Board(record["board"]): record for record in records("scrambles.jsonl")}
    for known in named_set("scrambles"):
        assert known.optimal
        assert ranges[known.board]["at_least"] <= known.length <= ranges[known.board]["at_most"]
        if known.length <= 15:
            assert solve(known.board, width=1000, method="ida").lower_bound == known.length


def assert_sound(path):
    frame = pd.read_csv(path)
    assert np.array_equal(frame, np.loadtxt(path, int, delimiter=",", skiprows=1))
    assert list(frame.columns) == dataset.COLUMNS and set(frame.version) == {1}
    assert (frame.at_least <= frame.distance).all()
    assert list(frame.proved) == list(frame.at_least == frame.distance)
    boards = [Board(cells) for cells in frame.values[:, :25]]
    distances = dict(zip(boards, frame.distance, strict=True))
    assert len(distances) == len(frame)
    for board, row in zip(boards, frame.itertuples(), strict=True):
        after = board.after(MOVES[row.move])
        assert row.distance == 1 if after.is_solved else distances[after] == row.distance - 1
        if row.proved:
            assert solve(board, width=100, method="ida").length == row.distance
    return frame


@pytest.mark.slow
def test_the_data_set_and_a_stored_one(tmp_path):
    assert write_dataset(tmp_path / "data.csv", 3, width=8) > 90
    frame = assert_sound(tmp_path / "data.csv")
    assert set(frame.proved) == {0, 1} and frame[frame.proved == 1].distance.max() >= 12
    assert Board(frame.values[0, :25]) != deal(1)[0]
    assert_sound(Path(__file__).parents[1] / "data" / "dataset-v1.csv")


@pytest.mark.slow
def test_no_image_of_a_named_board_is_written_and_ctrl_c_keeps_the_rest(tmp_path, monkeypatch):
    named = [named_set(name)[0].board for name in HASHES]
    images = [Board(np.asarray(board).T[[2, 0, 1, 4, 3]]) for board in named]
    starts = [*named, *images, *deal(5)]
    monkeypatch.setattr(dataset, "deal_stream", lambda **_: iter(starts))

    def interrupt(done, total):
        if done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_dataset(tmp_path / "data.csv", 11, width=2, progress=interrupt)
    frame = pd.read_csv(tmp_path / "data.csv")
    assert set(frame.game) == {6}
    assert {Board(cells) for cells in frame.values[:, :25]} & set(starts) == {starts[6]}

import json
import os
import shutil

import pandas as pd
import pytest
from support import DATA, run_json

from dozen_solver import (
    Board,
    InputError,
    census,
    read_census,
)


def test_other_settings_or_weights_are_refused_but_still_read(tmp_path):
    report = census(5, out=tmp_path)
    with pytest.raises(InputError, match="seed 0, not 1"):
        census(5, seed=1, out=tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"solver": "other"}))
    with pytest.raises(InputError, match="other weights"):
        census(5, out=tmp_path)
    assert read_census(tmp_path).histogram == report.histogram


def test_a_folder_of_other_things_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match="not empty"):
        census(5, out=tmp_path)


@pytest.mark.slow
def test_a_census_of_version_1_opens_and_plots(tmp_path):
    picture = tmp_path / "lengths.png"
    status, [report] = run_json(
        "census", "--report", "--out", DATA / "census-v1", "--plot", picture
    )
    assert (status, report["boards"]) == (0, 10)
    assert len(report["exceptions"]) == report["counts"]["over"] > 0
    for exception in report["exceptions"]:
        assert Board(exception["board"]).after(exception["moves"]).is_solved
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["manifest.json", "shards/0000000000.csv"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_file_is_named(tmp_path, name, kept):
    file = shutil.copytree(DATA / "census-v1", tmp_path / "copy") / name
    os.truncate(file, int(file.stat().st_size * kept))
    with pytest.raises(InputError, match=file.name):
        read_census(tmp_path / "copy")


@pytest.fixture
def shard(tmp_path):
    return shutil.copytree(DATA / "census-v1", tmp_path / "copy") / "shards" / "0000000000.csv"


@pytest.mark.parametrize("version", ["census-v1", "census-v2"])
def test_a_stored_census_opens_whole(version):
    table, report = (
        pd.read_csv(DATA / version / "shards/0000000000.csv"),
        read_census(DATA / version),
    )
    assert report.boards == len(table) == 10
    assert report.histogram == table["length"].value_counts().to_dict()


@pytest.mark.parametrize(
    "options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "encoding": "utf-16"}]
)
def test_a_shard_that_was_sorted_and_saved_again_gives_the_same_report(shard, options):
    pd.read_csv(shard).sort_values("nodes").iloc[:, ::-1].to_csv(shard, index=False, **options)
    assert read_census(shard.parents[1]) == read_census(DATA / "census-v1")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (",765200,", ',"765,200",', "line 2: a census does not write nodes as '765,200'"),
        ("0,13 5 66", "0,13 66", "line 2: a census does not write board as"),
        ("under,36,18", "under,63,18", "line 2: a length of 63 is not under"),
        ("G-3 I+5 ", "", "line 3: the length is 37"),
        ("\n1,38", "\n0,38", "board 0 is repeated"),
        ("\n1,38", "\n11,38", "board 1 is missing"),
        ("outcome", "result", "line 1 is not the header"),
    ],
)
def test_an_edited_shard_is_refused_with_the_place_and_the_cause(shard, old, new, words):
    shard.write_text(shard.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=words):
        read_census(shard.parents[1])


@pytest.mark.slow
def test_a_plot_that_cannot_be_saved_leaves_the_old_one(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (picture := tmp_path / "lengths.svg").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        read_census(DATA / "census-v1").plot(picture)
    assert picture.read_bytes() == b"old"

import json
import os
import shutil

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

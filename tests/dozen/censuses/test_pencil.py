import json
import shutil

import pytest
from support import DATA, run_json

from dozen_solver import InputError, census, deal, read_census, solve
from dozen_solver.censuses.plan import solver_fingerprint


def test_a_pencil_census_counts_the_methods_own_lengths(tmp_path):
    job = ("--count", 12, "--seed", 3, "--under", 50, "--out", tmp_path)
    status, [report] = run_json("census", "--method", "pencil", *job)
    lengths = [solve(board, method="pencil").length for board in deal(12, seed=3)]
    assert (status, report["method"], report["retried"]) == (0, "pencil", 0)
    assert report["counts"]["over"] == sum(length >= 50 for length in lengths) > 0
    assert report["mean"] == sum(lengths) / 12
    with pytest.raises(InputError, match="method pencil, not beam"):
        census(12, seed=3, under=50, out=tmp_path)


def test_a_census_of_version_2_opens():
    report = read_census(DATA / "census-v2")
    assert (report.settings["method"], report.boards, report.counts["over"]) == ("pencil", 10, 5)


@pytest.mark.slow
def test_a_census_of_version_1_resumes_as_a_beam(tmp_path):
    manifest = shutil.copytree(DATA / "census-v1", tmp_path / "run") / "manifest.json"
    stored = json.loads(manifest.read_text()) | {"solver": solver_fingerprint()}
    manifest.write_text(json.dumps(stored))
    shard = manifest.parent / "shards" / "0000000000.csv"
    shard.with_suffix(".partial").write_text("".join(shard.read_text().splitlines(True)[:-1]))
    shard.unlink()
    report = census(10, under=37, out=manifest.parent)
    assert (report.settings["method"], report.boards) == ("beam", 10)

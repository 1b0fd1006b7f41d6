import json
import math
import os
import shutil
import signal
import sys
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, DEAD, eventually, run, run_json, spawn

from dozen_solver import (
    EXAMPLE,
    Board,
    DeadBlock,
    InputError,
    census,
    check_proof,
    deal,
    read_census,
)
from dozen_solver.censuses.statistics import upper_rate

plan = sys.modules["dozen_solver.censuses.plan"]
JOB = {"count": 320, "width": 100, "seed": 3}
FLAGS = [word for name, value in JOB.items() for word in (f"--{name}", value)]


def timeless(report):
    return replace(report, seconds=0)


def table(folder):
    return pd.concat(map(pd.read_csv, sorted(folder.glob("shards/*.csv"))), ignore_index=True)


def finished(folder):
    return {file: file.stat().st_mtime_ns for file in folder.glob("shards/*.csv")}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return timeless(census(**JOB, out=folder, threads=2)), table(folder).drop(columns="seconds")


def assert_same(folder, unbroken):
    assert timeless(read_census(folder)) == unbroken[0]
    assert table(folder).drop(columns="seconds").equals(unbroken[1])


def test_the_report_agrees_with_the_rows(unbroken):
    report, rows = unbroken
    assert list(map(Board.parse, rows["board"])) == deal(320, seed=3)
    assert report.counts == {"under": 320, "over": 0, "unsolvable": 0, "unknown": 0}
    assert report.histogram == rows["length"].value_counts().to_dict()
    assert report.mean == pytest.approx(rows["length"].mean())
    assert report.quantiles["0.5"] == rows["length"].quantile(0.5, "lower")
    assert "upper bounds" in str(report)


def test_exceptions_are_retried_and_kept_whole(monkeypatch):
    monkeypatch.setattr(plan, "deal_stream", lambda **_: iter([EXAMPLE, DEAD]))
    monkeypatch.setattr(plan, "RETRY_WIDTH", 100)
    report = census(2, under=25, width=2)
    over, dead = report.exceptions
    assert (report.counts["over"], report.counts["unsolvable"], report.retried) == (1, 1, 1)
    assert Board(over["board"]).after(over["moves"]).is_solved
    assert check_proof(Board(dead["board"]), DeadBlock(**dead["proof"]))
    assert report.failure_bound == 1


def test_a_shard_done_in_slices_is_the_same(monkeypatch):
    whole = timeless(census(12, threads=3))
    monkeypatch.setattr(plan, "SLICE_SECONDS", 0)
    assert timeless(census(12, threads=1)) == whole


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_it_resumes_after_a_signal(tmp_path, unbroken, number):
    with spawn("census", *FLAGS, "--out", tmp_path, "--threads", 1) as process:
        eventually(lambda: finished(tmp_path))
        process.send_signal(number)
        process.communicate(timeout=60)
    assert process.returncode == (130 if number == signal.SIGINT else -number)
    before = finished(tmp_path)
    assert run("census", "--report", "--out", tmp_path).exit_code == 3
    assert run("census", *FLAGS, "--out", tmp_path).exit_code == 0
    assert before.items() < finished(tmp_path).items()
    assert_same(tmp_path, unbroken)


def test_it_resumes_after_a_full_disk(tmp_path, unbroken):
    resource = pytest.importorskip("resource")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    with spawn("census", *FLAGS, "--out", tmp_path, preexec_fn=fill) as process:
        _, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors, "shards" in errors) == (2, False, True)
    census(**JOB, out=tmp_path)
    assert_same(tmp_path, unbroken)


def test_a_cluster_with_a_killed_worker_gives_the_same_results(tmp_path, unbroken):
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=quiet, **loopback
        ) as cluster,
        Client(cluster) as client,
        spawn("census", *FLAGS, "--out", tmp_path, "--scheduler", cluster.scheduler_address) as job,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        eventually(lambda: finished(tmp_path))
        os.kill(victim, signal.SIGKILL)
        assert len(finished(tmp_path)) < 4
        _, errors = job.communicate(timeout=200)
    assert job.returncode == 0, errors
    assert_same(tmp_path, unbroken)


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


def test_a_census_of_version_1_opens_and_plots(tmp_path):
    picture = tmp_path / "lengths.png"
    status, [report] = run_json(
        "census", "--report", "--out", DATA / "census-v1", "--plot", picture
    )
    assert (status, report["boards"], len(report["exceptions"])) == (
        0,
        10,
        report["counts"]["over"],
    )
    assert report["exceptions"]
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["manifest.json", "shards/0000000000.csv"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_file_is_named(tmp_path, name, kept):
    file = shutil.copytree(DATA / "census-v1", tmp_path / "copy") / name
    os.truncate(file, int(file.stat().st_size * kept))
    with pytest.raises(InputError, match=file.name):
        read_census(tmp_path / "copy")


@given(st.integers(1, 300), st.data())
def test_the_confidence_bound_is_exact(trials, data):
    failures = data.draw(st.integers(0, trials - 1))
    rate = upper_rate(failures, trials, 0.95)
    terms = (
        math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(failures + 1)
    )
    assert sum(terms) == pytest.approx(0.05)

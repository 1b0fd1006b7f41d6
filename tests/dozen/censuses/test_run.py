import os
import signal
from dataclasses import replace

import pandas as pd
import pytest
from support import eventually, run, spawn

from dozen_solver import (
    Board,
    census,
    deal,
    read_census,
)
from dozen_solver.censuses.folder import Folder
from dozen_solver.censuses.plan import UNDER, Plan, solver_fingerprint

pytestmark = pytest.mark.slow

JOB = {"count": 128, "width": 100, "seed": 3}
SHARD_SIZE = 8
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


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The census, started with small shards, so that a short one can be stopped part way."""
    monkeypatch.setattr(Plan, "shard_size", SHARD_SIZE)
    Folder.for_run(tmp_path, Plan(deal="classic", under=UNDER, **JOB), solver_fingerprint())
    return tmp_path


def assert_same(folder, unbroken):
    assert timeless(read_census(folder)) == unbroken[0]
    assert table(folder).drop(columns="seconds").equals(unbroken[1])


def test_the_report_agrees_with_the_rows(unbroken):
    report, rows = unbroken
    assert list(map(Board.parse, rows["board"])) == deal(128, seed=3)
    assert report.counts == {"under": 128, "over": 0, "unsolvable": 0, "unknown": 0}
    assert report.histogram == rows["length"].value_counts().to_dict()
    assert report.mean == pytest.approx(rows["length"].mean())
    assert report.quantiles["0.5"] == rows["length"].quantile(0.5, "lower")
    assert "upper bounds" in str(report)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_it_resumes_after_a_signal(folder, unbroken, number):
    with spawn("census", *FLAGS, "--out", folder, "--threads", 1) as process:
        eventually(lambda: finished(folder))
        process.send_signal(number)
        process.communicate(timeout=60)
    assert process.returncode == (130 if number == signal.SIGINT else -number)
    before = finished(folder)
    assert run("census", "--report", "--out", folder).exit_code == 3
    assert run("census", *FLAGS, "--out", folder).exit_code == 0
    assert before.items() < finished(folder).items()
    assert_same(folder, unbroken)


def test_it_resumes_after_a_full_disk(folder, unbroken):
    resource = pytest.importorskip("resource")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    with spawn("census", *FLAGS, "--out", folder, preexec_fn=fill) as process:
        _, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors, "shards" in errors) == (2, False, True)
    census(**JOB, out=folder)
    assert_same(folder, unbroken)


def test_a_cluster_with_a_killed_worker_gives_the_same_results(folder, unbroken):
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=quiet, **loopback
        ) as cluster,
        Client(cluster) as client,
        spawn("census", *FLAGS, "--out", folder, "--scheduler", cluster.scheduler_address) as job,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        eventually(lambda: finished(folder))
        os.kill(victim, signal.SIGKILL)
        assert len(finished(folder)) < JOB["count"] // SHARD_SIZE
        _, errors = job.communicate(timeout=200)
    assert job.returncode == 0, errors
    assert_same(folder, unbroken)

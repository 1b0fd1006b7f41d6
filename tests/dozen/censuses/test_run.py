import os
import signal
from dataclasses import replace

import pandas as pd
import pytest
from support import eventually, posix, run, spawn

from dozen_solver import (
    Board,
    InputError,
    census,
    deal,
    read_census,
)
from dozen_solver.censuses import cluster
from dozen_solver.censuses.folder import running_in
from dozen_solver.censuses.plan import Plan, solver_fingerprint
from dozen_solver.censuses.run import UNDER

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
    with running_in(tmp_path, Plan(deal="classic", under=UNDER, **JOB), solver_fingerprint()):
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


@posix
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_it_resumes_after_a_signal(folder, unbroken, name):
    number = getattr(signal, name)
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


def test_a_second_census_is_kept_out_of_a_folder_in_use(folder, unbroken):
    refused = []
    census(**JOB, out=folder, progress=lambda *_: refused.append(run("census", "--out", folder)))
    assert {result.exit_code for result in refused} == {2}
    assert "another census is running" in refused[0].stderr
    assert_same(folder, unbroken)


def loopback_cluster(workers, **options):
    from distributed import LocalCluster

    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs=quiet,
        **options,
    )


@posix
def test_a_cluster_with_a_killed_worker_gives_the_same_results(folder, unbroken):
    with (
        loopback_cluster(2) as local,
        local.get_client() as client,
        spawn("census", *FLAGS, "--out", folder, "--scheduler", local.scheduler_address) as job,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        eventually(lambda: finished(folder))
        os.kill(victim, signal.SIGKILL)
        assert len(finished(folder)) < JOB["count"] // SHARD_SIZE
        _, errors = job.communicate(timeout=200)
    assert job.returncode == 0, errors
    assert_same(folder, unbroken)


def test_a_cluster_with_no_workers_is_not_waited_for_without_end(monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_WAIT", 0.1)
    with loopback_cluster(0) as local, pytest.raises(InputError, match="no workers"):
        census(5, scheduler=local.scheduler_address)


def test_workers_without_the_package_are_named_as_the_cause():
    hide_package = "import sys; sys.modules['dozen_solver'] = None"
    with loopback_cluster(1) as local, local.get_client() as client:
        client.run(exec, hide_package, {})
        result = run("census", "--count", 5, "--scheduler", local.scheduler_address)
    assert result.exit_code == 2 and "install this release" in result.stderr


def test_a_lost_scheduler_is_named_and_what_was_finished_is_kept(folder, unbroken, monkeypatch):
    import dask

    monkeypatch.setattr(cluster, "ANSWER_WAIT", 3)
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "2s"})  # as it closes
    with impatient, loopback_cluster(1, processes=False) as local:

        def close_part_way(done, total):
            if done:
                local.sync(local.scheduler.close)

        with pytest.raises(InputError, match="lost the scheduler"):
            census(**JOB, out=folder, scheduler=local.scheduler_address, progress=close_part_way)
    before = finished(folder)
    census(**JOB, out=folder)
    assert before and before.items() < finished(folder).items()
    assert_same(folder, unbroken)

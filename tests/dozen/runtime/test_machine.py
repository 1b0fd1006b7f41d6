import pytest

from dozen_solver import EXAMPLE, solve
from dozen_solver.runtime import machine
from dozen_solver.runtime.budget import Budget

OWN = {"own": "1:name=systemd:/other\n0::/jobs/ours\n"}
SLURM = {"own": "4:memory:/slurm/job_7/step_0\n3:cpu,cpuacct:/slurm/job_7/step_0\n0::/\n"}


def quota(group, microseconds):
    return {
        f"cpu/{group}/cpu.cfs_quota_us": f"{microseconds}\n",
        f"cpu/{group}/cpu.cfs_period_us": "100000\n",
    }


@pytest.fixture
def control_groups(monkeypatch, tmp_path):
    """A machine of 8 cores and 8,000 MB, and a function that writes its control groups' files."""
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: range(8), raising=False)
    monkeypatch.setattr(machine, "installed_megabytes", lambda: 8_000)
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "OWN_CGROUP", tmp_path / "own")

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000\n", **OWN}, 8),
        ({"cpu.max": "100000 100000\n", "own": "0::/\n"}, 1),
        ({"cpu.max": "20000 100000\n", **OWN}, 1),
        ({"cpu.max": "250000 100000\n", **OWN}, 3),
        ({"cpu.max": "1600000 100000\n", **OWN}, 8),
        ({"jobs/cpu.max": "200000 100000\n", "jobs/ours/cpu.max": "400000 100000\n", **OWN}, 2),
        ({"jobs/theirs/cpu.max": "200000 100000\n", **OWN}, 8),
        (quota(".", 200_000) | SLURM, 2),
        (quota(".", -1) | quota("slurm/job_7", 100_000) | SLURM, 1),
        (quota("slurm/job_8", 100_000) | SLURM, 8),
        (quota(".", -1) | SLURM, 8),
    ],
)
def test_a_cpu_quota_counts_if_it_is_lower(control_groups, files, cores):
    control_groups(files)
    assert machine.all_cores.__wrapped__() == cores


@pytest.mark.parametrize(
    ("files", "megabytes"),
    [
        ({}, 8_000),
        ({"memory.max": "max\n", **OWN}, 8_000),
        ({"memory.max": "512000000\n", **OWN}, 512),
        ({"jobs/ours/memory.max": "512000000\n", **OWN}, 512),
        ({"memory/memory.limit_in_bytes": "512000000\n", **SLURM}, 512),
        ({"memory/slurm/job_7/memory.limit_in_bytes": "2000000000\n", **SLURM}, 2_000),
        ({"memory/memory.limit_in_bytes": f"{2**63 - 4096}\n", **SLURM}, 8_000),
    ],
)
def test_a_memory_limit_counts_if_it_is_lower(control_groups, files, megabytes):
    control_groups(files)
    assert machine.usable_megabytes.__wrapped__() == megabytes


@pytest.mark.parametrize(("count", "cores"), [(3, 3), (None, 1), (1_000, machine.MOST_THREADS)])
def test_without_an_affinity_all_the_cores_count(control_groups, monkeypatch, count, cores):
    monkeypatch.delattr("os.sched_getaffinity")
    monkeypatch.setattr("os.cpu_count", lambda: count)
    assert machine.all_cores.__wrapped__() == cores


@pytest.mark.parametrize(("wanted", "threads"), [(None, 4), (3, 3), (256, 4)])
def test_there_are_never_more_threads_than_cores(monkeypatch, wanted, threads):
    monkeypatch.setattr(machine, "all_cores", lambda: 4)
    assert machine.usable_threads(wanted) == threads


@pytest.mark.parametrize("method", ["beam", "ida"])
def test_on_one_core_a_search_starts_no_thread(monkeypatch, method):
    solve(EXAMPLE, time=0.01)
    monkeypatch.setattr(machine, "all_cores", lambda: 1)
    monkeypatch.setattr(Budget, "beside", lambda *_: pytest.fail("a thread was started"))
    assert solve(EXAMPLE, time=0.1, method=method, threads=256).status == "solved"

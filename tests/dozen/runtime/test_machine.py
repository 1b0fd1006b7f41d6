import pytest

from dozen_solver import EXAMPLE, solve
from dozen_solver.runtime import machine
from dozen_solver.runtime.budget import Budget


@pytest.mark.parametrize(("allowed", "cores"), [(3, 3), (1_000, machine.MOST_THREADS)])
def test_the_cores_are_those_allowed_up_to_the_most_threads(monkeypatch, allowed, cores):
    monkeypatch.setattr("loky.cpu_count", lambda: allowed)
    assert machine.all_cores.__wrapped__() == cores


@pytest.mark.parametrize(
    ("limit", "megabytes"), [("512000000\n", 512), ("max\n", 8_000), (f"{2**63 - 4096}\n", 8_000)]
)
def test_a_containers_limit_counts_if_it_is_lower(monkeypatch, tmp_path, limit, megabytes):
    (tmp_path / "limit").write_text(limit)
    monkeypatch.setattr(machine, "CGROUP_MEMORY_LIMITS", [tmp_path / "none", tmp_path / "limit"])
    monkeypatch.setattr(machine, "installed_megabytes", lambda: 8_000)
    assert machine.usable_megabytes.__wrapped__() == megabytes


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

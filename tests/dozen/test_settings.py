import tracemalloc

import pytest

from dozen_solver import EXAMPLE, GOAL, InputError, solve
from dozen_solver.settings import FIXED_MEMORY, Settings


@pytest.mark.parametrize(
    "settings",
    [
        {"time": 0},
        {"time": float("nan")},
        {"time": float("inf")},
        {"time": "1"},
        {"time": 1, "width": 1},
        {"width": 0},
        {"width": 2.5},
        {"width": 10**12},
        {"threads": 0},
        {"memory": 10**9},
        {"method": "dfs"},
        {"heuristic": "magic"},
    ],
    ids=str,
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        solve(EXAMPLE, **settings)


def test_a_width_beyond_the_cap_is_refused_before_allocating():
    solve(GOAL)
    tracemalloc.start()
    with pytest.raises(InputError, match="cap is 100 MB"):
        solve(EXAMPLE, width=3_000_000, memory=100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6


def test_the_cap_leaves_room_for_the_rest_of_the_solver(monkeypatch):
    monkeypatch.setattr("dozen_solver.settings.usable_megabytes", lambda: FIXED_MEMORY + 400)
    a_megabyte = 10**6
    assert Settings().most_width(a_megabyte) == 150
    assert Settings(time=1).most_width(a_megabyte) == 200
    assert Settings(time=1, memory=300).most_width(a_megabyte) == 300
    assert Settings(time=1, memory=500).most_width(a_megabyte) == 400


def test_with_very_little_memory_there_is_still_a_beam(monkeypatch):
    monkeypatch.setattr("dozen_solver.settings.usable_megabytes", lambda: 100)
    assert solve(EXAMPLE, width=100).status == "solved"

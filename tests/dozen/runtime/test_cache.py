import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import ROOT, python, run_json

from dozen_solver import EXAMPLE, solve
from dozen_solver.proofs import table

MASK = "from dozen_solver import *; print(legal_move_mask(GOAL).sum())"


def test_a_second_process_compiles_nothing(monkeypatch):
    monkeypatch.setattr("dozen_solver.beam.learned.all_cores", lambda: 2)
    solve(EXAMPLE, width=300, threads=2)
    code = """if True:
        from dozen_solver import EXAMPLE, GOAL, solve
        from dozen_solver.beam import learned, workers as crew
        from dozen_solver.proofs import bounds, dead_kernels as dead, ida_kernels as ida
        learned.all_cores = lambda: 2
        solve(EXAMPLE, width=300, threads=2), solve(EXAMPLE, time=0.05, method="ida")
        for k in crew.lead, crew.assist, bounds.first_bound, dead.explore, ida.descend:
            print(len(k.stats.cache_hits), len(k.stats.cache_misses))
    """
    assert python(code) == "1 0\n" * 5


def test_an_edit_in_another_file_is_never_served_stale(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "dozen_solver", tmp_path / "dozen_solver")
    monkeypatch.chdir(tmp_path)
    env = {"DOZEN_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    assert python(MASK, **env) == "290\n"
    rules = tmp_path / "dozen_solver" / "board.py"
    rules.write_text(rules.read_text().replace("LOWEST <= result", "10 <= result"))
    assert python(MASK, **env) == "220\n"


def test_with_nowhere_to_write_kernels_still_run():
    assert python(MASK, DOZEN_CACHE_DIR=f"{os.devnull}/cache") == "290\n"


@pytest.fixture
def builds(tmp_path, monkeypatch):
    real, calls = table.block_table(), []
    monkeypatch.setenv("DOZEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(table, "build", lambda report: calls.append(1) or real)
    return calls


def test_the_table_is_built_once_and_again_if_damaged(builds, tmp_path):
    table.stored(print)
    [file] = tmp_path.glob("*/*")
    table.stored(print)
    assert len(builds) == 1
    with file.open("r+b") as stream:
        stream.seek(50_000_000)
        stream.write(b"\x01")
    assert np.array_equal(table.stored(print), table.block_table())
    os.truncate(file, 1000)
    table.stored(print), table.stored(print)
    assert len(builds) == 3


def test_two_builders_at_once_leave_one_whole_file(builds, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(table.stored, [print, print]))
    before = len(builds)
    table.stored(print)
    assert (len(builds), len(list(tmp_path.glob("*/*")))) == (before, 1)


def test_with_nowhere_to_write_the_table_is_held_in_memory(builds, monkeypatch):
    monkeypatch.setenv("DOZEN_CACHE_DIR", f"{os.devnull}/cache")
    assert table.stored(print) is table.block_table()


def test_clearing_the_cache_spares_other_files(builds, tmp_path):
    table.stored(print)
    (tmp_path / "mine.txt").touch()
    assert run_json("cache", "--clear")[1][0]["bytes"] > 99**4
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]

import os
import shutil

import pytest
from support import ROOT, python

pytestmark = pytest.mark.slow

MASK = "from dozen_solver import *; print(legal_move_mask(GOAL).sum())"

# Prints the kernels that were read from the cache, and then those that were compiled.
SEARCHES = """
import gc
from numba.core.dispatcher import Dispatcher
from dozen_solver import EXAMPLE, solve
from dozen_solver.runtime import machine

machine.all_cores = lambda: 2
solve(EXAMPLE, width=300, threads=2)
solve(EXAMPLE, width=1, method="ida")
kernels = [k for k in gc.get_objects() if issubclass(type(k), Dispatcher)]
print(*(k.__name__ for k in kernels if k.stats.cache_hits))
print(*(k.__name__ for k in kernels if k.stats.cache_misses))
"""


def test_a_second_process_compiles_nothing():
    python(SEARCHES)
    loaded, compiled = python(SEARCHES).splitlines()
    assert {"take_part", "fill_sheet", "search"} <= set(loaded.split())
    assert compiled == ""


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

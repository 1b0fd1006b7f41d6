import os
import shutil

import pytest
from support import python, spawn

import dozen_solver
from dozen_solver import EXAMPLE, solve
from dozen_solver.runtime.cache import KERNELS, cache_root

pytestmark = pytest.mark.slow

SOLVE = "solve", "--example", "--width", 4

# Runs one search in a new process. Each load takes 1,000 s on its clock. Prints how many of those
# it was charged, and all that it loaded.
LOADS = """
from dozen_solver import *
from dozen_solver.proofs import pattern_store
from dozen_solver.runtime import budget, kernel_cache, machine

machine.all_cores = lambda: 2
loaded, budget.perf_counter = [], lambda: 1e-4 * next(ticks) + 1000 * len(loaded)
ticks = iter(range(10**9))

def noting(function, name):
    return lambda *args: loaded.append(name(*args)) or function(*args)

kernel_cache.read_sealed = noting(kernel_cache.read_sealed, lambda path: path.name.split("-")[0])
pattern_store.read_or_build = noting(pattern_store.read_or_build, lambda report: "database")
seconds = solve({board!r}, **{options}).seconds
print(seconds // 1000, *loaded)
"""
TIGHT = "98 3 1 2 99 / 99 86 9 1 1 / 1 99 9 2 97 / 99 3 95 99 76 / 94 99 99 1 98"


def loads(board, **options):
    on_the_clock, *loaded = python(LOADS.format(board=str(board), options=options)).split()
    assert float(on_the_clock) == 0
    return set(loaded)


@pytest.fixture
def own_cache(tmp_path):
    """A copy of a full cache, which may be damaged."""
    solve(EXAMPLE, time=0.01)
    for path in cache_root().glob("*/*.bin"):
        copy = tmp_path / path.relative_to(cache_root())
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, copy)
    return tmp_path


@pytest.mark.parametrize("budget", [{"width": 4}, {"width": 200}, {"time": 0.05}])
def test_a_deal_loads_nothing_for_the_proofs(budget):
    solve(EXAMPLE, time=0.01)
    loaded = loads(EXAMPLE, **budget)
    assert "fill_sheet" in loaded
    assert not loaded & {"database", "search"}


@pytest.mark.parametrize(
    ("board", "options", "needed"),
    [
        (EXAMPLE, {"width": 300, "method": "ida"}, {"database", "search"}),
        (TIGHT, {"width": 4}, {"expand", "evaluate"}),
        (EXAMPLE, {"time": 0.05, "method": "ida"}, {"database", "search"}),
    ],
)
def test_nothing_is_loaded_on_a_searchs_clock(board, options, needed):
    assert needed <= loads(board, **options)


def test_the_command_says_when_it_recompiles_and_when_it_cannot_keep_the_result(own_cache):
    resource = pytest.importorskip("resource")

    def stderr(**options):
        with spawn(*SOLVE, env={"DOZEN_CACHE_DIR": str(own_cache)}, **options) as process:
            output, errors = process.communicate()
        assert (process.returncode, "Solved" in output) == (0, True)
        return errors

    for file in (own_cache / KERNELS).glob("fill_sheet-*"):
        os.truncate(file, 4096)
    limited = stderr(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "Compiling" in limited and "File too large" in limited
    assert "Compiling" in stderr()
    assert "Compiling" not in stderr()


def test_with_numbas_compiler_turned_off_the_setting_is_named():
    with spawn(*SOLVE, env={"NUMBA_DISABLE_JIT": "1"}) as process:
        errors = process.communicate()[1]
    assert process.returncode == 2
    assert errors.startswith("Error: NUMBA_DISABLE_JIT is set")


def test_the_solve_command_imports_nothing_heavy_until_it_has_a_board():
    modules = python("import sys, dozen_solver.cli.dozen.solve; print(*sys.modules)").split()
    late = {"dozen_solver.censuses", "dozen_solver.grading", "dozen_solver.tasks"}
    assert not {"numpy", "numba", "psutil", "rich", "bs4", *late} & set(modules)


def test_names_that_are_imported_late_behave_like_the_others():
    assert all(hasattr(dozen_solver, name) for name in dozen_solver.__all__)
    assert set(dozen_solver.__all__) <= set(dir(dozen_solver))
    assert not hasattr(dozen_solver, "sovle")

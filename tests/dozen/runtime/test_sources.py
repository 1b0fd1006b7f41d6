import shutil
from pathlib import Path

import grimp
import pytest
from support import ROOT

from dozen_solver.runtime.sources import UNSEEN_BY_KERNELS, source_key


@pytest.fixture
def package(tmp_path):
    not_source = shutil.ignore_patterns("__pycache__", "*.npz")
    for name in ("dozen_solver", "solver_common"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=not_source)
    return tmp_path / "dozen_solver"


def files_that_kernels_see():
    """Every module that makes compiled code, and all that they import, directly or not."""
    graph = grimp.build_graph(
        "dozen_solver",
        "solver_common",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )
    # A board imports the notation only inside the methods that parse and display it.
    for module in graph.find_descendants("dozen_solver.notation"):
        graph.remove_import(importer="dozen_solver.board", imported=module)
    compilers = graph.find_modules_that_directly_import("dozen_solver.runtime.compile")
    compilers |= graph.find_modules_that_directly_import("numba")
    compilers.discard("dozen_solver.startup")  # it only asks where the cache is
    seen = compilers.union(*map(graph.find_upstream_modules, compilers))
    paths = [Path(*name.split(".")) for name in seen if name.startswith(("dozen_", "solver_"))]
    return [p / "__init__.py" if (ROOT / p).is_dir() else p.with_suffix(".py") for p in paths]


def edit_changes_key(package, file):
    before = source_key(package)
    file.parent.mkdir(exist_ok=True)
    with file.open("a") as stream:
        stream.write("EDITED = True\n")
    return source_key(package) != before


def test_an_edit_to_any_file_that_a_kernel_sees_changes_the_key(package):
    files = files_that_kernels_see()
    assert {"board.py", "vectors.py", "pruning.py"} <= {file.name for file in files}
    assert [file for file in files if not edit_changes_key(package, package.parent / file)] == []


@pytest.mark.parametrize("name", ["new.py", "new/module.py", "beam/cli.py", "beam/deep/new.py"])
def test_a_new_module_counts_without_being_listed(package, name):
    assert edit_changes_key(package, package / name)


@pytest.mark.parametrize("name", ["cli/__init__.py", "schedule.py", "beam/.#layer.py", "notes.txt"])
def test_other_edits_need_no_recompile(package, name):
    assert not edit_changes_key(package, package / name)


def test_the_list_of_unseen_parts_names_only_what_exists():
    assert {part.name for part in (ROOT / "dozen_solver").iterdir()} >= UNSEEN_BY_KERNELS

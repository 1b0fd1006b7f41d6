from pathlib import Path

import grimp
from support import ROOT

from dozen_solver.runtime.kernel_cache import SHARED_SOURCES, source_key

# The Python that steers the kernels imports these too. Nothing in them is compiled.
NEVER_COMPILED = (
    "dozen_solver.errors",
    "dozen_solver.rings",
    "dozen_solver.runtime",
    "dozen_solver.solution",
    "solver_common",
)


def file_of(name):
    path = ROOT / Path(*name.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def test_a_kernels_key_covers_the_files_that_it_sees():
    graph = grimp.build_graph("dozen_solver", "solver_common", cache_dir=None)
    for imported in graph.find_modules_directly_imported_by("dozen_solver.board"):
        graph.remove_import(importer="dozen_solver.board", imported=imported)
    shared = {file for pattern in SHARED_SOURCES for file in ROOT.glob(f"dozen_solver/{pattern}")}
    compiled = graph.find_modules_that_directly_import("dozen_solver.runtime.compile")
    assert "dozen_solver.proofs.depth_first" in compiled
    for name in compiled:
        seen = graph.find_upstream_modules(name)
        files = {file_of(each) for each in seen if not each.startswith(NEVER_COMPILED)}
        assert files <= shared | set(file_of(name).parent.glob("*.py")), name


def test_an_edit_beside_a_kernel_changes_the_key(tmp_path):
    def key(folder, constants):
        folder.mkdir()
        (folder / "kernel.py").write_text("from .constants import SIZE\n")
        (folder / "constants.py").write_text(constants)
        return source_key(folder)

    first = key(tmp_path / "first", "SIZE = 1")
    assert key(tmp_path / "moved", "SIZE = 1") == first
    assert key(tmp_path / "edited", "SIZE = 2") != first

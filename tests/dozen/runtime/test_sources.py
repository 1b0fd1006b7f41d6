from pathlib import Path

import grimp
import pytest
from support import ROOT

from dozen_solver.runtime.sources import source_key, sources_seen_by


def file_of(name):
    path = ROOT / Path(*name.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@pytest.fixture(scope="module")
def seen_by_kernels():
    """For each module that makes compiled code, the files that it sees, as grimp finds them."""
    graph = grimp.build_graph("dozen_solver", "solver_common", cache_dir=None)
    for dead_end in ("dozen_solver.board", "dozen_solver.runtime.compile"):
        for imported in graph.find_modules_directly_imported_by(dead_end):
            graph.remove_import(importer=dead_end, imported=imported)
    return {
        file_of(name): {file_of(seen) for seen in graph.find_upstream_modules(name) | {name}}
        for name in graph.find_modules_that_directly_import("dozen_solver.runtime.compile")
    }


def test_a_kernels_key_covers_exactly_the_files_that_it_sees(seen_by_kernels):
    search = seen_by_kernels[file_of("dozen_solver.proofs.depth_first")]
    assert {"board.py", "compile.py", "vectors.py", "pruning.py"} <= {file.name for file in search}
    assert {file: set(sources_seen_by(file)) for file in seen_by_kernels} == seen_by_kernels


def test_an_edit_to_an_imported_file_changes_the_key(tmp_path):
    def key(folder, constants):
        folder.mkdir()
        (folder / "kernel.py").write_text("from . import (\n    middle,\n)\n")
        (folder / "middle.py").write_text("def f():\n    from .constants import SIZE\n")
        (folder / "constants.py").write_text(constants)
        (folder / "unseen.py").write_text(f"# {folder}")
        return source_key(folder / "kernel.py")

    first = key(tmp_path / "first", "SIZE = 1")
    assert key(tmp_path / "moved", "SIZE = 1") == first
    assert key(tmp_path / "edited", "SIZE = 2") != first

import os
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from support import run_json

from dozen_solver.board import STEPS, step_result
from dozen_solver.proofs import pattern_store as store
from dozen_solver.proofs.pattern_database import entry
from dozen_solver.proofs.pattern_store import pattern_database


@pytest.fixture
def builds(tmp_path, monkeypatch):
    real, calls = pattern_database(), []
    monkeypatch.setenv("DOZEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(store, "build", lambda report: calls.append(1) or real)
    return calls


@pytest.mark.slow
def test_the_table_is_built_once_and_again_if_damaged(builds, tmp_path):
    store.load_or_build(print)
    [file] = tmp_path.glob("*/*")
    store.load_or_build(print)
    assert len(builds) == 1
    with file.open("r+b") as stream:
        stream.seek(50_000_000)
        stream.write(b"\x01")
    assert np.array_equal(store.load_or_build(print), pattern_database())
    os.truncate(file, 1000)
    store.load_or_build(print), store.load_or_build(print)
    assert len(builds) == 3


@pytest.mark.slow
def test_two_builders_at_once_leave_one_whole_file(builds, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(store.load_or_build, [print, print]))
    before = len(builds)
    store.load_or_build(print)
    assert (len(builds), len(list(tmp_path.glob("*/*")))) == (before, 1)


def test_with_nowhere_to_write_the_table_is_held_in_memory(builds, monkeypatch):
    monkeypatch.setenv("DOZEN_CACHE_DIR", f"{os.devnull}/cache")
    assert store.load_or_build(print) is pattern_database()


@pytest.mark.slow
def test_clearing_the_cache_spares_other_files(builds, tmp_path):
    store.load_or_build(print)
    (tmp_path / "mine.txt").touch()
    assert run_json("cache", "--clear")[1][0]["bytes"] > 99**4
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("TARGET", 13),
        ("STEPS", STEPS[:-1]),
        ("step_result", lambda value, op, digit: step_result(value, op, digit) if value > 1 else 1),
        ("DEAD", 31),
        ("entry", SimpleNamespace(py_func=lambda a, b, c, d: entry.py_func(b, a, d, c))),
    ],
)
def test_other_rules_or_another_layout_have_another_file(monkeypatch, name, other):
    before = store.file_name()
    monkeypatch.setattr(store, name, other)
    assert store.file_name() != before


def test_only_databases_that_have_long_been_unread_are_deleted(builds, tmp_path):
    store.load_or_build(print)
    [ours] = tmp_path.glob("*/*")
    now = time.time()
    long_ago = now - (store.KEPT_DAYS + 1) * 24 * 3600
    read_and_written = {
        ours.name: (long_ago, long_ago),
        "blocks-v1.bin": (long_ago, long_ago),
        "blocks-read.bin": (now, long_ago),
        "blocks-touched.bin": (long_ago, now),
        "notes.txt": (long_ago, long_ago),
    }
    for name, times in read_and_written.items():
        ours.with_name(name).touch()
        os.utime(ours.with_name(name), times)
    store.load_or_build(print)
    kept = {path.name for path in ours.parent.iterdir()}
    assert kept == read_and_written.keys() - {"blocks-v1.bin"}
    assert ours.stat().st_mtime > long_ago + 3600

import errno
import logging
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import run_json

from dozen_solver.proofs import pattern_store
from dozen_solver.runtime import cache
from dozen_solver.runtime.compile import kernel


def double(number):
    return 2 * number


def quadruple(number):
    return double(double(number))


def square(number):
    return number * number


@pytest.fixture
def folder(tmp_path, monkeypatch, caplog):
    """The kernels' folder in an empty cache."""
    monkeypatch.setenv("DOZEN_CACHE_DIR", str(tmp_path))
    caplog.set_level(logging.INFO, "dozen_solver")
    return tmp_path / cache.KERNELS


@pytest.fixture
def compiles(caplog):
    """Run a kernel as a new process would, and say whether it had to be compiled."""

    def run(function=double, argument=5):
        cache.announce.cache_clear()
        caplog.clear()
        fresh = kernel(function)
        assert fresh(argument) == function(argument)
        compiled = bool(fresh.stats.cache_misses)
        assert ("Compiling" in caplog.text) == compiled
        return compiled

    return run


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


DAMAGE = {
    "emptied": lambda content: b"",
    "halved": lambda content: content[: len(content) // 2],
    "a byte short": lambda content: content[:-1],
    "a byte long": lambda content: content + b"\0",
    "zeroed": lambda content: bytes(len(content)),
    "partly zeroed": lambda content: content[:512] + bytes(512) + content[1024:],
    "flipped": flip_a_bit,
}


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_again_once(folder, compiles, damage):
    assert [compiles(), compiles()] == [True, False]
    [file] = folder.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize("other", [(square, 5), (double, 2.5)], ids=["kernel", "signature"])
def test_one_file_cannot_pass_for_another(folder, compiles, other):
    compiles(), compiles(*other)
    first, second = folder.iterdir()
    contents = first.read_bytes(), second.read_bytes()
    first.write_bytes(contents[1]), second.write_bytes(contents[0])
    assert [compiles(), compiles(*other)] == [True, True]


def test_a_loaded_kernel_can_be_called_by_one_that_is_compiled(folder, compiles, monkeypatch):
    compiles()
    loaded = kernel(double)
    monkeypatch.setitem(globals(), "double", loaded)
    assert kernel(quadruple)(5) == 20
    assert loaded.stats.cache_hits and not loaded.stats.cache_misses


def test_code_for_another_python_is_not_used(folder, compiles, monkeypatch):
    compiles()
    monkeypatch.setattr("dozen_solver.runtime.kernel_cache._TOOLS", "others")
    assert compiles()


@pytest.mark.parametrize(
    ("setting", "value", "matters"),
    [
        ("DEBUGINFO_DEFAULT", 1, True),
        ("LOOP_VECTORIZE", 0, True),
        ("BOUNDSCHECK", 1, True),
        ("CACHE_DIR", "elsewhere", False),
    ],
)
def test_code_made_under_other_settings_is_not_used(
    folder, compiles, monkeypatch, setting, value, matters
):
    compiles()
    monkeypatch.setattr(f"numba.config.{setting}", value)
    assert compiles() == matters


@pytest.mark.skipif(sys.platform == "win32", reason="needs pwd")
def test_a_user_with_no_home_folder_does_without_a_cache(folder, compiles, monkeypatch, caplog):
    for name in ("DOZEN_CACHE_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(folder.parent)
    assert [compiles(), compiles()] == [True, True]
    assert "no home folder" in caplog.text
    assert not pattern_store.is_stored() and pattern_store.read_pages([0]) is None
    assert list(folder.parent.iterdir()) == []


@pytest.fixture(params=[errno.ENOSPC, errno.EROFS])
def stop_writes(request, monkeypatch):
    def fail(*args):
        raise OSError(request.param, os.strerror(request.param))

    def stop():
        monkeypatch.setattr("os.fsync", fail)
        monkeypatch.setattr("os.utime", fail)
        return os.strerror(request.param)

    return stop


def test_a_cache_that_cannot_be_written_is_still_read(folder, compiles, stop_writes, caplog):
    compiles()
    cause = stop_writes()
    assert [compiles(), compiles(square), compiles(square)] == [False, True, True]
    assert cause in caplog.text
    assert len(list(folder.iterdir())) == 1


def test_writers_at_once_never_show_a_reader_a_mixture(folder):
    path, contents = folder / "kernel.bin", [bytes([k]) * 100_000 for k in range(4)]

    def write_and_read(content):
        cache.write_sealed(path, content)
        return cache.read_sealed(path)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, contents * 5)) <= set(contents)
    assert list(folder.iterdir()) == [path]


def test_a_write_deletes_only_what_has_long_been_unused(folder):
    days = {
        "read.bin": 31,
        "old.bin": 31,
        "new.bin": 29,
        "notes.txt": 31,
        ".a.part": 2,
        ".b.part": 0,
    }
    for name in days:
        cache.write_sealed(folder / name, b"code")
    for name, age in days.items():
        os.utime(folder / name, (time.time() - age * 24 * 3600,) * 2)
    cache.read_sealed(folder / "read.bin")
    cache.write_sealed(folder / "next.bin", b"code")
    deleted = days.keys() - {path.name for path in folder.iterdir()}
    assert deleted == {"old.bin", ".a.part"}


def test_clearing_the_cache_spares_other_files(folder):
    for part in cache.CACHE_PARTS:
        cache.store(folder.with_name(part) / "file.bin", bytes(100))
    folder.with_name("mine.txt").touch()
    assert run_json("cache", "--clear")[1][0]["bytes"] == 200
    assert [path.name for path in folder.parent.iterdir()] == ["mine.txt"]


def test_a_kernel_may_not_capture_what_its_key_cannot_see():
    factor = 3
    with pytest.raises(TypeError, match="captures"):
        kernel(lambda number: factor * number)

import os
import stat
import subprocess
import sys

import pytest

from solver_common.files import write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def test_a_file_is_replaced_by_its_parts(tmp_path):
    path = tmp_path / "game"
    path.write_bytes(b"old")
    write_atomically(path, b"n", memoryview(b"ew"))
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"new"}


def test_a_full_disk_leaves_the_old_file_and_names_it(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as caught:
        write_atomically(path, b"new")
    assert caught.value.filename == str(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"old"}


@posix
def test_a_link_is_followed_and_its_file_keeps_its_permissions(tmp_path):
    file, link = tmp_path / ("long" * 63), tmp_path / "link"
    link.symlink_to(file.name)
    write_atomically(link, b"old")
    file.chmod(0o640)
    write_atomically(link, b"new")
    assert link.is_symlink() and file.read_bytes() == b"new"
    assert stat.S_IMODE(file.stat().st_mode) == 0o640


def test_a_read_only_file_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "game"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == {path: b"old"}


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"new")
        assert reader.read() == b"new" and pipe.is_fifo()


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_added_to_even_when_it_is_a_file(tmp_path, name):
    log = tmp_path / "log"
    log.write_bytes(b"old ")
    code = f"from solver_common.files import *; write_atomically(Path('{name}'), b'new')"
    with log.open("ab") as output:
        subprocess.run([sys.executable, "-c", code], stdout=output, check=True)
    assert log.read_bytes() == b"old new"

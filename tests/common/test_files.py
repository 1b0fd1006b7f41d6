import os

import pytest

from solver_common.files import write_atomically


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

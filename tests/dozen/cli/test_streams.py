"""Real processes, because what matters is how Python itself starts and exits."""

import os
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, posix

pytestmark = [posix, pytest.mark.slow]

needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def shell(words, *, before="", **env):
    done = subprocess.run(
        ["sh", "-c", f'{before} "$@" {words}', "sh", *COMMAND],
        env=os.environ | {"PYTHONUNBUFFERED": ""} | env,
        input=b"",
        capture_output=True,
    )
    return done.returncode, done.stdout.decode("latin-1"), done.stderr.decode("latin-1")


@needs_full_disk
@pytest.mark.parametrize(
    ("words", "unbuffered"),
    [
        ("generate > /dev/full", ""),
        ("generate >&-", ""),
        ("generate --help > /dev/full", "1"),
        ("--version >&-", ""),
        ("river graph --format dot > /dev/full", ""),
    ],
)
def test_results_that_cannot_be_written_get_one_message(words, unbuffered):
    status, _, errors = shell(words, PYTHONUNBUFFERED=unbuffered)
    assert (status, errors.count("\n"), errors[:7]) == (2, 1, "Error: ")


def test_an_unbuffered_write_that_is_cut_short_is_noticed(tmp_path):
    words = f"river graph couples --format dot > {tmp_path / 'graph'}"
    status, _, errors = shell(words, before="ulimit -f 1;", PYTHONUNBUFFERED="1")
    assert status == 2 and "standard output" in errors


@needs_full_disk
@pytest.mark.parametrize("words", ["generate --nonsense 2> /dev/full", "generate --seed -1 2>&-"])
def test_a_message_that_cannot_be_written_keeps_its_status(words):
    assert shell(words)[:2] == (2, "")


def test_closed_input_is_empty_input():
    assert shell("solve <&-") == shell("solve")


def test_help_into_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "--help"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_plan_survives_a_pipe_in_a_narrow_encoding(tmp_path):
    text = 'version = 2\ntravellers = ["狼", "山羊"]\nboat = {}'
    (puzzle := tmp_path / "p.toml").write_text(text, "utf-8")
    words = f'river solve {puzzle} | "$@" river verify {puzzle} -'
    status, output, _ = shell(words, PYTHONIOENCODING="cp1252")
    assert status == 0 and output.lower().startswith("optimal")

from unittest import mock

import pytest
from support import LINE, run, spawn


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["solve", "missing.txt"], "neither a file"),
        (["solve", "."], "directory"),
        (["solve", LINE, "--example"], "not both"),
        (["solve", "--example", "--time", "nan"], "time"),
        (["solve", "--example", "--width", 3_000_000], "MB"),
        (["solve", "--example", "--limit", 3], "--all"),
        (["solve", LINE.replace("56", "\x1b[2J")], "\\x1b"),
        (["solve", "--example", "--csv", "--json"], "drop --json"),
        (["verify", "example", "A+12"], "two moves"),
        (["verify", "-", "-"], "only one"),
        (["analyze", "--example", "--moves", "F+2 F+2"], "move 2"),
        (["generate", "--optimal", 30], "16"),
        (["generate", "--depth", 3], "scramble"),
        (["generate", "--seed", -1], "seed"),
        (["census", "--count", 0], "count"),
        (["census", "--plot", "a.bmp"], ".png"),
        (["census", "--report", "--out", "nowhere"], "no census"),
        (["play", "--resume", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_gets_a_clear_error(args, words):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_closed_pipe_ends_quietly():
    with spawn("generate", "--count", 10**9) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, "")


@pytest.mark.parametrize(
    ("args", "function", "status"),
    [
        (["generate"], "dozen_solver.cli.dozen.generate.deal_stream", 2),
        (["river", "solve"], "dozen_solver.cli.river.solve.solve_puzzle", 3),
    ],
)
def test_out_of_memory_keeps_each_puzzles_status(args, function, status):
    with mock.patch(function, side_effect=MemoryError):
        result = run(*args)
    assert result.exit_code == status and "of memory" in result.stderr


@pytest.mark.parametrize("error", [RuntimeError("cause " * 999), EOFError("cause")])
def test_a_crash_is_no_verdict_and_gets_a_short_message(monkeypatch, error):
    with mock.patch("dozen_solver.cli.dozen.generate.deal_stream", side_effect=error):
        asked = run("generate")
        monkeypatch.delenv("DOZEN_TRACEBACK")
        usual = run("generate")
    assert (usual.exit_code, asked.exit_code) == (70, 70)
    assert usual.stderr.startswith(f"Internal error: {type(error).__name__}: cause")
    assert len(usual.stderr) < 400 and "Traceback" in asked.stderr

import signal
from types import SimpleNamespace

import pytest
from support import LINE, run

from dozen_solver.cli import progress
from dozen_solver.cli.dozen import sources


@pytest.fixture
def every_step(monkeypatch, tmp_path):
    """Log each step, however quick, in a folder with a file of three boards."""
    monkeypatch.setattr(progress, "LOG_EVERY", 0)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "boards.txt").write_text(f"# three boards\n{LINE}\n\n{LINE}\n{LINE}\n")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(progress, "monotonic", lambda: clock.now)
    return clock


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("solve boards.txt --width 2", "Solving: 2 of 3 boards, "),
        ("solve --example --time 0.15", "%, "),
        ("census --count 3 --width 4", "Solving: 3 of 3 boards, "),
        ("generate --count 3", "Dealing: 2 of 3 boards, "),
        ("analyze --example --width 2 --moves F+2", "Reviewing: 1 of 2 positions, "),
        pytest.param(
            "benchmark --count 2 --time 0.001", "Measuring: 50%, ", marks=pytest.mark.slow
        ),
        ("river analyze couples --sweep couples=1..3", "Sweeping: 2 of 3 puzzles, "),
        ("river generate --count 3 --size 4", "Generating: 2 of 3 puzzles, "),
    ],
)
def test_long_work_gives_its_total_and_the_time_left(every_step, args, words):
    log = run(*args.split()).stderr
    assert any(words in line and " left" in line for line in log.splitlines()), log
    assert "\x1b" not in log and "\r" not in log


def test_a_pipe_of_boards_has_no_total(every_step):
    log = run("solve", "--width", 2, input=f"{LINE}\n" * 3).stderr
    assert "Solving: 2 done" in log and " of " not in log


@pytest.mark.parametrize(
    "args",
    [
        "--quiet generate",
        "generate -q",
        "-q river generate --count 1",
        "river --quiet generate --count 1",
        "river generate --count 1 --quiet",
    ],
)
def test_quiet_hides_progress_and_nothing_else(every_step, args):
    quiet = run(*args.split())
    usual = run(*(word for word in args.split() if word not in ("-q", "--quiet")))
    assert (quiet.stdout, quiet.stderr) == (usual.stdout, "") and usual.stderr
    assert "Error" in run(*args.split(), "--seed", -1, "--count", -1).stderr


def test_the_time_left_leaves_out_resumed_work(clock):
    with progress.task("Solving", total=1000, unit="boards") as solving:
        solving.update(900)
        clock.now += 10
        solving.update(920)
        assert solving.summary() == "920 of 1,000 boards, 0:00:40 left"


def test_a_huge_file_is_counted_a_little_at_a_time(every_step, monkeypatch):
    monkeypatch.setattr(sources, "COUNTED_AT_ONCE", 2)
    totals = sources.running_total(["boards.txt"])
    assert [next(totals) for _ in range(3)] == [None, 3, 3]


@pytest.mark.slow
def test_a_terminal_gets_a_bar_while_a_file_gets_plain_results(in_terminal, tmp_path):
    with (tmp_path / "out.txt").open("w") as out:
        terminal = in_terminal("generate", "--count", 10**9, stdout=out)
    terminal.expect(" left")
    terminal.process.send_signal(signal.SIGINT)
    assert terminal.finish() == 130
    assert "of 1,000,000,000 boards" in terminal.output() and "[---" in terminal.output()
    assert terminal.output().endswith("    \rInterrupted.\r\n")  # the bar is erased first
    assert set((tmp_path / "out.txt").read_text()) == set("0123456789 \n")

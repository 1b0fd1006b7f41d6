"""Contestants, well-behaved and not, and the figures made of their answers."""

import json
import os
import shlex
import sys
import time

import numpy as np
import pandas as pd
import psutil
import pytest

from dozen_solver import GOAL, Benchmark, InputError, estimate, solve
from dozen_solver.benchmarking import summary

BOARDS = [GOAL.after(f"B+{digit}") for digit in range(1, 7)]
ANSWER = """
import sys, time
def answer(line):
    cells = [int(word) for word in line.split()]
    return "A-1" if cells[0] == 13 else "F+2" if cells[0] == 10 else f"B-{cells[1] - 12}"
"""


@pytest.fixture
def program(tmp_path):
    def command(code):
        (path := tmp_path / f"{len(list(tmp_path.iterdir()))} of mine.py").write_text(ANSWER + code)
        return shlex.join([sys.executable, "-S", path.as_posix()])

    return command


def column(race, key):
    return [row[key] for row in race.rows]


@pytest.mark.slow
def test_a_function_loses_only_the_boards_that_it_fails_on():
    def moody(batch):
        print("this is no answer")
        digit = batch[0, 0, 1] - 12 if (batch[0, :, 0] == 12).all() else 0
        if digit == 2:
            raise ZeroDivisionError("oh dear")
        if digit == 3:
            os._exit(7)
        if digit == 4:
            time.sleep(1000)
        return "five" if digit == 5 else estimate(batch)

    before = set(psutil.Process().children())
    race = Benchmark([moody], BOARDS, widths=[2], timeout=2).run()
    statuses = ["solved", "crashed", "crashed", "overran", "crashed", "solved"]
    assert column(race, "status") == statuses
    assert "oh dear" in race.rows[1]["note"] and "status 7" in race.rows[2]["note"]
    assert "moody, overran: " in str(race)
    assert set(psutil.Process().children()) <= before


@pytest.mark.slow
def test_a_command_loses_only_the_boards_that_it_fails_on(program):
    command = program("""
for line in sys.stdin:
    moves = answer(line)
    if moves == "B-2": sys.exit("oh dear")
    if moves == "B-3": time.sleep(1000)
    print({"B-4": "B-1", "B-5": ""}.get(moves, moves), flush=True)
""")
    race = Benchmark({"mine": command}, BOARDS, times=[0.5]).run()
    assert column(race, "status") == ["solved", "crashed", "overran", "wrong", "unsolved", "solved"]
    assert race.rows[1]["note"] == "it ended with status 1: oh dear"


@pytest.mark.slow
def test_start_up_is_not_charged(program):
    slow = program("time.sleep(0.6)\nprint(answer(sys.stdin.read()))")
    report = Benchmark([f"slow={slow}"], BOARDS[:1], times=[0.1]).run().to_dict()
    assert report["rows"][0]["status"] == "solved" and report["start_up"]["slow"] >= 0.6


@pytest.mark.slow
def test_turns_rotate_and_ctrl_c_keeps_whole_rounds(program, tmp_path):
    log = tmp_path / "log"
    command = program(f"""
for line in sys.stdin:
    if answer(line)[0] == "B":
        with open({str(log)!r}, "a") as log: print(*sys.argv[1:], file=log)
    print(answer(line), flush=True)
""")
    race = Benchmark({n: f"{command} {n}{{width}}" for n in "ab"}, BOARDS[:2], widths=np.r_[3, 5])

    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        race.run(interrupt)
    assert len(race.rows) == 6 and len(race.run().rows) == 8
    assert log.read_text().split() == ["a3", "b3", "b3", "a3", "a5", "b5", "b5", "a5"]


@pytest.mark.slow
def test_the_files_hold_what_solve_finds(tmp_path):
    race = Benchmark(["learned"], "deals", count=3, widths=[4]).run()
    race.save(tmp_path / "rows.csv")
    race.save(tmp_path / "all.json")
    race.plot(tmp_path / "plot.pdf")
    frame = pd.read_csv(tmp_path / "rows.csv")
    assert list(frame.length) == [solve(b, width=4, method="beam").length for b in frame.board]
    [point] = json.loads((tmp_path / "all.json").read_text())["curve"]
    assert point["excess"] == pytest.approx((frame.length - frame.best_known).mean())
    assert b"/Type3" not in (tmp_path / "plot.pdf").read_bytes()


@pytest.mark.slow
def test_a_plot_survives_a_contestant_that_solves_nothing(program, tmp_path):
    race = Benchmark({"$_": program("print()")}, BOARDS[:1], widths=[1]).run()
    assert "none solved" in race.plot(tmp_path / "plot.svg").legends[0].texts[0].get_text()


def test_an_unsolved_board_is_a_loss_and_is_in_no_mean():
    lengths = {"a": [30, 40, 50, None, None, 35], "b": [31, 43, None, 60, None, 35]}
    rows = [
        {"contestant": name, "time": 1, "width": None, "length": lengths[name][number]}
        for number in range(6)
        for name in lengths
    ]
    [pair] = summary.differences(rows)
    assert [pair[key] for key in ("both_solved", "wins", "ties", "losses")] == [3, 1, 2, 3]
    assert pair["difference"] == pytest.approx(4 / 3)
    assert pair["margin"] == pytest.approx(3.7946, abs=1e-3)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (10, 2.262), (1000, 1.962)])
def test_the_interval_is_students(count, t):
    values = np.arange(count)
    error = values.std(ddof=1) / count**0.5
    assert summary.margin(values.tolist()) / error == pytest.approx(t, rel=1e-3)


@pytest.mark.parametrize(
    ("contestants", "options", "message"),
    [
        ("learned", {}, "a list of contestants"),
        ([3], {}, "3 is no program"),
        (["ida", "ida"], {}, "names must differ"),
        ({"=1+1": "ida"}, {}, "start with none of"),
        (["lerned"], {}, "lerned. is no program"),
        (["mine 'unclosed"], {}, "cannot read the command"),
        ([f"{shlex.quote(sys.executable)} {{width}}"], {}, "takes a {width}"),
        (["no_such_module:f"], {}, "No module named 'no_such_module'"),
        (["math:pi"], {}, "or a function"),
        (["ida"], {"times": [1], "widths": [1]}, "not both"),
        (["ida"], {"times": [0]}, "above 0"),
        (["ida"], {"count": 101}, "from 1 to 100"),
        (["ida"], {"boards": "dealz"}, "one of deals"),
    ],
)
def test_what_cannot_run_is_refused(contestants, options, message):
    with pytest.raises(InputError, match=message):
        Benchmark(contestants, **options).run()


def test_the_boards_may_be_a_data_frame():
    frame = pd.DataFrame([board.cells for board in BOARDS[:2]])
    rows = Benchmark(["learned"], frame, widths=[2]).run().rows
    assert [(row["board"], row["length"]) for row in rows] == [(str(b), 1) for b in BOARDS[:2]]

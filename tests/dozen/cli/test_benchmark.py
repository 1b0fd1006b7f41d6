import json
import signal
import sys

import pytest
from support import run, run_json, spawn

from dozen_solver import deal


@pytest.mark.slow
def test_benchmark_measures_each_heuristic():
    _, [report] = run_json("benchmark", "--count", 2, "--time", 0.005)
    assert [point["heuristic"] for point in report["curve"]] == ["learned", "handmade"]
    assert set(report["move_generation"]) == {"python", "numpy", "numba"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_keeps_the_rows_of_a_function_in_the_current_folder(tmp_path):
    (tmp_path / "mine.py").write_text(f"""
import os, time
from dozen_solver import estimate
def policy(batch):
    if tuple(batch[0].flat) == {deal(3)[2].cells}:
        os.kill(os.getppid(), {int(signal.SIGINT)})
        time.sleep(1000)
    return estimate(batch)
""")
    words = "benchmark", "it=mine:policy", "--width", 2, "-o", "rows.json"
    with spawn(*words, cwd=tmp_path) as process:
        assert "2/2" in process.communicate(timeout=300)[0] and process.returncode == 130
    rows = json.loads((tmp_path / "rows.json").read_text())["rows"]
    assert [(row["contestant"], row["status"]) for row in rows] == [("it", "solved")] * 2


@pytest.mark.parametrize(
    "words",
    ["benchmark -o rows.txt", "benchmark --boards deals --seed 1", "dataset data.txt --games 1"],
)
def test_a_mistake_is_refused_before_the_work(words):
    assert run(*words.split()).exit_code == 2

import pytest
from support import run_json


@pytest.mark.slow
def test_benchmark_measures_each_heuristic():
    _, [report] = run_json("benchmark", "--count", 2, "--time", 0.005)
    assert [point["heuristic"] for point in report["curve"]] == ["learned", "handmade"]
    assert set(report["move_generation"]) == {"python", "numpy", "numba"}

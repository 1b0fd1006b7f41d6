"""The benchmarks' arguments, and the results that they have left in the project."""

import json
from itertools import product

import batches
import counting
import hunt
import numpy as np
import optimum
import performance
import pytest
from click.testing import CliRunner
from figures import RESULTS
from support import near_goal

from dozen_solver import EXAMPLE, MOVES, Board, DeadBlock, check_proof, deal
from dozen_solver.deals import deal_stream
from dozen_solver.network.layout import ONE


def assert_evidence_holds(record):
    board = Board.parse(str(record["board"]))
    if record["moves"]:
        assert board.after(record["moves"]).is_solved
    if "proof" in record:
        assert check_proof(board, DeadBlock(**record["proof"]))


def test_the_examples_record_replays():
    assert EXAMPLE.after(performance.recorded_example()).is_solved


@pytest.mark.parametrize("name", ["classic", "uniform", "classic-wide"])
def test_a_census_summary_keeps_every_exception_with_its_evidence(name):
    report = json.loads((RESULTS / f"census-{name}.json").read_text())
    assert sum(report["counts"].values()) == report["count"]
    assert len(report["exceptions"]) == report["count"] - report["counts"]["under"]
    for record in report["exceptions"]:
        deals = deal_stream(seed=report["seed"], kind=report["deal"], start=record["index"])
        assert next(deals) == Board(record["board"])
        assert_evidence_holds(record)


def test_the_hunts_finds_replay():
    judged = json.loads((RESULTS / "hunt-longest.json").read_text())["judged"]
    assert judged
    for record in judged:
        assert_evidence_holds(record)


@pytest.mark.slow
def test_a_short_hunt_saves_its_finds(tmp_path):
    def found(words):
        done = CliRunner().invoke(hunt.main, [*words.split(), "--out", str(tmp_path / "out")])
        assert done.exit_code == 0, done.output
        return json.loads((tmp_path / "out").read_text())

    assert_evidence_holds(found("longest --climbs 1 --steps 3")["judged"][0])
    tight = found("tight --count 30")
    assert (tight["solvable"] + tight["unsolvable"], tight["unknown"]) == (30, [])


def test_the_forecast_finds_the_limit_of_a_geometric_series():
    gaps = 5 * 0.6 ** np.arange(7)
    assert optimum.fitted_gaps(33 + gaps) == pytest.approx(gaps)


@pytest.mark.slow
def test_the_growth_series_counts_two_moves_as_plain_enumeration_does():
    def factor(move):
        return move.line, move.op in "+-"

    def amount(move):
        return {"+": move.digit, "-": -move.digit, "*": move.digit, "/": 1 / move.digit}[move.op]

    def element(a, b):
        if factor(a) == factor(b):
            return factor(a), round(
                amount(a) + amount(b) if a.op in "+-" else amount(a) * amount(b), 9
            )
        parallel = a.line != b.line and (a.line < "F") == (b.line < "F")
        return frozenset((a, b)) if parallel or factor(a)[1] == factor(b)[1] else (a, b)

    shorter = {(factor(m), round(amount(m), 9)) for m in MOVES}
    shorter |= {(factor(m), int(m.op in "*/")) for m in MOVES}
    counts = counting.growth().tolist()
    assert counts[:3] == [1, 340, len({element(*two) for two in product(MOVES, MOVES)} - shorter)]
    assert sum(counts[:3]) >= len(near_goal())
    assert counting.least_mean([1, 2, 100], 4) == 1


@pytest.mark.slow
def test_the_array_benchmark_compares_jobs_that_do_the_same_work(monkeypatch):
    answers = []

    def run_both(job, other):
        answers.append((job(), other()))
        return 1.0

    monkeypatch.setattr(batches, "PLAIN_BATCH", 10)
    monkeypatch.setattr(batches, "time_ratio", run_both)
    ratios = [ratio.value for ratio in batches.array_ratios(deal(30))]
    (plain, (children, parents, _)), (bounds, kernel_bounds), ((distances, _), values) = answers
    assert ratios == [30 / 10, 1, 1]
    assert np.array_equal(plain, children[parents < 10])
    assert np.array_equal(bounds, kernel_bounds)
    assert np.array_equal(distances, values / ONE)

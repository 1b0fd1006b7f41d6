from dataclasses import replace

from support import DEAD

from dozen_solver import (
    EXAMPLE,
    Board,
    DeadBlock,
    census,
    check_proof,
)
from dozen_solver.censuses import plan


def timeless(report):
    return replace(report, seconds=0)


def test_exceptions_are_retried_and_kept_whole(monkeypatch):
    monkeypatch.setattr(plan, "deal_stream", lambda **_: iter([EXAMPLE, DEAD]))
    monkeypatch.setattr(plan, "RETRY_WIDTH", 100)
    report = census(2, under=25, width=2)
    over, dead = report.exceptions
    assert (report.counts["over"], report.counts["unsolvable"], report.retried) == (1, 1, 1)
    assert Board(over["board"]).after(over["moves"]).is_solved
    assert check_proof(Board(dead["board"]), DeadBlock(**dead["proof"]))
    assert report.failure_bound == 1


def test_a_shard_done_in_slices_is_the_same(monkeypatch):
    whole = timeless(census(12, threads=3))
    monkeypatch.setattr(plan, "SLICE_SECONDS", 0)
    assert timeless(census(12, threads=1)) == whole

import math
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from support import DEAD, TIGHT_AND_DEAD

from dozen_solver import (
    EXAMPLE,
    GOAL,
    Board,
    DeadBlock,
    InputError,
    Move,
    deal,
    legal_move_mask,
    solve,
)
from dozen_solver.beam import learned
from dozen_solver.beam.learned import LearnedBeam
from dozen_solver.proofs.dead_blocks import DeadBlockSearch
from dozen_solver.runtime.budget import Budget


def timeless(solution):
    return replace(solution, seconds=0)


def test_the_first_program():
    board = Board.parse(str(EXAMPLE))
    assert len(board.legal_moves()) == 142
    assert Move.parse("F+2") in board.legal_moves()
    solution = solve(board, time=0.2)
    assert solution.status == "solved"
    assert board.after(solution.moves).is_solved
    boards = np.array([np.asarray(b) for b in deal(1000, seed=1)])
    assert legal_move_mask(boards).shape == (1000, 340)


def test_the_goal_needs_no_move():
    solution = solve(GOAL)
    assert (solution.status, solution.moves, solution.optimal) == ("solved", (), True)


@pytest.mark.slow
def test_the_shipped_weights_solve_deals_well_and_width_helps():
    narrow, wide = ([solve(b, width=w).length for b in deal(30, seed=11)] for w in (4, 128))
    assert max(narrow) < 60
    assert sum(wide) / 30 < min(38, sum(narrow) / 30 - 3)


@pytest.mark.parametrize("board", [EXAMPLE, deal(1, seed=3, kind="scramble", depth=20)[0], DEAD])
@pytest.mark.parametrize("method", ["auto", pytest.param("ida", marks=pytest.mark.slow)])
def test_a_width_gives_the_same_result_on_any_number_of_threads(board, method):
    results = [timeless(solve(board, width=200, method=method, threads=n)) for n in (1, 2, 5)]
    assert results[0] == results[1] == results[2]


@pytest.mark.slow
def test_layers_too_wide_for_one_call_give_the_same_result_too():
    board = deal(1, seed=3, kind="scramble", depth=12)[0]
    one, three = (solve(board, width=9000, method="beam", threads=n) for n in (1, 3))
    assert timeless(one) == timeless(three)


@pytest.mark.slow
def test_more_threads_than_cores_leave_every_layer_as_one_thread_does(monkeypatch):
    def trail(threads):
        with Budget(threads) as budget:
            learned.LearnedBeam(budget, 400).at_width(EXAMPLE, 400, 20)
        beam = beams.pop()
        return beam.links[: beam.link_ends.max()].tolist()

    beams = []
    monkeypatch.setattr(learned, "solution_of", beams.append)
    assert trail(8) == trail(1) != []


def test_a_stopped_search_leaves_no_thread_behind():
    def stop(best):
        if best.nodes > 20_000:
            raise TimeoutError

    before = threading.active_count()
    with pytest.raises(TimeoutError):
        solve(EXAMPLE, width=50_000, threads=2, progress=stop)
    assert threading.active_count() <= before


def test_several_threads_may_solve_at_once():
    boards = deal(8, seed=12)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda board: timeless(solve(board, width=120)), boards))
    assert together == [timeless(solve(board, width=120)) for board in boards]


def test_a_poor_heuristic_ends_as_unknown():
    for budget in ({"width": 5}, {"time": 0.05}):
        solution = solve(EXAMPLE, heuristic=lambda batch: -batch.sum(axis=(1, 2)), **budget)
        assert (solution.status, solution.moves, solution.length) == ("unknown", None, None)


def test_a_users_heuristic_guides_the_beam():
    def off_by(batch):
        return np.abs(batch - 12).sum(axis=(1, 2))

    assert solve(GOAL.after("A+3 G*2 J-5"), width=4, method="beam", heuristic=off_by).length == 3


@pytest.mark.parametrize("scores", [lambda b: 0, lambda b: b, lambda b: b[:, 0, 0] * np.nan, repr])
def test_a_broken_heuristic_is_named(scores):
    with pytest.raises(InputError, match="heuristic"):
        solve(EXAMPLE, width=2, heuristic=scores)


@pytest.mark.slow
def test_learning_beats_the_handmade_heuristic():
    boards = deal(4, seed=13)
    handmade = [solve(board, width=60, heuristic="handmade").length for board in boards]
    assert any(handmade)
    for board, length in zip(boards, handmade, strict=True):
        assert solve(board, width=60).length < (length or math.inf)


def test_progress_only_improves_and_can_stop_the_search():
    seen = []

    def watch(best):
        seen.append(best)
        if len(seen) == 4:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        solve(EXAMPLE, time=1e6, memory=20, progress=watch)
    lengths = [best.length for best in seen if best.length]
    assert lengths == sorted(lengths, reverse=True) != []


def test_a_wrong_solution_is_never_returned(monkeypatch):
    monkeypatch.setattr(LearnedBeam, "at_width", lambda *_: [Move("F", "+", 1)])
    with pytest.raises(RuntimeError, match="wrong solution"):
        solve(EXAMPLE, width=4)


def test_a_wrong_proof_is_never_returned(monkeypatch):
    monkeypatch.setattr(DeadBlockSearch, "run", lambda *_: DeadBlock("FH", "AB", 1))
    with pytest.raises(RuntimeError, match="wrong proof"):
        solve(TIGHT_AND_DEAD, width=4)
    monkeypatch.setattr("dozen_solver.schedule.proof_by_ring", lambda *_: DeadBlock("FH", "AB", 1))
    with pytest.raises(RuntimeError, match="wrong proof"):
        solve(DEAD, width=4)

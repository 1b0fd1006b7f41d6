import itertools
import threading
import time
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support import DEAD, python
from table_layouts import grid, wide

from dozen_solver import EXAMPLE, GOAL, InputError, batch, deal, solve, solve_many
from dozen_solver.beam.learned import LearnedBeam
from dozen_solver.solver import solve_with

DEALS = deal(30, seed=5)


@pytest.fixture(autouse=True)
def four_cores_and_no_thread_left(monkeypatch):
    monkeypatch.setattr(batch, "usable_threads", lambda wanted: wanted or 4)
    monkeypatch.setattr(batch, "READING_TIME", 60)  # whatever else the machine is doing
    solve(GOAL)
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before


@pytest.fixture
def searches(monkeypatch):
    """The thread and the settings of each search, which is then run at width 1."""
    seen = []

    def record(board, settings, progress):
        seen.append((threading.current_thread(), settings))
        return solve_with(board, replace(settings, time=None, width=1), progress)

    monkeypatch.setattr(batch, "solve_with", record)
    return seen


@pytest.mark.parametrize("threads", [1, 2, None])
def test_with_a_width_the_results_are_those_of_solve(threads):
    boards = [*DEALS, DEAD, str(GOAL), np.asarray(EXAMPLE)]
    found = solve_many(iter(boards), width=3, threads=threads)
    expected = [solve(board, width=3) for board in boards]
    assert [replace(s, seconds=0) for s in found] == [replace(s, seconds=0) for s in expected]
    assert list(solve_many([])) == []


def test_it_is_lazy_and_holds_a_bounded_number_of_boards():
    read = itertools.count()
    solutions = solve_many((GOAL for _ in read), width=1)
    assert next(read) == 0
    for _ in range(100):
        next(solutions)
    assert next(read) <= 101 + 4 * batch.READ_AHEAD
    solutions.close()


@pytest.mark.parametrize(("threads", "reading_time"), [(1, 60), (None, 0.001)])
def test_one_thread_or_a_slow_source_is_not_read_ahead(monkeypatch, threads, reading_time):
    monkeypatch.setattr(batch, "READING_TIME", reading_time)
    answered = []

    def slowly():
        for count in range(3):
            assert len(answered) == count
            time.sleep(0.03)
            yield GOAL

    for solution in solve_many(slowly(), width=1, threads=threads):
        answered.append(solution)
    assert len(answered) == 3


def test_an_error_comes_after_the_boards_before_it():
    def failing():
        yield from DEALS[:5]
        raise OSError("the disk has gone")

    bad = [*DEALS[:5], [1, 2, 3], GOAL]
    for boards, kind, words in ((failing(), OSError, "disk"), (bad, InputError, r"boards\[5\]")):
        solutions = solve_many(boards, width=2)
        assert [next(solutions).board for _ in range(5)] == DEALS[:5]
        with pytest.raises(kind, match=words):
            next(solutions)


def test_a_search_that_fails_on_another_thread_raises_in_its_turn(monkeypatch):
    def fail_on_goal(board, settings, progress):
        if board.is_solved:
            raise MemoryError
        return solve_with(board, settings, progress)

    monkeypatch.setattr(batch, "solve_with", fail_on_goal)
    solutions = solve_many([EXAMPLE, GOAL, EXAMPLE], width=2)
    assert next(solutions).board == EXAMPLE
    with pytest.raises(MemoryError):
        next(solutions)


def test_bad_arguments_are_refused_at_the_call():
    with pytest.raises(InputError, match="not both"):
        solve_many(DEALS, time=1, width=1)
    for one_board in (EXAMPLE, str(EXAMPLE)):
        with pytest.raises(InputError, match="solve takes one"):
            solve_many(one_board)


@pytest.mark.parametrize(("count", "threads"), [(1, None), (2, 2), (4, 1), (30, 1)])
def test_few_boards_share_the_threads_and_each_keeps_its_time(searches, count, threads):
    list(solve_many(DEALS[:count], time=7, memory=400))
    memory = 400 // min(count, 4)
    assert {(s.threads, s.time, s.memory) for _, s in searches} == {(threads, 7, memory)}


def test_no_more_beams_run_at_once_than_the_memory_cap_holds(searches):
    width = 10**7 // LearnedBeam.BYTES_A_BOARD * 2 // 5
    list(solve_many(DEALS, width=width, memory=10))
    assert len({thread for thread, _ in searches}) <= 2
    assert {settings.threads for _, settings in searches} == {2}


def test_the_users_functions_are_called_on_the_users_thread():
    threads = []

    def distance(boards):
        threads.append(threading.current_thread())
        return (boards != 12).sum(axis=(1, 2))

    near = [GOAL.after("A+1 G+2")] * 5
    assert {s.length for s in solve_many(near, width=2, heuristic=distance)} == {2}
    list(solve_many(near, width=2, progress=lambda _: threads.append(threading.current_thread())))
    assert len(threads) > 10 and set(threads) == {threading.current_thread()}


def test_an_interrupt_stops_every_search():
    def interrupt(best):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(solve_many(DEALS, time=3000, progress=interrupt))


def test_an_abandoned_batch_stops_every_search():
    assert next(solve_many([GOAL, *DEALS], time=3000)).length == 0


@pytest.mark.slow
def test_a_batch_that_is_left_open_does_not_hold_up_the_exit():
    code = "from dozen_solver import *; left = solve_many([GOAL, *deal(300)], time=3000)"
    assert python(f"{code}; print(next(left).length)") == "0\n"


@pytest.mark.parametrize("kind", [int, "Int64"])
def test_a_dataframe_is_read_by_its_labels(kind):
    def boards_of(frame):
        return [solution.board for solution in solve_many(frame, method="pencil")]

    boards = deal(2)
    table = wide(boards).astype(kind).iloc[:, ::-1].assign(length=34)
    assert boards_of(table) == boards_of(pd.DataFrame({"board": map(str, boards)})) == boards
    assert boards_of(grid(boards[0]).astype(kind).T) == boards[:1]
    assert boards_of(table.iloc[:0]) == []
    with pytest.raises(InputError, match=r"boards\[1\]: cell FA is '0'"):
        boards_of(table.assign(FA=[1, 0]))

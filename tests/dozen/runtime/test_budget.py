import threading

import pytest

from dozen_solver.runtime.budget import Budget


def test_deadlines_and_pulses_follow_the_clock(monkeypatch):
    times, pulses, past = [100.0], [], []
    monkeypatch.setattr("dozen_solver.runtime.budget.perf_counter", lambda: times[-1])
    budget = Budget(1, lambda: pulses.append(times[-1]))
    for now in (100.05, 100.15, 100.2, 100.3):
        times.append(now)
        past.append(budget.past(0.18))
    assert past == [False, False, True, True]
    assert pulses == [100.15, 100.3]


def test_a_pause_is_not_counted(monkeypatch):
    times = [100.0]
    monkeypatch.setattr("dozen_solver.runtime.budget.perf_counter", lambda: times[-1])
    budget = Budget(1)
    times.append(101.0)
    with budget.paused():
        times.append(111.0)
    assert budget.seconds == 1


def test_jobs_run_at_the_same_time_and_the_first_on_the_callers_thread():
    everyone, threads = threading.Barrier(3, timeout=60), {}

    def job(number):
        everyone.wait()
        threads[number] = threading.current_thread()

    with Budget(3) as budget:
        budget.together(job, 3)
    assert threads[0] is threading.current_thread()
    assert [threads[number].is_alive() for number in (1, 2)] == [False, False]


def test_an_error_on_another_thread_is_not_lost():
    with Budget(2) as budget, pytest.raises(ZeroDivisionError):
        budget.together(lambda number: 1 / (1 - number), 2)

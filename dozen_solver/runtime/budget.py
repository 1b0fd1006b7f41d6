"""What one search has spent, and the threads that it may use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from time import perf_counter

_PULSE = 0.1


class Budget:
    """Times are seconds since the start. ``pulse`` is called about ten times a second."""

    def __init__(self, threads: int, pulse: Callable[[], None] = lambda: None) -> None:
        self.threads = threads
        self.nodes = 0
        self._pulse, self._next_pulse = pulse, _PULSE
        self._pool: ThreadPoolExecutor | None = None
        self._start = perf_counter()

    @property
    def seconds(self) -> float:
        return perf_counter() - self._start

    def past(self, until: float) -> bool:
        """Whether a deadline has gone by. The steering thread asks between slices of work."""
        now = self.seconds
        if now >= self._next_pulse:
            self._next_pulse = now + _PULSE
            self._pulse()
        return now >= until

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock during this block."""
        paused_at = perf_counter()
        yield
        self._start += perf_counter() - paused_at

    def together(self, job: Callable[[int], None], count: int) -> None:
        """Run ``job(0)`` here and the others on other threads. Each must take only moments."""
        others = [self.beside(partial(job, number)) for number in range(1, count)]
        job(0)
        for other in others:
            other.result()

    def beside(self, job: Callable[[], None]) -> Future[None]:
        """Start a job on another thread. It must end before the search does."""
        self._pool = self._pool or ThreadPoolExecutor(self.threads - 1)
        return self._pool.submit(job)

    def __enter__(self) -> Budget:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

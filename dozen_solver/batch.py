"""Many boards at once: solved side by side, and answered in their order.

Threads that share one narrow beam mostly wait for each other, so a batch gives each board a thread
of its own. Only when there are fewer boards than threads does a board get several.
"""

from __future__ import annotations

import atexit
import functools
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from time import monotonic
from typing import Any, Generic, TypeVar

from .board import Board, BoardLike, as_board
from .errors import InputError
from .runtime.forks import loading
from .runtime.machine import usable_threads
from .settings import Heuristic, Method, Settings
from .solution import Solution
from .solver import prepare_for, solve_with

__all__ = ["solve_many"]

READ_AHEAD = 8
"""Boards held for each thread, so that one slow board does not leave the others idle."""
TIMED_MEGABYTES = 75
"""The least share of the memory cap that a search against the clock is given."""
READING_TIME = 0.1
"""Seconds after which reading ahead gives way to answering, for the sake of a slow source."""
_PULSE = 0.1  # seconds between reports of progress

Item = TypeVar("Item")
Progress = Callable[[Solution], None]


def solve_many(
    boards: Iterable[BoardLike],
    *,
    time: float | None = None,
    width: int | None = None,
    method: Method = "auto",
    heuristic: Heuristic = "learned",
    threads: int | None = None,
    memory: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Solution]:
    """Lazily, a solution for each board in order, with several boards solved at once.

    The options are those of ``solve``, and with ``width`` so are the results. ``time`` is for each
    board, while ``threads`` and ``memory`` are for all of them together. ``progress`` gets the best
    so far of the board that is next in turn.

    ``boards`` may be a DataFrame, which is read by its labels. It may also be endless: it is read
    only a few boards ahead. Like ``progress`` and a function given as ``heuristic``, it is used
    only from the caller's thread.

    Raises:
        InputError: at once for a bad setting, and for a bad board when its turn comes.
    """
    settings = Settings(time, width, method, heuristic, threads, memory)
    if isinstance(boards, str) or not isinstance(boards, Iterable):
        raise InputError("solve_many takes a list or other iterable of boards; solve takes one")

    def solutions() -> Iterator[Solution]:
        with Batch(_checked(boards), lambda board: board, settings, progress) as batch:
            for _, solution in batch:
                assert solution is not None  # every item is a board
                yield solution

    return solutions()


def _checked(boards: Iterable[BoardLike]) -> Iterator[Board]:
    if hasattr(boards, "columns"):
        yield from _frame_boards(boards)
        return
    for index, given in enumerate(boards):
        try:
            with loading:  # reading a board from text imports the notation
                board = as_board(given)
        except InputError as error:
            raise InputError(f"boards[{index}]: {error}") from None
        yield board


def _frame_boards(frame: Any) -> Iterator[Board]:
    """The boards that a DataFrame's labels describe. To iterate over it would give the labels."""
    with loading:
        from .notation.boards import labelled_entries

    for index, entry in enumerate(labelled_entries(frame) if len(frame) else ()):
        if entry.board is None:
            raise InputError(f"boards[{index}]: {entry.error}")
        yield entry.board


class _StoppedError(Exception):
    """Ends a search from inside its ``progress`` function."""


class _Job(Generic[Item]):
    """An item of a batch, and what has become of its board."""

    def __init__(self, item: Item, board: Board | None) -> None:
        self.item, self.board = item, board
        self.best: Solution | None = None
        self.error: BaseException | None = None
        self.waiting = board is not None
        """Whether it has yet to be handed to a thread."""
        self.done = threading.Event()
        if board is None:
            self.done.set()

    def run(self, settings: Settings, progress: Progress) -> None:
        def keep(best: Solution) -> None:
            self.best = best
            progress(best)

        assert self.board is not None
        self.best = solve_with(self.board, settings, keep)
        self.done.set()


class _Workers(Generic[Item]):
    """Threads that run jobs in the order given.

    A ``ThreadPoolExecutor`` would finish its whole queue before the program could exit.
    """

    def __init__(self, count: int) -> None:
        self._queue: queue.SimpleQueue[tuple[_Job[Item], Settings] | None] = queue.SimpleQueue()
        self._count = count
        self._threads: list[threading.Thread] = []
        self._stopped = False
        atexit.register(self.stop)

    def submit(self, job: _Job[Item], settings: Settings) -> None:
        job.waiting = False
        self._queue.put((job, settings))
        if len(self._threads) < self._count:
            thread = threading.Thread(target=self._work, name="dozen-batch", daemon=True)
            self._threads.append(thread)  # first, as Ctrl-C may come while it starts
            thread.start()

    def stop(self) -> None:
        """End the searches under way at their next report, and start no more."""
        self._stopped = True
        for _ in range(self._count):
            self._queue.put(None)
        for thread in self._threads:
            # An abandoned batch may be collected as garbage on one of its own threads.
            if thread.is_alive() and thread is not threading.current_thread():
                thread.join()
        atexit.unregister(self.stop)

    def _work(self) -> None:
        while (task := self._queue.get()) and not self._stopped:
            job, settings = task
            try:
                job.run(settings, self._check)
            except _StoppedError:
                return
            except BaseException as error:  # raised again when the job's turn comes
                job.error = error
                job.done.set()

    def _check(self, _best: Solution) -> None:
        if self._stopped:
            raise _StoppedError


class Batch(Generic[Item]):
    """Yields each item with the solution of its board, or with None if it has no board.

    Args:
        board_of: finds an item's board.
        ready: says whether the next item can be read without waiting. While it cannot, the boards
            that have come are answered.
        one_by_one: start no board until the last has been answered and the next is asked for.
    """

    def __init__(
        self,
        items: Iterable[Item],
        board_of: Callable[[Item], Board | None],
        settings: Settings,
        progress: Progress | None = None,
        *,
        ready: Callable[[], bool] = lambda: True,
        one_by_one: bool = False,
    ) -> None:
        self._unread = (_Job(item, board_of(item)) for item in items)
        self._settings, self._ready = settings, ready
        self._progress = progress or (lambda best: None)
        self._one_by_one = one_by_one or callable(settings.heuristic)
        self._threads = usable_threads(settings.threads)
        self._jobs: deque[_Job[Item]] = deque()
        self._read_error: Exception | None = None
        self._workers: _Workers[Item] | None = None
        self._share: Settings | None = None  # each new board's, while all the workers are in use

    def __iter__(self) -> Iterator[tuple[Item, Solution | None]]:
        while self._read_ahead():
            job = self._jobs[0]
            if job.waiting:
                self._start_waiting_jobs()
            done = job.done.wait(_PULSE)
            if job.error:
                raise job.error
            if job.best:
                self._progress(job.best)
            if done:
                del self._jobs[0]
                yield job.item, job.best
        if self._read_error:
            raise self._read_error

    def stop(self) -> list[tuple[Item, Solution | None]]:
        """End every search. Returns the best so far, up to the first board that has none."""
        if self._workers:
            self._workers.stop()
        answers = []
        for job in self._jobs:
            if job.board is not None and job.best is None:
                break
            answers.append((job.item, job.best))
        return answers

    def __enter__(self) -> Batch[Item]:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _read_ahead(self) -> bool:
        """Take in the items that have come, or wait for one if none is held. False at the end."""
        if not self._jobs:
            self._share = None
        until = monotonic() + READING_TIME
        while not self._jobs or (self._has_room() and monotonic() < until and self._ready()):
            job = self._next_job()
            if job is None:
                break
            self._jobs.append(job)
            if job.waiting and self._workers and self._share:
                self._workers.submit(job, self._share)
        return bool(self._jobs)

    def _has_room(self) -> bool:
        if self._one_by_one or self._threads == 1:
            return False
        return len(self._jobs) < READ_AHEAD * self._threads

    def _next_job(self) -> _Job[Item] | None:
        try:
            return next(self._unread, None)
        except Exception as error:  # raised again once the items before it are answered
            self._read_error = error
            return None

    def _start_waiting_jobs(self) -> None:
        """Divide the threads and the memory among the boards that are held. None is running."""
        waiting = [job for job in self._jobs if job.waiting]
        if self._settings.method == "pencil":  # plain Python, which threads would not speed up
            waiting[0].run(self._settings, self._progress)
            return
        prepare_for(self._settings)
        at_once = min(len(waiting), self._most_at_once)
        if at_once == 1:
            waiting[0].run(self._settings, self._progress)
            return
        share = replace(self._settings, threads=self._threads // at_once)
        if share.width is None:
            share = replace(share, memory=share.megabytes // at_once)
        self._workers = self._workers or _Workers(self._most_at_once)
        for job in waiting:
            self._workers.submit(job, share)
        self._share = share if at_once == self._most_at_once else None

    @functools.cached_property
    def _most_at_once(self) -> int:
        """How many searches the threads and the memory cap allow side by side."""
        with loading:
            from .beam.learned import LearnedBeam
            from .beam.scored import ScoredBeam

        settings = self._settings
        if settings.width is None:
            fitting = settings.megabytes // TIMED_MEGABYTES
        else:
            beam = LearnedBeam if settings.heuristic == "learned" else ScoredBeam
            fitting = settings.most_width(beam.BYTES_A_BOARD) // settings.width
        return max(min(self._threads, fitting), 1)

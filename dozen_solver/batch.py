"""Many boards at once: solved side by side, and answered in their order.

Threads that share one narrow beam mostly wait for each other, so a batch gives each board a thread
of its own. Only when there are fewer boards than threads does a board get several.
"""

import atexit
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile
from time import monotonic
from typing import Any, Generic, Never, Self, TypeVar

from .board import Board, BoardLike, as_board
from .errors import InputError
from .runtime.forks import loading
from .runtime.machine import usable_threads
from .settings import Settings
from .solution import Solution
from .solver import prepare_for, solve_with

READ_AHEAD = 8
"""Boards held for each thread, so that one slow board does not leave the others idle."""
TIMED_MEGABYTES = 75
"""The least share of the memory cap that a search against the clock is given."""
READING_TIME = 0.1
"""Seconds after which reading ahead gives way to answering, for the sake of a slow source."""
_PULSE = 0.1  # seconds between reports of progress

Other = TypeVar("Other")
Progress = Callable[[Solution], None]


def solve_many(
    boards: Iterable[BoardLike], *, progress: Progress | None = None, **options: Any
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
    settings = Settings(**options)
    if isinstance(boards, str) or not isinstance(boards, Iterable):
        raise InputError("solve_many takes a list or other iterable of boards; solve takes one")

    def solutions() -> Iterator[Solution]:
        with Batch[Never](checked_boards(boards), settings, progress) as batch:
            yield from batch

    return solutions()


def checked_boards(boards: Any) -> Iterator[Board]:
    if hasattr(boards, "columns"):  # to iterate over a DataFrame would give its labels
        with loading:
            from .notation.boards import labelled_entries

        entries = labelled_entries(boards) if len(boards) else ()
        boards = (entry.board or InputError(entry.error) for entry in entries)
    for index, given in enumerate(boards):
        try:
            if isinstance(given, InputError):
                raise given
            with loading:  # reading a board from text imports the notation
                board = as_board(given)
        except InputError as error:
            raise InputError(f"boards[{index}]: {error}") from None
        yield board


class _Job:
    """A place in the order of a batch."""

    def __init__(self, item: Any, error: BaseException | None = None) -> None:
        self.waiting = item if isinstance(item, Board) else None
        """The board, until it is handed to a thread."""
        self.answer: Any = None if self.waiting else item
        self.error = error
        self.done = threading.Event()
        if not self.waiting:
            self.done.set()


class Batch(Generic[Other]):
    """Yields the solution of each item that is a board, and any other item as it is.

    Args:
        ready: says whether the next item can be read without waiting. While it cannot, the boards
            that have come are answered.
        one_by_one: start no board until the last has been answered and the next is asked for.
    """

    def __init__(
        self,
        items: Iterator[Board | Other],
        settings: Settings,
        progress: Progress | None = None,
        ready: Callable[[], bool] = lambda: True,
        one_by_one: bool = False,
    ) -> None:
        self._items, self._settings, self._ready = items, settings, ready
        self._progress = progress or (lambda best: None)
        # The pencil method is plain Python, which threads would not speed up.
        alone = one_by_one or callable(settings.heuristic) or settings.method == "pencil"
        self._threads = 1 if alone else usable_threads(settings.threads)
        self._jobs: deque[_Job] = deque()
        # A ThreadPoolExecutor would finish its whole queue before the program could exit.
        self._workers: list[threading.Thread] = []
        self._queue: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._stopped = False

    def __enter__(self) -> Self:
        atexit.register(self.stop)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        atexit.unregister(self.stop)

    def __iter__(self) -> Iterator[Solution | Other]:
        at_once = 1
        while self._read_ahead():
            job = self._jobs[0]
            if job.waiting:  # so none is running, and the threads can be divided afresh
                at_once = min(sum(bool(each.waiting) for each in self._jobs), self._most_at_once)
            if job.waiting and at_once == 1:
                self._solve(job, job.waiting, self._settings, self._progress)
            elif job.waiting or (at_once > 1 and at_once == self._most_at_once):
                self._hand_out(at_once)
            done = job.done.wait(_PULSE)
            if job.error:
                raise job.error
            if isinstance(job.answer, Solution):
                self._progress(job.answer)
            if done:
                yield self._jobs.popleft().answer

    def stop(self) -> list[Solution | Other]:
        """End every search. Returns the best so far, up to the first board that has none."""
        self._stopped = True
        for _ in self._workers:
            self._queue.put(None)
        for worker in self._workers:
            # An abandoned batch may be collected as garbage on one of its own threads.
            if worker.is_alive() and worker is not threading.current_thread():
                worker.join()
        return list(takewhile(bool, (job.answer for job in self._jobs)))

    def _read_ahead(self) -> bool:
        """Take in the items that have come, or wait for one if none is held. False at the end."""
        room = READ_AHEAD * self._threads if self._threads > 1 else 1
        until = monotonic() + READING_TIME
        while not self._jobs or (len(self._jobs) < room and monotonic() < until and self._ready()):
            try:
                self._jobs.append(_Job(next(self._items)))
            except StopIteration:
                break
            except Exception as error:  # raised again once the items before it are answered
                self._jobs.append(_Job(None, error))
                self._items = iter(())
        return bool(self._jobs)

    def _hand_out(self, at_once: int) -> None:
        """Queue the waiting boards, each with its share of the threads and the memory."""
        share = replace(self._settings, threads=self._threads // at_once)
        if share.width is None:
            share = replace(share, memory=share.megabytes // at_once)
        for job in self._jobs:
            if job.waiting:
                self._queue.put(partial(self._solve, job, job.waiting, share, lambda best: None))
                job.waiting = None
        while len(self._workers) < at_once:
            self._workers.append(threading.Thread(target=self._work, daemon=True))
            self._workers[-1].start()

    def _work(self) -> None:
        while (task := self._queue.get()) and not self._stopped:
            task()

    def _solve(self, job: _Job, board: Board, settings: Settings, progress: Progress) -> None:
        def keep(best: Solution) -> None:
            job.answer = best
            if self._stopped:
                raise CancelledError
            progress(best)

        try:
            job.answer = solve_with(board, settings, keep)
        except BaseException as error:  # raised again when the job's turn comes
            job.error = error
        job.done.set()

    @cached_property
    def _most_at_once(self) -> int:
        """How many searches the threads and the memory cap allow side by side."""
        if self._threads == 1:
            return 1
        prepare_for(settings := self._settings)
        with loading:
            from .beam.learned import LearnedBeam
            from .beam.scored import ScoredBeam

        fitting = settings.megabytes // TIMED_MEGABYTES
        if settings.width:
            beam = LearnedBeam if settings.heuristic == "learned" else ScoredBeam
            fitting = settings.most_width(beam.BYTES_A_BOARD) // settings.width
        return max(min(self._threads, fitting), 1)

"""Progress on stderr: a bar on a terminal, or now and then a plain line for a log.

    with task("Solving", total=len(boards), unit="boards") as solving:
        for board in solving.track(boards):
            ...
            report("best 31 moves")

Tasks nest, and share one line: it shows the outermost that counts anything, and the latest detail.
Nothing runs in the background, so the line changes only when the work reports.
"""

import logging
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import Any, TypeVar

from . import console

DELAY = 0.5
"""Seconds before a bar appears. Quick work shows nothing."""
REDRAW_EVERY = 0.1
LOG_EVERY = 3.0

Item = TypeVar("Item")

_open_tasks: list["Task"] = []


class Task:
    """A piece of work under way. Get one from ``task``."""

    def __init__(self, title: str, total: float | None, unit: str, delay: float) -> None:
        self.title, self.total, self.unit = title, total, unit
        self.done: float = 0
        self.detail = ""
        self.started = monotonic()
        self.on_terminal = console.is_terminal(sys.stderr)
        wait = delay if self.on_terminal else LOG_EVERY
        self.next_shown = math.inf if console.is_quiet() else self.started + wait
        self._first_update: tuple[float, float] | None = None

    def update(self, done: float, total: float | None = None, *, detail: str = "") -> None:
        """Say how much is done. The first call starts the clock that gives the time left, so
        what a resumed run finds already done does not count as speed."""
        self.done, self.total, self.detail = done, total or self.total, detail
        self._first_update = self._first_update or (monotonic(), done)
        _show()

    def track(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, each counted as done when the next is asked for."""
        self.update(0)
        for done, item in enumerate(items, 1):
            yield item
            self.update(done)

    def is_counting(self) -> bool:
        """A batch of one is not, since it says less than the progress of that one."""
        return bool(self.total or self.done) and not (self.unit and self.total == 1)

    def summary(self) -> str:
        """Such as "120 of 500 boards, 0:00:38 left"."""
        done, total = self.done, self.total
        if not total:
            return f"{done:,} done" if self.unit else f"{monotonic() - self.started:.0f} s"
        share = f"{min(done / total, 1):.0%}"
        amount = f"{done:,} of {total:,} {self.unit}" if self.unit else share
        since, before = self._first_update or (0, done)
        if not before < done <= total:
            return amount
        left = (monotonic() - since) * (total - done) / (done - before)
        return f"{amount}, {timedelta(seconds=round(left))} left"


@contextmanager
def task(
    title: str, *, total: float | None = None, unit: str = "", delay: float = DELAY
) -> Iterator[Task]:
    """Show the progress of a block. A total with no ``unit`` is shown as a percentage."""
    _open_tasks.append(Task(title, total, unit, delay))
    try:
        yield _open_tasks[-1]
    finally:
        _open_tasks.pop()
        if not _open_tasks:
            console.live_line.erase()


def report(detail: str, done: float = 0) -> None:
    """Say what the innermost task is doing now, and how much of it is done if that is known."""
    if _open_tasks:
        _open_tasks[-1].update(done or _open_tasks[-1].done, detail=detail)


def follow_log(name: str, show: Callable[[str], None]) -> None:
    """Show a library's log from now on and from any thread. ``--quiet`` leaves its warnings."""
    log = logging.getLogger(name)
    log.setLevel(logging.WARNING if console.is_quiet() else logging.INFO)
    relay: Any = logging.Handler()
    relay.emit = lambda record: show(record.getMessage())
    log.handlers = [relay]  # only one, however often the log is followed


def _show() -> None:
    outermost, innermost, now = _open_tasks[0], _open_tasks[-1], monotonic()
    if now < outermost.next_shown:
        return
    outermost.next_shown = now + (REDRAW_EVERY if outermost.on_terminal else LOG_EVERY)
    shown = next(filter(Task.is_counting, _open_tasks), innermost)
    words = "; ".join(filter(None, [shown.summary(), innermost.detail]))
    if outermost.on_terminal:
        bar = f"[{'#' * int(16 * min(shown.done / shown.total, 1)):-<16}] " if shown.total else ""
        console.live_line.draw(f"{shown.title} {bar}{words}")
    else:
        console.note(f"{shown.title}: {words}")

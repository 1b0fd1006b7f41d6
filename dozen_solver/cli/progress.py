"""Progress on stderr: a bar on a terminal, or now and then a plain line for a log.

    with task("Solving", total=len(boards), unit="boards") as solving:
        for board in solving.track(boards):
            ...
            report("best 31 moves")

Tasks nest, and share one line: it shows the outermost that has a total, and the latest detail.
Nothing runs in the background, so the line changes only when the work reports.
"""

from __future__ import annotations

import importlib
import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from . import console

if TYPE_CHECKING:
    from rich.table import Table

DELAY = 0.5
"""Seconds before a bar appears. Quick work shows nothing."""
REDRAW_EVERY = 0.1
LOG_EVERY = 3.0
BAR_WIDTH = 16
COUNTED_AT_ONCE = 1_000

Item = TypeVar("Item")

_open_tasks: list[Task] = []


class Task:
    """A piece of work under way. Get one from ``task``."""

    def __init__(self, title: str, total: float | None, unit: str, delay: float) -> None:
        self.title, self.total, self.unit = title, total, unit
        self.done: float = 0
        self.detail = ""
        self.started = monotonic()
        self.on_terminal = console.is_terminal(sys.stderr)
        self.next_shown = self.started + (delay if self.on_terminal else LOG_EVERY)
        if console.is_quiet():
            self.next_shown = math.inf
        self._first_update: tuple[float, float] | None = None

    @property
    def is_single(self) -> bool:
        """Whether this is a batch of one, which says less than the progress of that one."""
        return bool(self.unit) and self.total == 1

    def update(self, done: float, total: float | None = None, *, detail: str = "") -> None:
        """Say how much is done. The first call starts the clock that gives the time left, so
        what a resumed run finds already done does not count as speed."""
        self.done, self.detail = done, detail
        if total is not None:
            self.total = total
        if self._first_update is None:
            self._first_update = monotonic(), done
        _show()

    def track(
        self, items: Iterable[Item], *, copy: Iterable[object] | None = None
    ) -> Iterator[Item]:
        """The items, each counted as done when the next is asked for.

        ``copy`` is a second reading of the same file, from which to learn the total. It is counted
        a little at a time, so that a huge file does not hold up its first results.
        """
        counting = _totals(copy) if copy is not None and not console.is_quiet() else iter(())

        def count_some() -> None:
            if self.on_terminal or monotonic() - self.started > DELAY:
                self.total = next(counting, self.total)

        count_some()
        self.update(0)
        for done, item in enumerate(items, 1):
            yield item
            count_some()
            self.done = done
            if self.total:  # otherwise the next item may be one that the user is about to type
                self.update(done)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Step aside for other work, such as compiling, and leave its time out of the pace."""
        since = monotonic()
        _open_tasks.remove(self)
        try:
            yield
        finally:
            _open_tasks.append(self)
            pause = monotonic() - since
            self.started += pause
            self.next_shown += pause
            if self._first_update:
                self._first_update = self._first_update[0] + pause, self._first_update[1]

    def seconds_left(self) -> float | None:
        if self.total is None or self._first_update is None:
            return None
        since, done_before = self._first_update
        if not done_before < self.done <= self.total:
            return None
        return (monotonic() - since) * (self.total - self.done) / (self.done - done_before)

    def summary(self) -> str:
        """Such as "120 of 500 boards, 38 s left"."""
        if self.total and self.unit:
            amount = f"{self.done:,} of {self.total:,} {self.unit}"
        elif self.total:
            amount = f"{min(self.done / self.total, 1):.0%}"
        elif self.unit:
            amount = f"{self.done:,} done"
        else:
            amount = _duration(monotonic() - self.started)
        left = self.seconds_left()
        return amount if left is None else f"{amount}, {_duration(left)} left"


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


def report(detail: str) -> None:
    """Say what the innermost task is doing now."""
    if _open_tasks:
        _open_tasks[-1].detail = detail
        _show()


def expect(seconds: float) -> None:
    """Before work against the clock: import rich now if a bar will appear, not on that clock."""
    if seconds > DELAY and console.is_terminal(sys.stderr) and not console.is_quiet():
        for module in ("rich.constrain", "rich.live", "rich.progress_bar", "rich.table"):
            importlib.import_module(module)


def can_read_twice(name: str) -> bool:
    """Whether a file can give ``track`` its copy. A pipe cannot, and on macOS two readings of
    /dev/stdin would take lines from each other."""
    return name != "-" and not name.startswith("/dev/") and os.path.isfile(name)  # noqa: PTH113


def _show() -> None:
    outermost, innermost, now = _open_tasks[0], _open_tasks[-1], monotonic()
    if now < outermost.next_shown:
        return
    outermost.next_shown = now + (REDRAW_EVERY if outermost.on_terminal else LOG_EVERY)
    shown = next((each for each in _open_tasks if each.total and not each.is_single), innermost)
    streams = [each for each in _open_tasks if each.unit and each.done and not each.total]
    parts = [each.summary() for each in _open_tasks if each is shown or each in streams]
    words = "; ".join([*parts, innermost.detail] if innermost.detail else parts)
    if outermost.on_terminal:
        console.live_line.draw(_bar(shown, words))
    else:
        console.note(f"{shown.title}: {words}")


def _bar(shown: Task, words: str) -> Table:
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    row = Table.grid(padding=(0, 1), expand=True)
    row.add_column(no_wrap=True, overflow="crop")
    row.add_column(width=BAR_WIDTH)
    row.add_column(no_wrap=True, overflow="ellipsis", ratio=1)
    bar = ProgressBar(shown.total or None, shown.done, BAR_WIDTH)
    row.add_row(console.styled([(shown.title, "bold")]), bar, console.styled([words]))
    return row


def _totals(items: Iterable[object]) -> Iterator[int | None]:
    """None after each slice of counting, and at last the number of items."""
    count = 0
    try:
        for count, _ in enumerate(items, 1):
            if count % COUNTED_AT_ONCE == 0:
                yield None
    except (ValueError, OSError):
        pass  # the work itself will stop at the same place, and say why
    yield count


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    if seconds < 2 * 3600:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h"

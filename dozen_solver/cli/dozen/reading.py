"""Reading a pipe on a thread of its own, so that waiting for a board never holds up an answer."""

from __future__ import annotations

import contextlib
import queue
import sys
import threading
from collections.abc import Iterator
from typing import Generic, TypeVar

HELD = 256
_WAKE_EVERY = 0.1  # seconds; on Windows, Ctrl-C does not end a wait

Item = TypeVar("Item")


class BackgroundReader(Generic[Item]):
    """The same items, with a way to ask whether the next has come. An error keeps its place."""

    def __init__(self, items: Iterator[Item]) -> None:
        self._queue: queue.Queue[Item | BaseException] = queue.Queue(HELD)
        self._closed = False
        threading.Thread(target=self._read, args=(items, sys.stdin), daemon=True).start()

    def ready(self) -> bool:
        return not self._queue.empty()

    def __iter__(self) -> Iterator[Item]:
        while True:
            try:
                item = self._queue.get(timeout=_WAKE_EVERY)
            except queue.Empty:
                continue
            if isinstance(item, StopIteration):
                return
            if isinstance(item, BaseException):
                raise item
            yield item

    def close(self) -> None:
        """Let the thread end as soon as its read does."""
        self._closed = True
        with contextlib.suppress(queue.Empty):
            self._queue.get_nowait()

    def _read(self, items: Iterator[Item], _stdin: object) -> None:
        """Holding ``_stdin`` keeps Python from closing it at exit, which aborts during a read."""
        try:
            while not self._closed:
                self._queue.put(next(items))
        except BaseException as ending:  # StopIteration too
            self._queue.put(ending)

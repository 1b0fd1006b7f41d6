"""Makes ``fork`` wait while another thread is loading the solver.

A forked child has only the thread that forked. If another was half way through an import or a
compile, its locks would stay held in the child for ever, and the child's first solve would hang.
"""

# Both take a lock of their own before a fork, and loading needs those locks. Hooks run in the
# reverse order of their registration, so these imports make ours run first.
import concurrent.futures.thread  # noqa: F401
import contextlib
import logging  # noqa: F401
import os
import threading
from typing import Any

loading = threading.RLock()
"""Hold this to import late, or to make something that all threads then share."""

_locks: list[Any] = [loading]
_held = contextlib.ExitStack()


def wait_at_fork(lock: Any) -> None:
    """Make a fork wait for a library's lock too. Its holder must not wait for ``loading``."""
    _locks.append(lock)


def _acquire_all() -> None:
    for lock in _locks:  # the list may grow while this waits for its first
        _held.enter_context(lock)


def _release_all() -> None:
    _held.pop_all().close()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(
        before=_acquire_all, after_in_parent=_release_all, after_in_child=_release_all
    )

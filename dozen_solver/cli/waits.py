"""Showing what the library logs before a wait, such as that it has to compile."""

from __future__ import annotations

import logging

from .console import is_quiet, warn


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


_HANDLER = _ToStderr()


def announce_waits() -> None:
    """From now on and from any thread, unless the command is ``--quiet``."""
    log = logging.getLogger("dozen_solver")
    log.setLevel(logging.WARNING if is_quiet() else logging.INFO)
    log.addHandler(_HANDLER)

"""How a command ends: the exit statuses, and the message and status that each failure gets."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from dozen_solver.errors import InputError

from .console import warn

DONE = 0
NO = 1
"""A definite no: proved unsolvable, or a wrong answer."""
BAD_INPUT = 2
UNDECIDED = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def batch_status(statuses: Iterable[int]) -> int:
    """The status of many results: the first of 2, 3 and 1 that occurred."""
    occurred = set(statuses)
    return next((status for status in (BAD_INPUT, UNDECIDED, NO) if status in occurred), DONE)


def fail(message: str, status: int) -> NoReturn:
    warn(message)
    raise click.exceptions.Exit(status)


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Turn what can go wrong in any command into a message and an exit status."""
    try:
        yield
    except KeyboardInterrupt:
        fail("Interrupted.", INTERRUPTED)
    except BrokenPipeError:  # the reader has all it wants, as with `| head`
        # Python would complain again when it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit(PIPE_CLOSED) from None
    except InputError as error:
        fail(f"Error: {error}", BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        fail(f"Error: {place}{error.strerror or error}", BAD_INPUT)
    except MemoryError:  # a setting asked for too much; river commands call it undecided instead
        fail("Error: out of memory; use a smaller --width or --memory", BAD_INPUT)

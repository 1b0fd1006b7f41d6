"""How a command ends: the exit statuses, and the message and status that each failure gets."""

import io
import os
import textwrap
import traceback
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
CRASHED = 70
"""A fault of the program or its installation. It is EX_SOFTWARE in BSD's sysexits.h."""
INTERRUPTED = 130
PIPE_CLOSED = 141

TRACEBACK_VARIABLE = "DOZEN_TRACEBACK"


def batch_status(statuses: Iterable[int]) -> int:
    """The status of many results: the first of 2, 3 and 1 that occurred."""
    occurred = set(statuses)
    return next((status for status in (BAD_INPUT, UNDECIDED, NO) if status in occurred), DONE)


def fail(message: str, status: int) -> NoReturn:
    warn(message)
    raise click.exceptions.Exit(status)


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Turn whatever goes wrong in a command into a message and an exit status.

    Nothing is left to click or Python, because they would exit with 1, which means "no".
    """
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (KeyboardInterrupt, click.Abort):
        fail("Interrupted.", INTERRUPTED)
    except BrokenPipeError:  # the reader has all it wants, as with `| head`
        raise click.exceptions.Exit(PIPE_CLOSED) from None
    except click.ClickException as error:
        error.show(text := io.StringIO())
        fail(text.getvalue().removesuffix("\n"), BAD_INPUT)
    except InputError as error:
        fail(f"Error: {error}", BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        fail(f"Error: {place}{error.strerror or error}", BAD_INPUT)
    except MemoryError:  # a setting asked for too much; river commands call it undecided instead
        fail("Error: out of memory; use a smaller --width or --memory", BAD_INPUT)
    except Exception as error:
        if os.environ.get(TRACEBACK_VARIABLE):
            fail(traceback.format_exc().rstrip(), CRASHED)
        cause = textwrap.shorten(f"{type(error).__name__}: {error}", 300, placeholder=" ...")
        advice = f"To see where, run it again with {TRACEBACK_VARIABLE}=1."
        fail(f"Internal error: {cause}\n{advice}", CRASHED)

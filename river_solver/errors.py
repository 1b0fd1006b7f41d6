"""What can go wrong."""

from collections.abc import Iterator
from contextlib import contextmanager


class PuzzleError(ValueError):
    """A puzzle, parameter or file that cannot be used. The message names the place and cause."""


class TooLargeError(RuntimeError):
    """The work would pass a limit, so the answer is unknown. The message says what to change."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Prefix any PuzzleError with the place where it arose."""
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None

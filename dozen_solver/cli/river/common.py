"""What the commands share: options, output, progress and exit statuses."""

from __future__ import annotations

import functools
import json
import logging
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from river_solver.errors import PuzzleError, TooLargeError, brief
from river_solver.model.puzzle import Puzzle
from river_solver.puzzles.catalog import load
from river_solver.search.limits import DEFAULT_LIMITS, Limits, log

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 130, 141

F = TypeVar("F", bound=Callable[..., Any])

puzzle_argument = click.argument("source", metavar="[PUZZLE]", default="farmer")
params_option = click.option(
    "-p", "--param", "params", multiple=True, metavar="KEY=VALUE", help="Set a parameter."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def limit_options(command: F) -> F:
    """Add --max-states and --max-loads, and pass them on as ``limits``."""

    @functools.wraps(command)
    def run(max_states: int, max_loads: int, **options: Any) -> Any:
        return command(limits=Limits(max_states, max_loads), **options)

    for name, what in (("loads", "ways to fill the boat"), ("states", "states")):
        click.option(
            f"--max-{name}",
            type=click.IntRange(min=1),
            metavar="N",
            default=getattr(DEFAULT_LIMITS, name),
            help=f"Give up past N {what} ({getattr(DEFAULT_LIMITS, name):,}).",
        )(run)
    return run  # type: ignore[return-value]


def pairs(params: Iterable[str]) -> Iterator[tuple[str, str]]:
    for param in params:
        key, equals, value = param.partition("=")
        if not equals:
            raise PuzzleError(f"-p {brief(param)} needs the form KEY=VALUE, as in capacity=3")
        yield key.strip(), value.strip()


def open_puzzle(source: str, params: Iterable[str]) -> Puzzle:
    values: dict[str, str] = {}
    for key, value in pairs(params):
        if values.setdefault(key, value) != value:
            raise PuzzleError(f"-p {key} is given twice; only analyze sweeps over several values")
    return load(source, **values)


class Progress(logging.Handler):
    """The library's progress on stderr, once work has gone on for a second or two."""

    def __init__(self) -> None:
        super().__init__()
        self.live = self.shown = False
        self.due = 0.0

    def begin(self) -> None:
        self.live = sys.stderr.isatty()
        self.due = time.monotonic() + (1 if self.live else 2)

    def emit(self, record: logging.LogRecord) -> None:
        if time.monotonic() >= self.due:
            text = record.getMessage()
            click.echo(f"\r{text}\x1b[K" if self.live else text, err=True, nl=not self.live)
            self.shown = self.live
            self.due = time.monotonic() + (0.2 if self.live else 5)

    def clear(self) -> None:
        if self.shown:
            click.echo("\r\x1b[K", err=True, nl=False)
            self.shown = False


progress = Progress()


@contextmanager
def showing_progress() -> Iterator[None]:
    level = log.level
    log.addHandler(progress)
    log.setLevel(logging.INFO)
    progress.begin()
    try:
        yield
    finally:
        progress.clear()
        log.removeHandler(progress)
        log.setLevel(level)


def say(text: object = "", *, nl: bool = True) -> None:
    progress.clear()
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    click.echo(str(text).encode(encoding, "replace").decode(encoding), nl=nl)


def say_json(data: object) -> None:
    say(json.dumps(data))


@contextmanager
def json_list(head: dict[str, Any], key: str) -> Iterator[Callable[[object], None]]:
    """Write an object whose list grows as results come. Whatever happens, it ends as valid JSON,
    with any keys that were added to ``head`` meanwhile."""
    written, separator = set(head), ""

    def add(item: object) -> None:
        nonlocal separator
        text, separator = f"{separator}\n{json.dumps(item)}", ","
        say(text, nl=False)

    say(json.dumps(head | {key: []}).removesuffix("]}"), nl=False)
    try:
        yield add
    finally:
        tail = {name: value for name, value in head.items() if name not in written}
        say("\n]" + (f", {json.dumps(tail)[1:]}" if tail else "}"))


def command(name: str | None = None) -> Callable[[Callable[..., int]], click.Command]:
    """Make a command of a function that returns its exit status, and answer for its errors."""

    def decorate(function: Callable[..., int]) -> click.Command:
        @functools.wraps(function)
        def run(**options: Any) -> None:
            raise click.exceptions.Exit(_status(function, options))

        return click.command(name or function.__name__)(run)

    return decorate


def _status(function: Callable[..., int], options: dict[str, Any]) -> int:
    try:
        with showing_progress():
            return function(**options)
    except PuzzleError as error:
        return _complain(f"Error: {error}", BAD_INPUT)
    except TooLargeError as error:
        if options.get("as_json"):
            say_json({"status": "unknown", "reason": str(error)})
        return _complain(f"Too large, so undecided: {error}", UNDECIDED)
    except MemoryError:
        return _complain("Out of memory, so undecided: lower --max-states", UNDECIDED)
    except KeyboardInterrupt:
        return _complain("\nInterrupted.", INTERRUPTED)
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        return _complain(f"Error: {error.filename or 'output'}: {error.strerror}", BAD_INPUT)


def _complain(message: str, status: int) -> int:
    click.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", message), err=True)
    return status

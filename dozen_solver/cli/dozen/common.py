"""What the commands share: exit statuses, options, progress on stderr and start-up."""

from __future__ import annotations

import json
import os
import shutil
import signal
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from dozen_solver.settings import HEURISTICS, MEMORY, METHODS
from dozen_solver.solution import Solution

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 130, 141
EXIT_STATUS = {"solved": DONE, "unsolvable": NO, "unknown": UNDECIDED}

Command = TypeVar("Command", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: all cores]")
seed_option = click.option("--seed", default=0, show_default=True, help="Names the boards.")


def search_options(command: Command) -> Command:
    """The options that are the fields of ``Settings``."""
    for option in (
        click.option(
            "--memory", type=int, metavar="MB", help=f"The beam's cap.  [default: {MEMORY}]"
        ),
        threads_option,
        click.option(
            "--heuristic",
            type=click.Choice(HEURISTICS),
            default="learned",
            show_default=True,
            help="What guides the beam.",
        ),
        click.option(
            "--method",
            type=click.Choice(METHODS),
            default="auto",
            show_default=True,
            help="auto proves shallow boards; beam never tries; ida always does.",
        ),
        click.option("--width", type=int, help="Beam width, for repeatable results."),
        click.option("--time", type=float, metavar="SECONDS", help="Time for each board."),
    ):
        command = option(command)
    return command


def batch_status(statuses: Iterable[int]) -> int:
    occurred = set(statuses)
    return next((status for status in (BAD_INPUT, UNDECIDED, NO) if status in occurred), DONE)


def echo_json(value: object) -> None:
    echo(json.dumps(value))


def echo(text: str = "") -> None:
    status_line.clear()
    click.echo(text)


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 79, subsequent_indent=indent, break_on_hyphens=False)


class _StatusLine:
    """Progress on stderr: one line that a terminal rewrites, or now and then a line of a log."""

    def __init__(self) -> None:
        self._shown = 0
        self._last = time.monotonic()

    def show(self, text: str) -> None:
        live, now = sys.stderr.isatty(), time.monotonic()
        if now - self._last < (0.1 if live else 3):
            return
        self._last = now
        if live:
            text = text[: shutil.get_terminal_size().columns - 1]
            click.echo(f"\r{text:{self._shown}}", err=True, nl=False)
            self._shown = len(text)
        else:
            click.echo(text, err=True)

    def say(self, text: str) -> None:
        self.clear()
        click.echo(text, err=True)

    def clear(self) -> None:
        if self._shown:
            click.echo(f"\r{'':{self._shown}}\r", err=True, nl=False)
            self._shown = 0


status_line = _StatusLine()


def show_search(best: Solution, prefix: str = "") -> None:
    found = "no solution yet" if best.length is None else f"best {best.length} moves"
    status_line.show(
        f"{prefix}{best.seconds:.1f} s: {found}, at least {best.lower_bound}, {best.nodes:,} nodes"
    )


def start_solver(learned: bool = True, abrupt: bool = True) -> None:
    """Compile or load the solver, saying so if it will take long.

    The compiler can swallow a KeyboardInterrupt, and there is nothing to keep yet. So Ctrl-C
    ends the process at once, unless the caller has a terminal to restore.
    """
    abrupt = abrupt and threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED)) if abrupt else None
    try:
        from dozen_solver.startup import prepare

        prepare(learned, status_line.say, status_line.show)
    finally:
        if abrupt:
            signal.signal(signal.SIGINT, before)
    status_line.clear()

"""Everything that the commands write: results to stdout, and messages to stderr.

rich is imported only for a table or a game, so most runs never pay for it. Its markup is turned
off, so users' text stays text.
"""

from __future__ import annotations

import csv
import io
import json
import os
import re
import stat
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TextIO

import click

if TYPE_CHECKING:
    from rich.console import Console

QUIET = "dozen_solver.quiet"
"""The key in click's ``Context.meta`` that ``--quiet`` sets."""

CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: object = "", *, end: str = "\n") -> None:
    """Write a result to stdout."""
    say_bytes(f"{text}{end}")


def say_bytes(output: bytes | str) -> None:
    """Write a file's contents as they are. Every result takes this way to stdout."""
    live_line.make_way(ends_line=output[-1:] in ("\n", b"\n"))
    try:
        click.echo(output, nl=False)
    except OSError as error:
        error.filename = "standard output"
        raise


def say_json(value: object) -> None:
    say(json.dumps(value))


def say_result(as_json: bool, fields: object, text: object) -> None:
    say(json.dumps(fields) if as_json else text)


def say_csv(cells: Iterable[object]) -> None:
    """Write a row. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    csv.writer(row := io.StringIO(), lineterminator="\n").writerow(
        f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[-+=@]", cell) else cell
        for cell in cells
    )
    say(row.getvalue(), end="")


def say_table(rows: Sequence[Sequence[object]]) -> None:
    """Write columns, the first set left and the rest right, the same on any terminal."""
    from rich.table import Column, Table

    table = Table.grid("", *(Column(justify="right") for _ in rows[0][1:]), padding=(0, 2))
    for row in rows:
        table.add_row(*(CONTROL_CHARACTER.sub("?", str(cell)) for cell in row))
    for line in rich_console(width=1_000_000).render_lines(table, pad=False):
        say("".join(segment.text for segment in line).rstrip())


@contextmanager
def json_list(
    fields: dict[str, Any], key: str, *, one_line: bool = False
) -> Iterator[Callable[[object], None]]:
    """Write an object whose list ``key`` grows as results come. Yields the function that adds one.

    Whatever happens, it ends as valid JSON, with any keys that were added to ``fields`` meanwhile.
    """
    written = set(fields)
    line_end, separator = ("", ", ") if one_line else ("\n", ",\n")
    before_item = line_end

    def add(item: object) -> None:
        nonlocal before_item
        text, before_item = before_item + json.dumps(item), separator
        say(text, end="")

    say(json.dumps(fields | {key: []}).removesuffix("]}"), end="")
    try:
        yield add
    finally:
        later = {name: value for name, value in fields.items() if name not in written}
        ending = ", " + json.dumps(later).removeprefix("{") if later else "}"
        say(f"{line_end}]{ending}")


def wrapped(text: str, indent: str = "") -> str:
    """Text in lines of up to 79 columns, whatever the terminal, so that output is repeatable."""
    return textwrap.fill(text, 79, subsequent_indent=indent, break_on_hyphens=False)


def note(text: str) -> None:
    """Write to stderr something that ``--quiet`` hides."""
    if not is_quiet():
        warn(text)


def warn(text: str) -> None:
    """Write to stderr something that the user must see, such as an error."""
    with suppress(OSError):  # with nowhere to say it, the results and the exit status still count
        live_line.erase()
        click.echo(CONTROL_CHARACTER.sub("?", text), err=True)


def is_quiet() -> bool:
    context = click.get_current_context(silent=True)
    return context is not None and QUIET in context.meta


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a stream is a terminal that can be drawn on."""
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def stdout_is_pipe() -> bool:
    """Whether another program reads the results."""
    try:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except (AttributeError, OSError, ValueError):  # closed, or a stream in memory
        return False


def rich_console(**settings: Any) -> Console:
    """rich's console, which heeds NO_COLOR and knows Windows."""
    from rich.console import Console

    return Console(force_terminal=True, markup=False, emoji=False, highlight=False, **settings)


class _LiveLine:
    """The last line of the terminal on stderr, which is rewritten between other output."""

    def __init__(self) -> None:
        self._length = 0
        self._mid_line = False

    def draw(self, text: str) -> None:
        if self._mid_line and self._shares_screen():
            return  # it would be drawn over the result
        with suppress(OSError):  # the work goes on if the terminal has gone
            # A line that wrapped, even by an echoed "^C", would be out of reach.
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            text = CONTROL_CHARACTER.sub("?", text)[: columns - 3]
            click.echo(f"\r{text:{self._length + 2}}\r", nl=False, err=True)
            self._length = len(text)

    def erase(self) -> None:
        if self._length:
            self.draw("")

    def make_way(self, *, ends_line: bool) -> None:
        """Get out of the way of a result, unless that goes to a file."""
        if self._length and self._shares_screen():
            self.erase()
        self._mid_line = not ends_line

    @staticmethod
    def _shares_screen() -> bool:
        return is_terminal(sys.stdout) or stdout_is_pipe()


live_line = _LiveLine()

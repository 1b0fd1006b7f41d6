"""Everything that the commands write: results to stdout, and messages to stderr.

rich is imported only to draw on a terminal, so ``--help`` and piped runs never pay for it. It is
given ``Text`` and never a string, so users' text is never read as markup.
"""

from __future__ import annotations

import json
import os
import re
import stat
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TextIO

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.live import Live
    from rich.text import Text

Line = Sequence[str | tuple[str, str]]
"""The pieces of a styled line. Each is text, or text with a rich style such as "bold green"."""

QUIET = "dozen_solver.quiet"
"""The key in click's ``Context.meta`` that ``--quiet`` sets."""

_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


# Results


def say(text: object = "", *, end: str = "\n") -> None:
    """Write a result to stdout."""
    _write(_encodable(f"{text}{end}", sys.stdout))


def say_bytes(data: bytes) -> None:
    """Write a file's contents, whose format and not the terminal decides their encoding."""
    _write(data)


def say_styled(line: Line) -> None:
    """Write a line, in colour on a terminal and plain elsewhere."""
    if is_terminal(sys.stdout):
        live_line.erase()
        terminal().print(styled(line), soft_wrap=True)
    else:
        say(unstyled(line))


def say_json(value: object) -> None:
    say(json.dumps(value))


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


def _write(output: str | bytes) -> None:
    """The one way to stdout, but for what rich draws on a terminal."""
    live_line.make_way(ends_line=output[-1:] in ("\n", b"\n"))
    try:
        click.echo(output, nl=False)
    except OSError as error:
        error.filename = "standard output"
        raise


# Messages


def note(text: str) -> None:
    """Write to stderr something that ``--quiet`` hides."""
    if not is_quiet():
        warn(text)


def warn(text: str) -> None:
    """Write to stderr something that the user must see, such as an error."""
    with suppress(OSError):  # with nowhere to say it, the results and the exit status still count
        live_line.erase()
        click.echo(_CONTROL_CHARACTER.sub("?", text), err=True)


def is_quiet() -> bool:
    context = click.get_current_context(silent=True)
    return context is not None and QUIET in context.meta


# Terminals


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a stream is a terminal that can be drawn on."""
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def stdout_is_pipe() -> bool:
    """Whether another program reads the results."""
    try:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except (AttributeError, OSError, ValueError):  # closed, or a stream in memory
        return False


def terminal(*, stderr: bool = False) -> Console:
    """rich's console for a stream that ``is_terminal``. It heeds NO_COLOR, and knows Windows."""
    from rich.console import Console

    return Console(stderr=stderr, force_terminal=True, markup=False, emoji=False, highlight=False)


def styled(line: Line) -> Text:
    from rich.text import Text

    text = Text()
    for piece in line:
        words, style = (piece, "") if isinstance(piece, str) else piece
        text.append(_encodable(_CONTROL_CHARACTER.sub("?", words), sys.stdout), style)
    return text


def unstyled(line: Line) -> str:
    return "".join(piece if isinstance(piece, str) else piece[0] for piece in line)


def _encodable(text: str, stream: TextIO | None) -> str:
    """The text, with "?" for each character that the stream's encoding lacks."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


class _LiveLine:
    """The last line of the terminal on stderr, where progress is drawn between other output."""

    def __init__(self) -> None:
        self._live: Live | None = None
        self._result_unfinished = False

    def draw(self, picture: RenderableType) -> None:
        from rich.constrain import Constrain
        from rich.live import Live

        if self._result_unfinished and self._shares_screen():
            return  # it would be drawn over the result
        if self._live is None:
            self._live = Live(
                console=terminal(stderr=True),
                auto_refresh=False,  # a drawing thread would take time from the search
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
            self._live.console.show_cursor()  # or a killed process would leave it hidden
        # Leave room for an echoed "^C", which would wrap and leave this line out of reach.
        self._live.update(Constrain(picture, self._live.console.width - 3), refresh=True)

    def erase(self) -> None:
        live, self._live = self._live, None
        if live is not None:
            live.stop()

    def make_way(self, *, ends_line: bool) -> None:
        """Get out of the way of a result, unless that goes to a file."""
        self._result_unfinished = not ends_line
        if self._live is not None and self._shares_screen():
            self.erase()

    @staticmethod
    def _shares_screen() -> bool:
        return is_terminal(sys.stdout) or stdout_is_pipe()


live_line = _LiveLine()

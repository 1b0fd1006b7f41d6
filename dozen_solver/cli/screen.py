"""A game's frames: redrawn in place on a terminal, or printed one after another."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from .console import CONTROL_CHARACTER, is_terminal, live_line, rich_console, say

if TYPE_CHECKING:
    from rich.text import Text

Line = Sequence[str | tuple[str, str]]
"""The pieces of a styled line. Each is text, or text with a rich style such as "bold green"."""
Frame = Sequence[Line]
Show = Callable[[Frame], None]


def is_live() -> bool:
    """Whether a person sits at a terminal. If not, the game leaves a transcript."""
    return sys.stdin.isatty() and is_terminal(sys.stdout)


def game_screen() -> AbstractContextManager[Show]:
    """Yields the function that shows a frame."""
    live_line.erase()  # getting the game ready may have shown progress
    return _full_screen() if is_live() else nullcontext(_transcript())


def styled(line: Line) -> Text:
    from rich.text import Text

    pieces = ((piece, "") if isinstance(piece, str) else piece for piece in line)
    return Text.assemble(*((CONTROL_CHARACTER.sub("?", words), style) for words, style in pieces))


def unstyled(line: Line) -> str:
    return "".join(piece if isinstance(piece, str) else piece[0] for piece in line)


def _transcript() -> Show:
    last: Frame = []

    def show(frame: Frame) -> None:
        nonlocal last
        if frame[:-1] != last[:-1]:  # a new prompt alone is not worth a frame
            for line in (*frame, ""):
                say(CONTROL_CHARACTER.sub("?", unstyled(line)).rstrip())
        last = frame

    return show


@contextmanager
def _full_screen() -> Iterator[Show]:
    """The cursor rests at the end of the frame. The last frame stays, below the old contents."""
    from rich.control import Control

    console = rich_console()
    last_frame: Frame = []
    last_size = console.size

    def draw(frame: Frame) -> None:
        nonlocal last_frame, last_size
        if (frame, console.size) == (last_frame, last_size):
            return
        last_frame, last_size = frame, console.size
        rows = [row for line in frame for row in styled(line).wrap(console, console.width)]
        rows = rows[-console.height :]  # in a small window, the prompt matters most
        with console:  # one write, so that nothing flickers
            console.control(Control.home())
            screen.update(styled(["\n"]).join(rows))
            console.control(Control.move_to(rows[-1].cell_len, len(rows) - 1))

    try:
        with console.screen(hide_cursor=False) as screen:
            yield draw
    finally:
        for line in last_frame:
            console.print(styled(line), soft_wrap=True)

"""A game's frames: redrawn in place on a terminal, or printed one after another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .console import Line, say, say_styled, styled, terminal

Frame = Sequence[Line]


def print_frame(frame: Frame) -> None:
    """Add a frame to a transcript."""
    for line in frame:
        say_styled(line)
    say()


@contextmanager
def full_screen(keep: Callable[[Frame], Frame] = list) -> Iterator[Callable[[Frame], None]]:
    """Take over the terminal, and yield the function that draws a frame.

    The cursor rests at the end of the frame. Afterwards the terminal shows what it did before,
    and below that what ``keep`` chooses from the last frame.
    """
    from rich.control import Control
    from rich.text import Text

    console = terminal()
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
            screen.update(Text("\n").join(rows))
            console.control(Control.move_to(rows[-1].cell_len, len(rows) - 1))

    try:
        with console.screen(hide_cursor=False) as screen:
            yield draw
    finally:
        for line in keep(last_frame):
            say_styled(line)

"""Single keys from a terminal or a pipe, for the two games.

    with keyboard() as keys:
        for key in keys:              # ends with the input, or at Ctrl-D
            ...
        key = keys.read(timeout=0.1)  # None if nothing came; EOFError at the end

A key is one character, or one of the names in ``NAMED_KEYS``. The terminal stays in cbreak mode
for the whole block, so keys typed while the caller is busy wait their turn and are not echoed.

No library does all of this. ``click.getchar`` changes mode on every call, and drops such keys.
blessed (1.53) keeps them, but reads nothing from a pipe and leaves the terminal in cbreak mode
after SIGTERM, so the two largest parts of this file would have to stay beside it.
"""

from __future__ import annotations

import codecs
import os
import re
import select
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

__all__ = ["NAMED_KEYS", "Keyboard", "keyboard"]

NAMED_KEYS = {
    **dict.fromkeys(["\r\n", "\r", "\n"], "enter"),
    **dict.fromkeys(["\x7f", "\b"], "backspace"),
    "\t": "tab",
    "\x1b": "escape",
    "\x1b[3~": "delete",
    **{
        f"\x1b{style}{letter}": name
        for style in "[O"
        for letter, name in zip("ABCD", ["up", "down", "right", "left"], strict=True)
    },
}

KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|\r\n|.", re.DOTALL)
UNFINISHED_ESCAPE = re.compile(r"\x1b([\[O][0-9;]*)?\Z")
ESCAPE_WAIT = 0.05  # seconds for the rest of a sequence to arrive before Esc counts as a key
CTRL_C, CTRL_D = "\x03", "\x04"

Source = Callable[[float | None], str | None]
"""Waits up to a timeout, and returns some text, "" if there is none yet, or None at the end."""


class Keyboard:
    """A queue of keys. Get one from ``keyboard()``."""

    def __init__(self, source: Source, *, interactive: bool) -> None:
        self.interactive = interactive
        """Whether the keys come from a terminal, rather than a pipe or a file."""
        self._source = source
        self._keys: deque[str] = deque()
        self._ended = False

    def read(self, timeout: float | None = None) -> str | None:
        """The next key, or None after ``timeout`` seconds. Raises EOFError when input has ended."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while not self._keys:
            if self._ended:
                raise EOFError
            self._fill(None if deadline is None else max(0.0, deadline - time.monotonic()))
            late = deadline is not None and time.monotonic() >= deadline
            if late and not self._keys and not self._ended:
                return None
        key = self._keys.popleft()
        if key == CTRL_C:
            raise KeyboardInterrupt
        if key == CTRL_D:
            self._keys.clear()
            self._ended = True
            raise EOFError
        return key

    def __iter__(self) -> Iterator[str]:
        with suppress(EOFError):
            while True:
                if key := self.read():
                    yield key

    def _fill(self, timeout: float | None) -> None:
        text = self._source(timeout)
        if text is None:
            self._ended = True
            return
        while UNFINISHED_ESCAPE.search(text) and (more := self._source(ESCAPE_WAIT)):
            text += more
        for key in KEY.findall(text.replace("\ufeff", "")):
            if key in NAMED_KEYS or len(key) == 1:  # function keys and the like are dropped whole
                self._keys.append(NAMED_KEYS.get(key, key))


@contextmanager
def keyboard(stream: TextIO | None = None) -> Iterator[Keyboard]:
    """Read keys from ``stream``, by default standard input, and leave the terminal as it was.

    It is restored after an exception, Ctrl-C, SIGTERM or SIGHUP, and while suspended by Ctrl-Z.
    """
    stream = stream or sys.stdin
    if stream is None or stream.closed:
        yield Keyboard(lambda _timeout: None, interactive=False)
    elif stream.isatty():
        with _terminal(stream) as source:
            yield Keyboard(source, interactive=True)
    else:
        yield Keyboard(_piped(stream), interactive=False)


def _piped(stream: TextIO) -> Source:
    with suppress(OSError, ValueError):  # a stream in memory has no descriptor
        if sys.platform != "win32":  # where select() takes only sockets
            return _descriptor(stream.fileno())
    return lambda _timeout: stream.readline(4096) or None


def _descriptor(fd: int) -> Source:
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def source(timeout: float | None) -> str | None:
        if not select.select([fd], [], [], timeout)[0]:
            return ""
        try:
            data = os.read(fd, 4096)
        except OSError:  # the terminal has gone
            return None
        return decoder.decode(data) if data else None

    return source


if sys.platform == "win32":
    import msvcrt

    SCAN_CODES = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D", "S": "\x1b[3~"}

    @contextmanager
    def _terminal(stream: TextIO) -> Iterator[Source]:
        """The console queues keys itself, and has no mode to set."""

        def source(timeout: float | None) -> str | None:
            deadline = float("inf") if timeout is None else time.monotonic() + timeout
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return ""
                time.sleep(0.01)
            key = msvcrt.getwch()
            if key in "\x00\xe0":
                return SCAN_CODES.get(msvcrt.getwch(), "")
            return None if key == "\x1a" else key  # Ctrl-Z ends input here

        yield source

else:
    import termios
    import tty

    @contextmanager
    def _terminal(stream: TextIO) -> Iterator[Source]:
        fd = stream.fileno()
        saved = termios.tcgetattr(fd)

        def take() -> None:
            tty.setcbreak(fd, termios.TCSANOW)  # the default, TCSAFLUSH, discards typed keys

        def restore() -> None:
            with suppress(termios.error):
                termios.tcsetattr(fd, termios.TCSANOW, saved)

        def leave(number: int, _frame: object) -> None:
            raise SystemExit(128 + number)

        def suspend(_number: int, _frame: object) -> None:
            restore()
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)  # returns when the shell resumes us
            signal.signal(signal.SIGTSTP, suspend)
            take()

        handlers = {
            signal.SIGTERM: leave,
            signal.SIGHUP: leave,
            signal.SIGQUIT: leave,
            signal.SIGTSTP: suspend,
        }
        with ExitStack() as undo:
            undo.callback(restore)
            if threading.current_thread() is threading.main_thread():
                for number, handler in handlers.items():
                    if signal.getsignal(number) == signal.SIG_DFL:
                        signal.signal(number, handler)
                        undo.callback(signal.signal, number, signal.SIG_DFL)
            take()
            yield _descriptor(fd)

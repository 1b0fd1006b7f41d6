"""Single keys from a terminal or a pipe, for the two games.

    with keyboard() as keys:
        for key in keys:  # ends with the input, or at Ctrl-D
            ...

A key is one character or one of the names in ``NAMED_KEYS``. While none comes, "" does at every
tick, so that a game can redraw. The terminal stays in cbreak mode for the whole block, so keys
typed while the caller is busy wait their turn and are not echoed.

No library does all of this. ``click.getchar`` changes mode on every call, and drops such keys.
blessed (1.53) keeps them, but reads nothing from a pipe and leaves the terminal in cbreak mode
after SIGTERM, so the two largest parts of this file would have to stay beside it.
"""

import codecs
import os
import re
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import TextIO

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
TICK = 0.05  # seconds; also the wait for the rest of a sequence before Esc counts as a key
CTRL_C, CTRL_D = "\x03", "\x04"

Source = Callable[[], str | None]
"""Waits up to a tick, and returns some text, "" if there is none yet, or None at the end."""


@contextmanager
def keyboard() -> Iterator[Iterator[str]]:
    """Read keys from standard input, and leave the terminal as it was.

    It is restored after an exception, Ctrl-C, SIGTERM or SIGHUP, and while suspended by Ctrl-Z.
    """
    with _terminal(sys.stdin) if sys.stdin.isatty() else nullcontext(_piped(sys.stdin)) as source:
        yield _keys(source)


def _keys(source: Source) -> Iterator[str]:
    while (text := source()) is not None:
        while UNFINISHED_ESCAPE.search(text) and (more := source()):
            text += more
        for key in KEY.findall(text.replace("\ufeff", "")) or [""]:
            if key == CTRL_C:
                raise KeyboardInterrupt
            if key == CTRL_D:
                return
            if key in NAMED_KEYS or len(key) <= 1:  # function keys and the like are dropped whole
                yield NAMED_KEYS.get(key, key)


def _piped(stream: TextIO) -> Source:
    with suppress(OSError, ValueError):  # a stream in memory has no descriptor
        if sys.platform != "win32":  # where select() takes only sockets
            return _descriptor(stream.fileno())
    return lambda: stream.readline(4096) or None


def _descriptor(fd: int) -> Source:
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def source() -> str | None:
        if not select.select([fd], [], [], TICK)[0]:
            return ""
        try:
            data = os.read(fd, 4096)
        except OSError:  # the terminal has gone
            return None
        return decoder.decode(data) if data else None

    return source


if sys.platform == "win32":
    import msvcrt
    import time

    SCAN_CODES = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D", "S": "\x1b[3~"}

    @contextmanager
    def _terminal(stream: TextIO) -> Iterator[Source]:
        """The console queues keys itself, and has no mode to set."""

        def source() -> str | None:
            if not msvcrt.kbhit():
                time.sleep(TICK)
                return ""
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

        handlers = dict.fromkeys([signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT], leave)
        with ExitStack() as undo:
            undo.callback(restore)
            for number, handler in [*handlers.items(), (signal.SIGTSTP, suspend)]:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, handler)
                    undo.callback(signal.signal, number, signal.SIG_DFL)
            take()
            yield _descriptor(fd)

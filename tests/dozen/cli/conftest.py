import os
import select
import subprocess

import pytest
from rich.text import Text
from support import COMMAND, eventually


class Terminal:
    """A process in a pseudo-terminal of 80 by 24."""

    def __init__(self, *args, command=COMMAND, env=None, **streams):
        self._termios = pytest.importorskip("termios")
        self._master, self._slave = os.openpty()
        self._termios.tcsetwinsize(self._slave, (24, 80))
        self.first_mode, self._bytes = self.mode(), b""
        usual = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
        self.process = subprocess.Popen(
            [*command, *map(str, args)],
            env=os.environ | usual | (env or {}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave) | streams,
        )

    def mode(self):
        return self._termios.tcgetattr(self._slave)

    def output(self):
        """All that has been written, with its escape codes."""
        while select.select([self._master], [], [], 0)[0]:
            self._bytes += os.read(self._master, 65536)
        return self._bytes.decode(errors="replace")

    def frames(self):
        """The lines of each frame that a game drew."""
        drawn = self.output().split("\x1b[?1049l")[0].replace("\r", "").split("\x1b[H")[1:]
        return [Text.from_ansi(frame).plain.rstrip().splitlines() for frame in drawn]

    def type(self, keys):
        os.write(self._master, keys)

    def expect(self, words):
        eventually(lambda: words in self.output())

    def finish(self):
        """The exit status, once it is checked that the terminal is left as it was found."""
        eventually(lambda: self.output() is not None and self.process.poll() is not None)
        output = self.output()
        assert self.mode() == self.first_mode
        assert output.count("\x1b[?1049h") == output.count("\x1b[?1049l")  # the other screen
        assert output.rfind("\x1b[?25l") <= output.rfind("\x1b[?25h")  # the cursor
        return self.process.returncode

    def close(self):
        with self.process:
            self.process.kill()
        os.close(self._master)
        os.close(self._slave)


@pytest.fixture
def in_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    started = []

    def start(*args, **options):
        started.append(Terminal(*args, **options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.close()

"""Contestants. Each runs in a process of its own, so a crash or a hang costs only one board."""

import json
import os
import pickle
import pkgutil
import queue
import re
import shlex
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from subprocess import PIPE, Popen
from time import perf_counter
from typing import Any

import cloudpickle  # unlike pickle, it can send a lambda or a notebook's function

from dozen_solver.board import EXAMPLE, GOAL, Board
from dozen_solver.errors import InputError
from dozen_solver.settings import HEURISTICS, METHODS
from dozen_solver.solver import solve
from solver_common.words import brief

Entrant = str | Callable[[Any], Any]
Limits = dict[str, Any]
"""The ``time`` or the ``width`` for a board, and the ``threads``."""

_LONGEST_LINE = 1_000_000
_LOADING = 600.0  # seconds; the first run of all has to compile the solver


class Process:
    """A program that is sent a line and prints a line, and is timed between the two."""

    def __init__(self, command: list[str]) -> None:
        self._messages = tempfile.TemporaryFile()  # noqa: SIM115  # until ``close``
        self._popen: Any = Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=self._messages, start_new_session=True
        )

    def ask(self, request: bytes, patience: float, last: bool = False) -> tuple[str, float]:
        """The next line, and the seconds that it took. Raises TimeoutError or ChildProcessError."""
        popen, started = self._popen, perf_counter()
        answers: queue.SimpleQueue[tuple[bytes, float]] = queue.SimpleQueue()

        def converse() -> None:
            with suppress(OSError, ValueError):  # the program may have gone
                popen.stdin.write(request)
                popen.stdin.close() if last else popen.stdin.flush()
            if not (line := popen.stdout.readline(_LONGEST_LINE)):
                popen.wait()
            answers.put((line, perf_counter() - started))

        threading.Thread(target=converse, daemon=True).start()
        try:
            line, seconds = answers.get(timeout=patience)
        except queue.Empty:
            raise TimeoutError(f"no answer within {patience:.3g} s") from None
        if not line:
            self._messages.seek(max(self._messages.seek(0, os.SEEK_END) - 300, 0))
            said = self._messages.read().decode(errors="replace").strip().splitlines()[-1:]
            raise ChildProcessError(": ".join([f"it ended with status {popen.returncode}", *said]))
        return line.decode(errors="replace"), seconds

    def close(self) -> None:
        """End the program, and any that it started."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.wait()
        self._messages.close()
        with suppress(OSError):
            self._popen.stdin.close()


class InPython:
    """A built-in method, or a function that guides the beam. ``serve`` is its other end."""

    start_up = 0.0
    _process: Process | None = None

    def __init__(self, entrant: Entrant, timeout: float) -> None:
        self._entrant, self._timeout, self._warms_up = entrant, timeout, True

    def prepare(self, limits: Limits) -> Process:
        self._process = Process([sys.executable, "-uP", "-c", f"import {__name__} as m; m.serve()"])
        self._process.ask(pickle.dumps(sys.path) + cloudpickle.dumps(self._entrant), _LOADING)
        try:
            if self._warms_up:  # the first calls may compile, or load weights
                self.answer(EXAMPLE, {"time": 0.02, "threads": 1}, self._timeout)
        except OSError:
            self.close()
            self._warms_up = False
        return self._process or self.prepare(limits)

    def answer(self, board: Board, limits: Limits, patience: float) -> tuple[str, float]:
        request = json.dumps({"board": board.cells, **limits})
        return (self._process or self.prepare(limits)).ask(f"{request}\n".encode(), patience)

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


class Command:
    """Any program. It is started for each board, and its ``start_up`` is taken off its time."""

    def __init__(self, entrant: Entrant, timeout: float) -> None:
        self._timeout, self.start_up = timeout, 0.0
        text = str(entrant).replace("\\", "\\\\") if os.name == "nt" else str(entrant)
        try:
            self._words = shlex.split(text)
        except ValueError as error:
            raise InputError(f"cannot read the command {brief(entrant)}: {error}") from None
        if not (self._words and shutil.which(self._words[0])):
            names = ", ".join(HEURISTICS + METHODS)
            raise InputError(f"{brief(entrant)} is no program, module:function or one of {names}")

    def prepare(self, limits: Limits) -> None:
        """Time a board of one move, at a budget too small to hide any search in."""
        if (other := "{width}" if "time" in limits else "{time}") in " ".join(self._words):
            raise InputError(f"{self._words[0]} takes a {other}, but the budgets give none")
        self.start_up, least = 0.0, limits | {"time": 0.001, "width": 1}
        with suppress(OSError):  # it may yet solve other boards
            runs = [self.answer(GOAL.after("A+1"), least, self._timeout) for _ in range(3)]
            self.start_up = min(seconds for _, seconds in runs)

    def answer(self, board: Board, limits: Limits, patience: float) -> tuple[str, float]:
        words, request = self._words, f"{' '.join(map(str, board.cells))}\n".encode()
        for name, value in limits.items():
            words = [word.replace(f"{{{name}}}", str(value)) for word in words]
        with closing(Process(words)) as process:
            line, seconds = process.ask(request, patience + self.start_up, last=True)
        return line, max(seconds - self.start_up, 0)

    def close(self) -> None:
        """Nothing runs between boards."""


def contestant(entrant: Entrant, timeout: float) -> InPython | Command:
    in_python = callable(entrant) or entrant in METHODS + HEURISTICS
    kind = InPython if in_python or re.fullmatch(r"[\w.]+:[\w.]+", str(entrant)) else Command
    return kind(entrant, timeout)


def serve() -> None:
    """Read a pickled entrant, and then lines of JSON, each with arguments for ``solve``."""
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # what the function prints is no answer
    sys.path[:] = [*pickle.load(sys.stdin.buffer), ""]
    entrant = pickle.load(sys.stdin.buffer)
    if isinstance(entrant, str) and ":" in entrant:
        entrant = pkgutil.resolve_name(entrant.replace(".py:", ":"))
    guided = {"heuristic": entrant, "method": "beam"}  # IDA* must not solve on its behalf
    options: Any = {"method": entrant} if entrant in METHODS else guided
    solve(GOAL, **options)  # loads the solver
    print("ready", file=answers, flush=True)
    for line in sys.stdin.buffer:
        try:
            answer = solve(**json.loads(line), **options).to_dict()
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), file=answers, flush=True)

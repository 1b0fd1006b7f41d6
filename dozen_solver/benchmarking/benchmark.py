"""A benchmark: the contestants take turns on each board, and each answer becomes a row."""

import csv
import io
import json
import pickle
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from typing import Any, Self

import numpy as np

from dozen_solver.analysis.speed import hardware
from dozen_solver.batch import checked_boards
from dozen_solver.board import Board, BoardLike, as_moves
from dozen_solver.censuses.report import saved
from dozen_solver.errors import InputError
from dozen_solver.settings import Settings
from solver_common.files import write_atomically
from solver_common.views.saving import FileName, format_of
from solver_common.words import whole_number

from . import summary
from .boards import SETS, named_set
from .contestants import Entrant, Limits, contestant
from .summary import Row

TIMES, TIMEOUT = (0.003, 0.03, 0.3), 60
_LATE_SHARE, _LATE_SECONDS = 1.1, 0.05  # an answer counts up to this share of its time, plus this
_LINGER = 1.0  # seconds that a late contestant is given to answer, which spares it a restart


class Benchmark:
    """Contestants on the same boards and budgets. Each is compared with the first.

    Args:
        contestants: a list, or a dict from names. Each is a built-in method or heuristic, a
            function for ``solve``'s ``heuristic``, its ``module:function``, or a command.
        boards: the name of a set, or any boards. ``count`` takes only the first so many.
        times, widths: the budgets for each board, of one kind or the other.
        timeout: seconds after which a start-up, or a board at a width, counts as a hang.
    """

    def __init__(
        self,
        contestants: list[Entrant] | dict[str, Entrant],
        boards: str | Iterable[BoardLike] = "deals",
        *,
        count: int | None = None,
        times: Sequence[float] = (),
        widths: Sequence[int] = (),
        threads: int = 1,
        timeout: int = TIMEOUT,
    ) -> None:
        self._budgets: list[Limits] = [
            {kind: amount, "threads": threads}
            for kind, amounts in (("time", times), ("width", widths))
            for amount in np.unique(amounts).tolist()
        ] or [{"time": time, "threads": threads} for time in TIMES]
        for limits in self._budgets:
            Settings(**self._budgets[0] | limits)  # checks it, and that all are of one kind
        self._timeout = whole_number("timeout", timeout, 1, 10**6, InputError)
        self._contestants = {n: contestant(e, timeout) for n, e in _named(contestants).items()}
        boards = [s.board for s in named_set(boards)] if isinstance(boards, str) else boards
        given = list(checked_boards(boards))
        whole_number("count", len(given) if count is None else count, 1, len(given), InputError)
        self._boards = given[:count]
        self.rows: list[Row] = []
        """One for each budget, board and contestant. Ctrl-C keeps them, and ``run`` goes on."""

    def run(self, progress: Callable[[int, int], None] = lambda done, total: None) -> Self:
        """Play what is left. ``progress`` gets the rounds that are done, and their total."""
        known = {best.board: best.length for name in SETS for best in named_set(name)}
        names, rounds = [*self._contestants], [*product(self._budgets, enumerate(self._boards))]
        with ExitStack() as stack:
            for name, each in self._contestants.items():
                try:
                    stack.enter_context(closing(each)).prepare(self._budgets[0])
                except (OSError, TypeError, pickle.PicklingError) as error:
                    raise InputError(f"cannot load {name}: {error}") from None
            for done in range(len(self.rows) // len(names), len(rounds)):
                progress(done, len(rounds))
                limits, (number, board) = rounds[done]
                first = number % len(names)
                turns = {n: self._turn(n, board, limits) for n in names[first:] + names[:first]}
                same = {"time": limits.get("time"), "width": limits.get("width"), "number": number}
                same |= {"board": str(board), "best_known": known.get(board)}
                self.rows += [{"contestant": name, **same, **turns[name]} for name in names]
        return self

    def _turn(self, name: str, board: Board, limits: Limits) -> Row:
        player = self._contestants[name]
        late = _LATE_SECONDS + player.start_up / 2  # a slow start-up must not lose a board
        limit = _LATE_SHARE * limits["time"] + late if "time" in limits else self._timeout
        row: Row = dict.fromkeys(["status", "length", "seconds", "nodes", "moves", "note"])
        try:
            line, row["seconds"] = player.answer(board, limits, limit + _LINGER)
            if row["seconds"] > limit:
                return row | {"status": "overran", "note": f"it took over {limit:.3g} s"}
            return row | _judged(board, line)
        except OSError as error:
            player.close()
            status = "overran" if isinstance(error, TimeoutError) else "crashed"
            return row | {"status": status, "note": str(error)}
        except (ValueError, RecursionError) as error:
            return row | {"status": "wrong", "note": str(error)}

    def to_dict(self) -> dict[str, Any]:
        """The fields of ``dozen-solve benchmark --json``."""
        return {
            "hardware": hardware(),
            "threads": self._budgets[0]["threads"],
            "start_up": {name: each.start_up for name, each in self._contestants.items()},
            "curve": summary.curve(self.rows),
            "differences": summary.differences(self.rows),
            "rows": self.rows,
        }

    def __str__(self) -> str:
        return summary.text(self.to_dict())

    def save(self, path: FileName) -> None:
        """Write the rows as ``.csv``, or everything as ``.json``."""
        if format_of(path, ["csv", "json"], InputError) == "json":
            json.dump(self.to_dict(), text := io.StringIO())
        else:
            lines: Any = [*self.rows[:1], *(row.values() for row in self.rows)]  # keys, then values
            csv.writer(text := io.StringIO(), lineterminator="\n").writerows(lines)
        write_atomically(Path(path), text.getvalue().encode())

    def plot(self, path: FileName | None = None) -> Any:
        """Moves against time as a matplotlib figure, saved if ``path`` is given. Needs ``plot``."""
        return saved(summary.figure(self.rows), path, dpi=300)


def _judged(board: Board, line: str) -> Row:
    """Replay an answer. Raises ValueError if it is wrong."""
    answer: Row = json.loads(line) if line.startswith("{") else {"moves": line.strip() or None}
    if "error" in answer:
        return {"status": "crashed", "note": f"it raised {answer['error']}"}
    nodes = {"nodes": answer["nodes"]} if isinstance(answer.get("nodes"), int) else {}
    if answer.get("moves") is None:
        return {"status": "unsolved", **nodes}
    if not board.after(moves := as_moves(answer["moves"])).is_solved:
        raise ValueError("the moves do not reach the goal")
    return {"status": "solved", "length": len(moves), "moves": " ".join(map(str, moves)), **nodes}


def _named(contestants: list[Entrant] | dict[str, Entrant]) -> dict[str, Entrant]:
    if not (isinstance(contestants, list | tuple | dict) and contestants):
        raise InputError("give a list of contestants, or a dict from their names")
    named = {}
    for each in contestants:
        name = str(getattr(each, "__name__", each))
        entrant = contestants[name] if isinstance(contestants, dict) else each
        if isinstance(entrant, str) and re.match(r"[\w.-]+=", entrant):
            name, entrant = entrant.split("=", 1)
        if name in named or re.match(r"\s*[-+=@]", name):  # a spreadsheet would run it
            raise InputError(f"names must differ, and start with none of + - = @, unlike {name!r}")
        named[name] = entrant
    return named

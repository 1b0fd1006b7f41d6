"""The beam guided by the network, at a fixed width or paced to end at a deadline."""

import contextlib
import math
import time
from collections.abc import Iterator

import numpy as np

from dozen_solver.board import Board, Move
from dozen_solver.network import weights
from dozen_solver.network.layout import ONE
from dozen_solver.packed.boards import Words
from dozen_solver.runtime.budget import Budget

from .state import BYTES_A_BOARD, LONGEST, Beam, new_beam, new_scratch, solution_of
from .workers import take_part

_WHOLE_WIDTH = 160
_SHARES = np.concatenate([np.arange(8, 48, 5), np.arange(48, 160, 14), np.full(48, _WHOLE_WIDTH)])
"""The share of the full width that a layer gets, by the distance that seems to be left: 5% at 0,
30% at 8, and all of it from 16 on. Near the goal the estimate is almost exact, so a narrow layer
will do. They are whole numbers, since processors round floats in different ways."""
_NARROWEST = 4
_NO_WIDTHS = np.zeros(0, np.int64)  # what a thread passes that does not lead

_LAYERS_AHEAD = 0.85 * np.cumsum(_SHARES) / _WHOLE_WIDTH
"""By distance, the work still to come, in full layers. A wide beam beats the estimate."""
_USUAL_DISTANCE = 40
_SLICE = 4_096  # boards that the leading thread expands between looks at the clock
_NAP = 5e-5  # seconds that a thread sleeps when it has waited for another in vain
_WORTH_A_THREAD = 48  # boards in a layer


class LearnedBeam:
    """Runs the beams of one ``solve``, and remembers how fast they go."""

    BYTES_A_BOARD = BYTES_A_BOARD
    SCOUT = 2
    """The width of the first, quick beam."""
    SCOUTS_GRACE = 0.1
    """Seconds that it may overrun. It takes a millisecond, and a busy machine must not cost a
    verdict."""

    def __init__(self, budget: Budget, most_width: int) -> None:
        self.most_width = most_width
        self._budget = budget
        self._weights = weights.load()
        self._scratch = new_scratch()
        self._seconds_a_board = 5e-6  # a guess, until it is measured
        self._measured_at = 0.0
        self._measured_boards = 0

    def at_width(
        self, board: Board, width: int, below: float, until: float = math.inf
    ) -> list[Move] | None:
        """A solution of fewer than ``below`` moves, if this width finds one in time."""
        widths = _widths(width)
        with self._running(board, width) as beam:
            while _goes_on(beam, below) and not self._budget.past(until):
                self._advance(beam, widths, LONGEST, below)
        return solution_of(beam)

    def by_deadline(self, board: Board, below: float, until: float) -> list[Move] | None:
        """One beam, whose width is set again and again so that it ends just before ``until``."""
        budget = self._budget
        seconds = until - budget.seconds
        ahead = _LAYERS_AHEAD[int(min(below, _USUAL_DISTANCE))]
        likely_width = seconds * budget.threads / self._seconds_a_board / ahead
        room = int(min(max(2 * likely_width, _NARROWEST), self.most_width))
        grace = until + 0.02 + 0.02 * seconds  # a late beam hurries, and does not stop
        with self._running(board, room) as beam:
            while _goes_on(beam, below) and not budget.past(grace):
                if beam.status["depth"]:
                    ahead = _LAYERS_AHEAD[min(beam.status["best"] // ONE, len(_SHARES) - 1)]
                width = min(self._affordable_width(beam, ahead, until), room)
                layers = 1 + 128 // (width + 24)  # narrow layers are quick, so take several
                self._advance(beam, _widths(width), layers, below)
        return solution_of(beam)

    def _affordable_width(self, beam: Beam, layers_ahead: float, until: float) -> int:
        """The width that spends the time left, with a little to spare."""
        waiting = beam.counters["made"] - beam.counters["expanded"]
        boards = (until - self._budget.seconds) / self._seconds_a_board - waiting
        return max(int(0.97 * boards / (layers_ahead + 0.3)), 1)

    @contextlib.contextmanager
    def _running(self, board: Board, room: int) -> Iterator[Beam]:
        """A new beam, with the threads that are worth having on it."""
        budget, beam = self._budget, new_beam(board, room)

        def assist() -> None:
            scratch = new_scratch()
            while not take_part(beam, self._weights, scratch, _NO_WIDTHS, 0, 0):
                time.sleep(_NAP)

        self._measured_at, self._measured_boards = budget.seconds, 0
        threads = min(budget.threads, room // _WORTH_A_THREAD)
        try:
            others = [budget.beside(assist) for _ in range(threads - 1)]
            yield beam
        finally:
            beam.counters["closed"] = 1
        for other in others:
            other.result()

    def _advance(self, beam: Beam, widths: Words, layers: int, below: float) -> None:
        """Search a slice of at most so many layers."""
        status = beam.status
        nodes = int(status["first"])
        last_depth = int(min(status["depth"] + layers, below - 1, LONGEST))
        if not take_part(beam, self._weights, self._scratch, widths, last_depth, _SLICE):
            time.sleep(_NAP)
        self._budget.nodes += int(status["first"]) - nodes
        self._measure(beam, int(widths[-1]))

    def _measure(self, beam: Beam, width: int) -> None:
        """Update the time that a board takes: a running mean over about the last layer."""
        now, expanded = self._budget.seconds, int(beam.counters["expanded"])
        seconds, boards = now - self._measured_at, expanded - self._measured_boards
        surprise = seconds - boards * self._seconds_a_board
        self._seconds_a_board += surprise / (boards + width + 50)
        self._measured_at, self._measured_boards = now, expanded


def _widths(width: int) -> Words:
    """The width of a layer, for each distance that may seem to be left."""
    return np.maximum(_SHARES.astype(np.int64) * width // _WHOLE_WIDTH, min(width, _NARROWEST))


def _goes_on(beam: Beam, below: float) -> bool:
    status = beam.status
    if status["solved"] or not status["count"]:
        return False
    return bool(status["depth"] < min(below - 1, LONGEST))

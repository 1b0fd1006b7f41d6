"""The beam guided by the learned estimate, at a fixed width or paced to end at a deadline."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Iterator

import numpy as np

from dozen_solver.board import HIGHEST, MOVES, Board, Move
from dozen_solver.network import weights
from dozen_solver.network.layout import ONE, WORK_SIZE
from dozen_solver.packed.boards import SIZE, Shorts, Words
from dozen_solver.runtime.budget import Budget
from dozen_solver.settings import all_cores
from dozen_solver.simd.vectors import aligned

from . import workers as crew
from .layer import (
    APPRAISED,
    BUCKETS,
    COUNT,
    DEPTH,
    MADE,
    NEAREST,
    NODES,
    OFFERS,
    OVER,
    SOLVED,
    Beam,
    first_state,
)

LONGEST = 150
_SEEN, _TRAIL, _CROWDS = 32, 64, 4  # entries for each board of a full layer

SHARES = np.interp(np.arange(64), [0, 8, 16], [0.05, 0.3, 1.0])
"""The share of the full width that a layer gets, by the distance that seems to be left."""
_AHEAD = 0.88 * np.cumsum(SHARES)  # full layers still to come; a wide beam beats the estimate
_NARROWEST = 4
_SLICE = 4_096  # boards that the leading thread appraises between looks at the clock
_NAP = 5e-5  # seconds that a thread sleeps when it has waited for another in vain
_WORTH_A_THREAD = 48


class LearnedBeam:
    """Runs beams for one ``solve``, and remembers how fast they go."""

    BYTES_A_BOARD = 2 * (SIZE + 4) + 8 * OFFERS + 4 * (OFFERS + 1 + _SEEN + _TRAIL + _CROWDS)
    SCOUT = 2
    SCOUTS_GRACE = 0.1  # it takes a millisecond, and a busy machine must not cost a verdict

    def __init__(self, budget: Budget, most_width: int) -> None:
        self._budget, self.most_width = budget, most_width
        self._weights = weights.load()
        self._scratch = _scratch()
        self._cost = 5e-6  # seconds a board, until it is measured
        self._clock = 0.0, 0  # when the cost was last measured, and the boards appraised by then

    def at_width(
        self, board: Board, width: int, below: float, until: float = math.inf
    ) -> list[Move] | None:
        """A solution of fewer than ``below`` moves, if this width finds one in time."""
        widths = _widths(width)
        with self._running(board, width) as beam:
            while _goes_on(beam, below) and not self._budget.past(until):
                self._advance(beam, widths, LONGEST, below)
        return _solution(beam)

    def by_deadline(self, board: Board, below: float, until: float) -> list[Move] | None:
        """One beam, whose width is set again and again so that it ends just before ``until``."""
        budget = self._budget
        ahead = _AHEAD[int(min(below, 40))]
        guess = (until - budget.seconds) * budget.threads / self._cost / ahead
        room = int(min(max(2 * guess, _NARROWEST), self.most_width))
        grace = until + 0.02 + 0.02 * (until - budget.seconds)  # a late beam hurries, not stops
        with self._running(board, room) as beam:
            state = beam.state
            while _goes_on(beam, below) and not budget.past(grace):
                if state[DEPTH]:
                    ahead = _AHEAD[min(state[NEAREST] // ONE, len(_AHEAD) - 1)]
                boards = (until - budget.seconds) / self._cost - (state[MADE] - state[APPRAISED])
                width = int(min(max(0.97 * boards / (ahead + 0.3), 1), room))
                self._advance(beam, _widths(width), 1 + 128 // (width + 24), below)
        return _solution(beam)

    @contextlib.contextmanager
    def _running(self, board: Board, room: int) -> Iterator[Beam]:
        """A new beam, with the threads that are worth having on it."""
        budget, beam = self._budget, _new_beam(board, room)

        def assist() -> None:
            scratch = _scratch()
            while not crew.assist(beam, self._weights, *scratch):
                time.sleep(_NAP)

        self._clock = budget.seconds, 0
        threads = min(budget.threads, room // _WORTH_A_THREAD)
        threads = min(threads, all_cores()) if threads > 1 else 1  # more would only wait
        try:
            others = [budget.beside(assist) for _ in range(threads - 1)]
            yield beam
        finally:
            beam.state[OVER] = 1
        for other in others:
            other.result()

    def _advance(self, beam: Beam, widths: Words, layers: int, below: float) -> None:
        budget, state = self._budget, beam.state
        nodes, last = int(state[NODES]), int(min(state[DEPTH] + layers, below - 1, LONGEST))
        if not crew.lead(beam, self._weights, *self._scratch, widths, last, _SLICE):
            time.sleep(_NAP)
        budget.nodes += int(state[NODES]) - nodes
        (started, before), self._clock = self._clock, (budget.seconds, int(state[APPRAISED]))
        done, seconds = self._clock[1] - before, self._clock[0] - started
        self._cost += (seconds - done * self._cost) / (done + 50 + widths[-1])


def _scratch() -> tuple[Shorts, Words]:
    return aligned(WORK_SIZE, np.int16), aligned(16, np.int64)


def _widths(width: int) -> Words:
    return np.maximum(SHARES * width, min(width, _NARROWEST)).astype(np.int64)


def _new_beam(board: Board, width: int) -> Beam:
    room = max(width, 16)
    beam = Beam(
        boards=aligned((2 * room, SIZE), np.uint8),
        debts=np.zeros(2 * room, np.int32),
        offers=np.empty(OFFERS * room, np.int32),
        offered=np.empty(room, np.int32),
        queue=np.empty(OFFERS * room, np.int64),
        buckets=np.empty(BUCKETS, np.int32),
        seen=np.zeros(max(_SEEN * room, 4096), np.int32),
        trail=np.empty(max(_TRAIL * room, LONGEST * min(room, 4096)), np.int32),
        starts=np.zeros(LONGEST + 1, np.int64),
        state=first_state(room),
        crowds=np.zeros(_CROWDS * room, np.int32),
        met=np.zeros((25, HIGHEST + 1), np.uint8),
    )
    beam.boards[0, :25] = board.cells
    return beam


def _goes_on(beam: Beam, below: float) -> bool:
    depth, count, solved = beam.state[DEPTH], beam.state[COUNT], beam.state[SOLVED]
    return bool(count and not solved and depth < min(below - 1, LONGEST))


def _solution(beam: Beam) -> list[Move] | None:
    if not beam.state[SOLVED]:
        return None
    moves, index = [], int(beam.state[COUNT]) - 1
    for start in beam.starts[: beam.state[DEPTH]].tolist()[::-1]:
        index, move = divmod(beam.trail.item(start + index), 512)
        moves.append(MOVES[move])
    return moves[::-1]

"""The beam guided by the learned estimate, at a fixed width or paced to end at a deadline."""

from __future__ import annotations

import contextlib
import math
from collections import deque

import numpy as np

from ..board import MOVES, Board, Move
from ..heuristics import weights
from ..kernels import beam as kernels
from ..kernels.beam import COUNT, DEPTH, NEAREST, NODES, SOLVED, Beam
from ..kernels.network import ONE, WORK_SIZE
from ..kernels.packed import SIZE, Shorts, Words
from ..kernels.vectors import aligned
from .effort import Effort

LONGEST = 150
_SEEN, _TRAIL, _CROWDS = 32, 64, 4  # entries for each board of a full layer

SHARES = np.interp(np.arange(64), [0, 6, 12], [0.05, 0.3, 1.0])
"""The share of the full width that a layer gets, by the distance that seems to be left."""
_AHEAD = 0.88 * np.cumsum(SHARES)  # full layers still to come; a wide beam beats the estimate
_NARROWEST = 4
_SLICE = 4_096  # boards that a lone thread appraises between looks at the clock
_PAUSE = 0.1  # seconds that several threads work before they report back
_WORTH_A_THREAD = 48


class LearnedBeam:
    """Runs beams for one ``solve``, and remembers how fast they go."""

    BYTES_A_BOARD = 2 * (SIZE + 4) + 4 * (2 * kernels.OFFERS + 1 + _SEEN + _TRAIL + _CROWDS)
    SCOUT = 2
    SCOUTS_GRACE = 0.1  # it takes a millisecond, and a busy machine must not cost a verdict

    def __init__(self, effort: Effort, most_width: int) -> None:
        self._effort, self.most_width = effort, most_width
        self._weights = weights.load()
        self._scratch: list[tuple[Shorts, Words]] = [_scratch()]
        self._cost = 5e-6  # seconds a board, until it is measured

    def at_width(
        self, board: Board, width: int, below: float, until: float = math.inf
    ) -> list[Move] | None:
        """A solution of fewer than ``below`` moves, if this width finds one in time."""
        beam, widths = _new_beam(board, width), _widths(width)
        while _goes_on(beam, below) and not self._effort.past(until):
            self._advance(beam, widths, max(_SLICE // width, 1), below, until)
        return _solution(beam)

    def by_deadline(self, board: Board, below: float, until: float) -> list[Move] | None:
        """One beam, whose width is set again and again so that it ends just before ``until``."""
        effort = self._effort
        ahead = _AHEAD[int(min(below, 40))]
        guess = (until - effort.seconds) * effort.threads / self._cost / ahead
        room = int(min(max(2 * guess, _NARROWEST), self.most_width))
        beam = _new_beam(board, room)
        grace = until + 0.02 + 0.02 * (until - effort.seconds)  # a late beam hurries, not stops
        while _goes_on(beam, below) and not effort.past(grace):
            if beam.state[DEPTH]:
                ahead = _AHEAD[min(beam.state[NEAREST] // ONE, len(_AHEAD) - 1)]
            boards = (until - effort.seconds) / self._cost - beam.state[COUNT]
            width = int(min(max(0.97 * boards / (ahead + 0.3), 1), room))
            self._advance(beam, _widths(width), 1 + 128 // (width + 24), below, grace)
        return _solution(beam)

    def _advance(self, beam: Beam, widths: Words, layers: int, below: float, until: float) -> None:
        effort, state = self._effort, beam.state
        started, nodes = effort.seconds, int(state[NODES])
        threads = min(effort.threads, max(int(state[COUNT]) // _WORTH_A_THREAD, 1))
        if threads == 1 and state[COUNT] <= _SLICE:
            layers = layers if effort.threads == 1 or widths[-1] < 2 * _WORTH_A_THREAD else 1
            last = int(min(state[DEPTH] + layers, below - 1, LONGEST))
            kernels.advance(beam, self._weights, *self._scratch[0], widths, last)
        elif self._appraise(beam, threads, until):
            kernels.select(beam, widths)
        done = int(state[NODES]) - nodes
        effort.nodes += done
        if done:
            trust = done / (done + 50 + widths[-1])
            self._cost += trust * ((effort.seconds - started) / done - self._cost)

    def _appraise(self, beam: Beam, threads: int, until: float) -> bool:
        while len(self._scratch) < threads:
            self._scratch.append(_scratch())
        parts = _parts(int(beam.state[COUNT]), threads)

        def job(k: int) -> None:
            # Each thread takes the next part when it is free, so a slow core holds nobody up.
            with contextlib.suppress(IndexError):
                while self._effort.seconds < pause:
                    kernels.appraise(beam, self._weights, *self._scratch[k], *parts.popleft())

        while parts:
            pause = min(self._effort.seconds + _PAUSE, until)
            self._effort.together(job, threads)
            if self._effort.past(until):
                return False
        return True


def _parts(count: int, threads: int) -> deque[tuple[int, int]]:
    """A layer in ever smaller ranges, so that the threads finish together."""
    parts, start = deque[tuple[int, int]](), 0
    while start < count:
        size = min(max((count - start) // (threads + 1), _WORTH_A_THREAD // 2), _SLICE // 4)
        parts.append((start, start := min(start + size, count)))
    return parts


def _scratch() -> tuple[Shorts, Words]:
    return aligned(WORK_SIZE, np.int16), aligned(16, np.int64)


def _widths(width: int) -> Words:
    return np.maximum(SHARES * width, min(width, _NARROWEST)).astype(np.int64)


def _new_beam(board: Board, width: int) -> Beam:
    room = max(width, 16)
    beam = Beam(
        boards=aligned((2 * room, SIZE), np.uint8),
        debts=np.zeros(2 * room, np.int32),
        offers=np.empty(kernels.OFFERS * room, np.int32),
        offered=np.empty(room, np.int32),
        queue=np.empty(kernels.OFFERS * room, np.int32),
        buckets=np.empty(kernels.BUCKETS, np.int32),
        seen=np.zeros(max(_SEEN * room, 4096), np.int32),
        trail=np.empty(max(_TRAIL * room, LONGEST * min(room, 4096)), np.int32),
        starts=np.zeros(LONGEST + 1, np.int64),
        state=np.array(kernels.FIRST_STATE),
        crowds=np.zeros(_CROWDS * room, np.int32),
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

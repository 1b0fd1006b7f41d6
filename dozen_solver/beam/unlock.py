"""The first stage for a tight board: a search for the nearest loose boards.

The network does not see that a ring is tight, so its beam spends its moves on the free lines. This
beam goes breadth first, and keeps the boards with the fewest tight rings. A tight board has few
legal moves, so NumPy is fast enough.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import MOVES, Board, Move
from dozen_solver.network.estimate import distances_and_scores
from dozen_solver.packed.boards import MOVE_COUNT, SIZE, Bytes, Words, expand, pack
from dozen_solver.packed.links import MOVE_BITS, MOVE_MASK, moves_to
from dozen_solver.rings import SPAN, TOURS
from dozen_solver.runtime.budget import Budget

_LEAST_WIDTH = 2_000  # which takes some tens of milliseconds
_FOLLOWED = 3  # openings. Several narrower beams beat one wide one, as the estimates are rough.
_BYTES_A_BOARD = 8_000  # at the peak, with its children
_LONGEST = 40  # layers
_FURTHER_LAYERS = 2  # after the first that has a loose board
_SLICE = 256  # parents whose children are made in one call

_IS_SCALING = np.array([move.op in "*/" for move in MOVES])
_IS_TRIED = np.array([move.op == "/" or (move.op != "*" and move.digit <= 3) for move in MOVES])
"""The lines of a tight ring have no room for more, and the others need only change remainder."""

_PAIRS = [(p, q) for p in range(5) for q in range(5)]
_IN_RING = np.array([[pair in steps for steps in TOURS] for pair in _PAIRS], np.float32)
_RING_SIZES = _IN_RING.sum(axis=0)

_VALUES = np.arange(100)
_FROM_LIMIT = np.minimum(_VALUES - 1, 99 - _VALUES)
_IDENTITY = np.where(_FROM_LIMIT < 5, _VALUES, 100 + _VALUES % 6)
"""Cells far from both limits count only by a remainder, so a free line cannot flood a layer."""
_PATTERN = np.where(_FROM_LIMIT < 3, _VALUES, 0)
"""Boards are *alike* if they agree in their cells at the limits."""
_HASH = np.array([pow(1_000_003, cell + 1, 2**61 - 1) for cell in range(25)])


class Openings:
    """The best ways out of one tight board that searches of growing width have found."""

    def __init__(self, board: Board, budget: Budget, megabytes: int) -> None:
        self.best: list[list[Move]] = []
        self._board, self._budget = board, budget
        self._most_width = megabytes * 10**6 // _BYTES_A_BOARD
        self._width, self._seconds = 0, 0.0  # of the last search

    def at_width(self, width: int, until: float) -> None:
        """Search again, if that would be wider than the last time."""
        width, started = min(max(width, _LEAST_WIDTH), self._most_width), self._budget.seconds
        if width > self._width:
            self.best = ways_out(self._board, width, self._budget, until)[:_FOLLOWED] or self.best
            self._width, self._seconds = width, self._budget.seconds - started

    def by_deadline(self, until: float) -> None:
        """Search as widely as the last search's pace allows, if that is much wider."""
        self.at_width(_LEAST_WIDTH, until)
        growth = 0.7 * (until - self._budget.seconds) / max(self._seconds, 1e-3)
        if growth > 2:
            self.at_width(int(growth * self._width), until)


def ways_out(board: Board, width: int, budget: Budget, until: float) -> list[list[Move]]:
    """Moves that make a tight board loose. The ways that promise a short solution come first."""
    layer = pack([board])
    rings, seen = tight_rings(layer), np.empty(0, np.int64)
    trail: list[Words] = []
    found: list[tuple[float, list[Move]]] = []
    last_depth = _LONGEST
    while len(layer) and len(trail) < last_depth and not budget.past(until):
        children, links = _children(layer)
        budget.nodes += len(children)
        keys, first = np.unique(_hashes(children, _IDENTITY), return_index=True)
        fresh = ~np.isin(keys, seen)
        keys, children, links = keys[fresh], children[first[fresh]], links[first[fresh]]

        rings, scaled = rings[links >> MOVE_BITS], _IS_SCALING[links & MOVE_MASK]
        rings[scaled] = tight_rings(children[scaled])  # no addition changes a ring
        if len(loose := np.flatnonzero(rings == 0)):
            last_depth = min(last_depth, len(trail) + 1 + _FURTHER_LAYERS)
            distances, _ = distances_and_scores(children[loose, :25])
            for at, distance in zip(loose.tolist(), distances.tolist(), strict=True):
                found.append((len(trail) + distance, moves_to(at, [*trail, links])))

        order = np.lexsort((_place_among_alike(children), rings))
        kept = order[rings[order] > 0][:width]
        layer, rings, seen = children[kept], rings[kept], np.concatenate([seen, keys[kept]])
        trail.append(links[kept])
    return [moves for _, moves in sorted(found, key=lambda way: way[0])]


def tight_rings(boards: Bytes) -> Words:
    """For each board, how many of its 84 rings have less slack than their size."""
    cells = boards[:, :25].astype(np.int8).reshape(-1, 5, 5)
    drops = (cells[:, :, None] - cells[:, None, :]).max(axis=-1).reshape(-1, 25)
    slacks = (SPAN - drops.astype(np.float32)) @ _IN_RING
    counts: Words = (slacks < _RING_SIZES).sum(axis=1)
    return counts


def _children(layer: Bytes) -> tuple[Bytes, Words]:
    """The boards that the tried moves lead to, and their links."""
    children = np.empty((_SLICE * MOVE_COUNT, SIZE), np.uint8)
    links = np.empty(len(children), np.int64)
    all_children, all_links = [], []
    for start in range(0, len(layer), _SLICE):
        count = expand(layer[start : start + _SLICE], children, links)
        tried = np.flatnonzero(_IS_TRIED[links[:count] & MOVE_MASK])
        all_children.append(children[tried])
        all_links.append(links[tried] + (start << MOVE_BITS))
    return np.concatenate(all_children), np.concatenate(all_links)


def _hashes(boards: Bytes, codes: NDArray[Any]) -> Words:
    hashes: Words = codes[boards[:, :25]] @ _HASH
    return hashes


def _place_among_alike(boards: Bytes) -> Words:
    """0 for the first of the boards that are alike, 1 for the second, and so on."""
    patterns = _hashes(boards, _PATTERN)
    order = np.argsort(patterns, kind="stable")
    places = np.empty(len(boards), np.int64)
    places[order] = np.arange(len(boards)) - np.searchsorted(patterns[order], patterns[order])
    return places

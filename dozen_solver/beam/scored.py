"""The plain beam: make every child, score them all with a heuristic, keep the best unseen ones."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import TARGET, Board, Move
from dozen_solver.errors import InputError
from dozen_solver.packed.boards import (
    MOVE_COUNT,
    SIZE,
    Bytes,
    Ints,
    Words,
    expand,
    is_goal,
    pack,
    play,
    unpack,
)
from dozen_solver.packed.hashes import first_sight
from dozen_solver.packed.links import MOVE_BITS, move_of, moves_to, parent_of
from dozen_solver.runtime.budget import Budget
from dozen_solver.runtime.compile import kernel

LONGEST = 250
_SLICE = 64  # parents whose children are scored in one call

Scorer = Callable[[Bytes], NDArray[np.floating[Any]]]


@kernel
def admit(parents: Bytes, links: Words, seen: Ints, layer: Bytes, kept: Words) -> int:
    """Fill ``layer`` with the first unseen children that ``links`` names, and count them."""
    count = 0
    for linked in links:
        play(parents, parent_of(linked), move_of(linked), layer, count)
        if first_sight(layer, count, seen):
            kept[count] = linked
            count += 1
            if count == len(layer) or is_goal(layer, count - 1):
                break
    return count


def users_scorer(heuristic: Callable[[NDArray[np.int64]], Any]) -> Scorer:
    """Give a user's heuristic plain boards, and check what it returns."""

    def score(children: Bytes) -> NDArray[np.float64]:
        given = heuristic(children[:, :25].astype(np.int64).reshape(-1, 5, 5))
        try:
            scores = np.array(given, np.float64)
        except (TypeError, ValueError):
            raise InputError("the heuristic must return numbers") from None
        if scores.shape != (len(children),):
            raise InputError(
                f"the heuristic must return one score a board: shape ({len(children)},), "
                f"not {scores.shape}"
            )
        if np.isnan(scores).any():
            raise InputError("the heuristic returned NaN")
        return scores

    return score


class ScoredBeam:
    """Runs beams for one ``solve``. The heuristic is only ever called from the caller's thread."""

    BYTES_A_BOARD = 40 * MOVE_COUNT + 8 * LONGEST
    SCOUT = 4
    SCOUTS_GRACE = 0.0

    def __init__(self, budget: Budget, most_width: int, score: Scorer) -> None:
        self._budget, self.most_width, self._score = budget, most_width, score
        self._children = np.empty((_SLICE * MOVE_COUNT, SIZE), np.uint8)
        self._cost = math.inf  # seconds for each unit of width, in the last beam

    def at_width(
        self, board: Board, width: int, below: float, until: float = math.inf
    ) -> list[Move] | None:
        """A solution of fewer than ``below`` moves, if this width finds one in time."""
        started = self._budget.seconds
        try:
            return self._search(pack([board]), width, int(min(below - 1, LONGEST)), until)
        finally:
            self._cost = (self._budget.seconds - started) / width

    def by_deadline(self, board: Board, below: float, until: float) -> list[Move] | None:
        """One beam, as wide as the last one's pace says will end before ``until``."""
        width = 0.8 * (until - self._budget.seconds) / self._cost
        return self.at_width(board, int(min(max(width, 1), self.most_width)), below, until)

    def _search(self, layer: Bytes, width: int, depth: int, until: float) -> list[Move] | None:
        seen, trail = np.zeros(max(128 * width, 4096), np.int32), []
        for _ in range(depth):
            links = self._ranked_links(layer, until)
            parents, layer = layer, np.empty((width, SIZE), np.uint8)
            kept = np.empty(width, np.int64)
            count = admit(parents, links, seen, layer, kept)
            if count == 0:
                break
            layer = layer[:count]
            trail.append(kept)
            if unpack(layer[-1]).is_solved:
                return moves_to(count - 1, trail)
        return None

    def _ranked_links(self, layer: Bytes, until: float) -> Words:
        """The links of the layer's best children, best first. None are left once time is up."""
        all_links, all_scores = [np.empty(0, np.int64)], [np.empty(0)]
        for start in range(0, len(layer), _SLICE):
            if self._budget.past(until):
                return all_links[0]
            links = np.empty(len(self._children), np.int64)
            if count := expand(layer[start : start + _SLICE], self._children, links):
                children = self._children[:count]
                solved = (children[:, :25] == TARGET).all(axis=1)
                all_scores.append(np.where(solved, -np.inf, self._score(children)))
                all_links.append(links[:count] + (start << MOVE_BITS))
                self._budget.nodes += count
        scores, wanted = np.concatenate(all_scores), 16 * len(layer) + MOVE_COUNT
        # A full sort would take longer than the scoring. Ties go by position, on every platform.
        last = np.partition(scores, wanted)[wanted] if len(scores) > wanted else np.inf
        best = np.flatnonzero(scores <= last)
        return np.concatenate(all_links)[best[np.argsort(scores[best], kind="stable")]]

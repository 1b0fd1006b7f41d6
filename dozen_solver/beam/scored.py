"""The plain beam: give every child a priority, and keep the best unseen ones.

A *heuristic* scores each child. A *policy* is asked only about the parents, and returns their
distances and a score for each move, from which the children's priorities follow.
"""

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
    legal_flags,
    pack,
    play,
)
from dozen_solver.packed.hashes import first_sight
from dozen_solver.packed.links import MOVE_BITS, move_of, moves_to, parent_of
from dozen_solver.runtime.budget import Budget
from dozen_solver.runtime.compile import kernel
from solver_common.words import brief

LONGEST = 250
_SLICE = 64  # parents whose children are scored in one call
_POLICY_SLICE = 1_024  # parents that a policy gets in one call
_MOST_A_SECOND = 20_000  # no timed beam can afford more width for each second
_HEAD_START = 2  # a layer takes this times its even share of the time left: late ones need less
_GRACE = 0.02  # seconds for which a late beam hurries on, since stopping would waste it all
_NAT_PENALTY = 0.5  # moves that a child loses for each nat of its move's improbability
_WINDOW = 6  # nats below its best move, beyond which a policy's moves are not tried

Numbers = NDArray[np.floating[Any]]
Scorer = Callable[[Bytes], Any]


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
    """Give a user's heuristic or policy plain boards."""
    return lambda boards: heuristic(boards[:, :25].astype(np.int64).reshape(-1, 5, 5))


def _checked(given: Any, wanted: str, *shape: int) -> Numbers:
    try:
        numbers: Numbers = np.asarray(given, np.float32 if len(shape) > 1 else np.float64)
    except (TypeError, ValueError):
        raise InputError(f"the heuristic must return numbers, not {brief(given)}") from None
    if numbers.shape != shape:
        found = numbers.shape or brief(given)
        raise InputError(f"the heuristic must return {wanted}: shape {shape}, not {found}")
    if np.isnan(numbers).any():
        raise InputError("the heuristic returned NaN")
    return numbers


def likely_moves(parents: Bytes, answer: Any) -> tuple[Words, Numbers]:
    """The links of the legal moves that a policy likes, and the priority of each."""
    if not (isinstance(answer, tuple | list) and len(answer) == 2):
        raise InputError("the heuristic returned distances and scores, so it must every time")
    scores = _checked(answer[1], "a score for each move second", len(parents), MOVE_COUNT)
    distances = _checked(answer[0], "one distance a board first", len(parents))
    legal_flags(parents, legal := np.empty(scores.shape, np.uint8))
    scores = np.where(legal.view(np.bool_), scores, -np.inf)
    if np.isposinf(best := scores.max(axis=1)).any():
        raise InputError("the heuristic gave a move a score of +inf; scores are logits")
    likely = (scores >= best[:, None] - _WINDOW) & (scores > -np.inf)
    parent, move = np.divmod(np.flatnonzero(likely), MOVE_COUNT)
    gaps = best[parent] - scores[parent, move]
    surprise = gaps + np.log(np.bincount(parent, np.exp(-gaps))[parent])
    return parent << MOVE_BITS | move, distances[parent] + _NAT_PENALTY * surprise


class ScoredBeam:
    """Runs beams for one ``solve``. The heuristic is only ever called from the caller's thread."""

    BYTES_A_BOARD = 40 * MOVE_COUNT + 8 * LONGEST
    SCOUT = 4
    SCOUTS_GRACE = 0.0

    def __init__(self, budget: Budget, most_width: int, score: Scorer) -> None:
        self._budget, self.most_width, self._score = budget, most_width, score
        self._children = np.empty((_SLICE * MOVE_COUNT, SIZE), np.uint8)
        self._is_policy: bool | None = None

    def at_width(
        self, board: Board, width: int, below: float, until: float = math.inf
    ) -> list[Move] | None:
        """A solution of fewer than ``below`` moves, if this width finds one in time."""
        return self._search(board, width, below, until, paced=False)

    def by_deadline(self, board: Board, below: float, until: float) -> list[Move] | None:
        """One beam, whose width is set at each layer so that it would end at ``until``."""
        most = min(self.most_width, int(_MOST_A_SECOND * (until - self._budget.seconds)))
        return self._search(board, max(most, 1), below, until, paced=True)

    def _search(
        self, board: Board, most: int, below: float, until: float, paced: bool
    ) -> list[Move] | None:
        layer, width, budget = pack([board]), most, self._budget
        seen, trail = np.zeros(max(128 * most, 4096), np.int32), []
        if self._is_policy is None:
            with budget.paused():  # a first call may compile, and that is start-up
                answer = self._score(layer)  # of one board, so a pair cannot be two scores
                self._is_policy = isinstance(answer, tuple | list) and len(answer) == 2
                if self._is_policy:
                    likely_moves(layer, answer)
        started, expanded = budget.seconds, 0
        for layers_left in range(int(min(below - 1, LONGEST)), 0, -1):
            links = self._ranked_links(layer, until + _GRACE if paced else until)
            if paced:
                now, expanded = budget.seconds, expanded + len(layer)
                allowed = _HEAD_START * (until - now) / (layers_left + 1)
                width = int(min(max(allowed * expanded / (now - started), 1), most))
            parents, layer = layer, np.empty((width, SIZE), np.uint8)
            kept = np.empty(width, np.int64)
            count = admit(parents, links, seen, layer, kept)
            if count == 0:
                break
            layer = layer[:count]
            trail.append(kept)
            if (layer[-1, :25] == TARGET).all():
                return moves_to(count - 1, trail)
        return None

    def _ranked_links(self, layer: Bytes, until: float) -> Words:
        """The links of the layer's best children, best first. None are left once time is up."""
        all_links, all_scores = [], []
        size = _POLICY_SLICE if self._is_policy else _SLICE
        for start in range(0, len(layer), size):
            if self._budget.past(until):
                return np.empty(0, np.int64)
            links, scores = self._children_of(layer[start : start + size])
            all_links.append(links + (start << MOVE_BITS))
            all_scores.append(scores)
        scores, wanted = np.concatenate(all_scores), 16 * len(layer) + MOVE_COUNT
        # A full sort would take longer than the scoring. Ties go by position, on every platform.
        last = np.partition(scores, wanted)[wanted] if len(scores) > wanted else np.inf
        best = np.flatnonzero(scores <= last)
        return np.concatenate(all_links)[best[np.argsort(scores[best], kind="stable")]]

    def _children_of(self, parents: Bytes) -> tuple[Words, Numbers]:
        """Their links and priorities. A node is a board that the function is asked about."""
        if self._is_policy:
            self._budget.nodes += len(parents)
            return likely_moves(parents, self._score(parents))
        links = np.empty(len(self._children), np.int64)
        children = self._children[: (count := expand(parents, self._children, links))]
        self._budget.nodes += count
        solved = (children[:, :25] == TARGET).all(axis=1)
        scores = _checked(self._score(children), "one score a board", count) if count else 0
        return links[:count], np.where(solved, -np.inf, scores)

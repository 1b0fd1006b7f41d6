"""What training minimises, and the kernel that finds its gradient on a batch.

The coarse and the full value each have a Huber loss, and the policy has its Kullback-Leibler
divergence from a softmax of the labels, weighted by the credits of ``transpositions.py``.
"""

import math
from typing import NamedTuple

import numpy as np

from dozen_solver.network import layout as at
from dozen_solver.network.forward import coarse_value, refine_value
from dozen_solver.network.layout import ONE
from dozen_solver.network.policy import place_of
from dozen_solver.packed.boards import STEP_COUNT, Bytes, Floats, Shorts
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.layers import INT16
from dozen_solver.simd.vectors import LANES, excess, load, store

from .backward import DELTA_ONE, Workspace, backpropagate, backward_head
from .samples import FARTHEST, NO_MOVE, Samples, value_targets


class Losses(NamedTuple):
    coarse: float
    full: float
    policy: float


LOSS_WEIGHTS = Losses(coarse=0.5, full=1.0, policy=1.0)
TEMPERATURE = 0.3
"""A move that is this much worse should be tried e times less often."""
LEAST_CREDIT = 0.03
"""A good move keeps this much of its chance, even if another would do as well."""
CEILING = 24 * ONE
"""Larger activations are pushed back, as sums of them would not fit int16."""
_STRONGEST_PUSH = DELTA_ONE // 32


class Batch(NamedTuple):
    """Samples, with what the network should say of them."""

    boards: Bytes
    distances: Floats
    moves: Shorts
    chances: Floats
    """The probability that the policy should give each of a board's ``moves``."""


def with_targets(samples: Samples) -> Batch:
    regrets = samples.distances - samples.distances.min(axis=1, keepdims=True)
    chances = np.exp(np.maximum(-regrets / TEMPERATURE, -40))
    chances *= np.maximum(samples.credits, LEAST_CREDIT)
    chances[samples.moves == NO_MOVE] = 0
    chances /= chances.sum(axis=1, keepdims=True) + 1e-9
    distances = np.minimum(value_targets(samples), FARTHEST)
    return Batch(samples.boards, distances, samples.moves, chances)


@kernel
def add_gradient(space: Workspace, batch: Batch) -> Losses:
    """Add a batch of whole microbatches to ``space.gradient``. Returns the sum of each loss."""
    coarse_loss = full_loss = policy_loss = 0.0
    for board in range(len(batch.boards)):
        coarse = coarse_value(batch.boards, board, space.weights, space.work, INT16)
        full = coarse + refine_value(space.weights, space.work, INT16)
        _start_deltas(space.work, space.deltas)

        coarse_error = coarse / ONE - batch.distances[board]
        full_error = full / ONE - batch.distances[board]
        coarse_loss += _huber(coarse_error)
        full_loss += _huber(full_error)
        of_coarse = LOSS_WEIGHTS.coarse * _huber_gradient(coarse_error)
        of_full = LOSS_WEIGHTS.full * _huber_gradient(full_error)
        # The coarse head's output is part of both values.
        backward_head(space, at.SIDE_OUT, at.COARSE_HEAD, of_coarse + of_full)
        backward_head(space, at.VALUE_OUT, at.VALUE_HEAD, of_full)

        policy_loss += _policy_loss(space, batch.moves[board], batch.chances[board])
        backpropagate(space, board)
    return Losses(coarse_loss, full_loss, policy_loss)


@helper
def _start_deltas(work: Shorts, deltas: Shorts) -> None:
    """Set each delta to 0, or to a push if its activation is beyond ``CEILING``.

    Those of the seats and rungs are left out, as the backward pass overwrites them.
    """
    for place in range(at.PAIR_IN.start, at.WORK_SIZE, LANES):
        store(deltas, place, excess(load(work, place), CEILING, _STRONGEST_PUSH))


@helper
def _huber(error: float) -> float:
    return error * error / 2 if abs(error) < 1 else abs(error) - 0.5


@helper
def _huber_gradient(error: float) -> float:
    return min(max(error, -1.0), 1.0)


@helper
def _policy_loss(space: Workspace, moves: Shorts, chances: Floats) -> float:
    """The policy's loss on one sample. Its gradient is added to the deltas of the scores.

    The softmax is over the tried moves alone. If another move's score rises, it will be tried.
    """
    total = loss = 0.0
    for move in moves:
        if move != NO_MOVE:
            total += math.exp(space.work[_score_at(move)] / ONE)
    for k, move in enumerate(moves):
        if move != NO_MOVE:
            predicted = math.exp(space.work[_score_at(move)] / ONE) / total
            delta = (predicted - chances[k]) * LOSS_WEIGHTS.policy
            space.deltas[_score_at(move)] += math.floor(delta * DELTA_ONE + 0.5)
            loss += chances[k] * math.log((chances[k] + 1e-30) / predicted)
    return loss


@helper
def _score_at(move: int) -> int:
    return at.SCORES_AT + place_of(move // STEP_COUNT, move % STEP_COUNT)

"""The boards that training starts from, their labels, and the replay buffer."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_network import plain_network
from support import near_goal, unpack

from dozen_solver import MOVES
from dozen_solver.network import weights
from dozen_solver.network.layout import BORDERS, ONE, PHASES
from dozen_solver.training import selfplay
from dozen_solver.training.games import FULL_REACH, new_games
from dozen_solver.training.samples import (
    FARTHEST,
    NO_MOVE,
    OVERLAP,
    ReplayBuffer,
    empty_samples,
    value_targets,
)

SHIPPED = weights.read(weights.SHIPPED)
seeds = st.integers(0, 2**32)


def samples_with(lambda_, network, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selfplay, "LAMBDA", lambda_)
        return selfplay.make_samples(network, 130, 6, FULL_REACH, np.random.default_rng(seed))


@pytest.mark.slow
@given(seeds)
@settings(max_examples=5)
def test_scrambles_stay_within_their_reach(seed):
    games = new_games(50, 2, np.random.default_rng(seed))
    assert {near_goal()[unpack(row)] for row in games.starts} >= {1, 2}
    for row, hint in zip(games.starts, games.hints, strict=True):
        assert near_goal()[unpack(row).after(MOVES[hint])] <= 1


@pytest.mark.slow
@given(seeds)
@settings(max_examples=5)
def test_samples_label_legal_moves_with_the_estimate_after_them(seed):
    arrays = SHIPPED[seed % PHASES]
    made = samples_with(0.0, weights.lay_out_all([arrays] * PHASES), seed)
    plain = {name: array.astype(np.int64) for name, array in arrays.items()}

    def estimate(board):
        return 0 if board.is_solved else np.clip(plain_network(board, plain)[1] / ONE, 1, FARTHEST)

    assert len(made.boards) > 50
    for row, numbers, distances, _ in list(zip(*made, strict=True))[::4]:
        board, tried = unpack(row), numbers != NO_MOVE
        moves = [MOVES[number] for number in numbers[tried]]
        assert len(set(moves)) == len(moves) == min(6, len(board.legal_moves()))
        assert distances[tried] == pytest.approx([estimate(board.after(move)) for move in moves])


@given(seeds)
@settings(max_examples=5)
def test_a_move_that_the_beam_followed_is_labelled_with_what_it_found(seed):
    plain, backed_up = (
        samples_with(lambda_, weights.lay_out_all(SHIPPED), seed) for lambda_ in (0.0, 1.0)
    )
    targets = np.minimum(value_targets(backed_up), FARTHEST)
    found = list(zip(map(unpack, backed_up.boards), targets, strict=True))
    changed = np.argwhere(plain.distances != backed_up.distances)
    assert len(changed) > 10
    for sample, k in changed:
        child = unpack(backed_up.boards[sample]).after(MOVES[backed_up.moves[sample, k]])
        assert (child, pytest.approx(backed_up.distances[sample, k])) in found[sample + 1 :]


def test_a_phase_draws_recent_samples_and_mostly_its_own():
    replay, fresh = ReplayBuffer(empty_samples(6_000, 1)), empty_samples(4_000, 1)
    fresh.distances[:, 0] = np.arange(4_000) % 48
    for age in (2, 1, 0):
        fresh.moves[:] = age
        replay.add(fresh)
    random = np.random.default_rng(0)
    assert set(replay.draw(500, 10**6, None, random).moves.ravel()) == {0, 1}
    drawn = replay.draw(500, 4_000, 1, random)
    assert not drawn.moves.any()
    targets = value_targets(drawn)
    assert 0.85 < np.mean((targets >= BORDERS[0] - OVERLAP) & (targets < BORDERS[1] + OVERLAP)) < 1

"""Reading a board's scores, against plain Python."""

import numba
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from plain_network import LANE_OF_STEP
from support import boards

from dozen_solver import MOVES
from dozen_solver.network import policy
from dozen_solver.packed.boards import pack


@numba.njit
def read(packed, scores, floor, legal, scoring, places):
    best = policy.best_score(packed, 0, scores, 0, legal)
    for line in range(10):
        scoring[line] = policy.steps_scoring(scores, 0, line, floor)
        for step in range(34):
            places[34 * line + step] = policy.place_of(line, step)
    return best, policy.total_odds(scores, 0, legal, best)


def moves_in(words):
    return [move for move in range(340) if words[move // 34] >> move % 34 & 1]


@pytest.mark.slow
@given(boards, st.integers(0, 2**32), st.integers(-2000, 2000))
def test_the_best_score_the_moves_above_a_floor_and_the_odds(board, seed, floor):
    allowed = [MOVES.index(move) for move in board.legal_moves()]
    assume(allowed)
    lanes = np.random.default_rng(seed).normal(0, 800, 320).astype(np.int16)
    scores = lanes.reshape(10, 32)[:, LANE_OF_STEP].ravel()
    legal, scoring, places = (np.zeros(size, np.int64) for size in (10, 10, 340))
    best, odds = read(pack([board]), lanes, floor, legal, scoring, places)
    assert np.array_equal(lanes[places], scores)
    assert moves_in(legal) == allowed
    assert moves_in(scoring) == np.flatnonzero(scores >= floor).tolist()
    assert best == scores[allowed].max()
    gaps = (best - lanes[np.unique(places[allowed])]) / 256
    assert odds == pytest.approx(64 * (np.maximum(1 - gaps / 5, 0) ** 4).sum(), rel=0.04)

"""A move's credit, against replaying every other way to the same board."""

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_network import LANE_OF_STEP

from dozen_solver import MOVES, Board
from dozen_solver.network.policy import best_score
from dozen_solver.packed.boards import pack
from dozen_solver.training.transpositions import credit


@numba.njit
def credit_of(packed, move, lanes, legal):
    best_score(packed, 0, lanes[0], 0, legal[0])
    next_best = best_score(packed, 1, lanes[1], 0, legal[1])
    return credit(move, lanes[0], legal[0], lanes[1], legal[1], next_best)


def other_ways(move, then):
    """The pairs of moves that do the same to every board."""
    adding = move.op in "+-", then.op in "+-"
    if move.line == then.line and all(adding):
        by_amount = {int(f"{m.op}{m.digit}"): m for m in MOVES if m[0] == move[0] and m.op in "+-"}
        total = int(f"{move.op}{move.digit}") + int(f"{then.op}{then.digit}")
        return [
            [first] if amount == total else [first, by_amount[total - amount]]
            for amount, first in by_amount.items()
            if abs(total - amount) <= 9
        ]
    parallel = move.line != then.line and (move.line < "F") == (then.line < "F")
    return [[then, move]] if parallel or adding[0] == adding[1] else []


@pytest.mark.slow
@given(st.integers(0, 2**32))
@settings(max_examples=40)
def test_credit_is_the_share_of_continuations_that_no_likelier_move_could_begin(seed):
    random = np.random.default_rng(seed)
    board = Board(6 * random.integers(1, random.integers(3, 17), 25))
    move = board.legal_moves()[random.integers(len(board.legal_moves()))]
    child = board.after(move)
    lanes = random.integers(0, 1200, (2, 320)).astype(np.int16)
    scores, next_scores = (
        dict(zip(MOVES, part.reshape(10, 32)[:, LANE_OF_STEP].ravel(), strict=True))
        for part in lanes
    )
    own = total = 0
    for then in child.legal_moves():
        likelier = [
            way
            for way in other_ways(move, then)
            if board.allows(way[0]) and scores[way[0]] > scores[move]
        ]
        assert all(board.after(way) == child.after(then) for way in likelier)
        total += np.exp(next_scores[then] / 256)
        own += 0 if likelier else np.exp(next_scores[then] / 256)
    found = credit_of(pack([board, child]), MOVES.index(move), lanes, np.zeros((2, 10), np.int64))
    assert found == pytest.approx(own / total)

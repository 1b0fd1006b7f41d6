"""The kernels of the textbook beam, against plain Python."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kernel_support import expanded, shape
from support import boards, children, unpack

from dozen_solver import EXAMPLE, MOVES, InputError, estimate, solve
from dozen_solver.beam import handmade, scored
from dozen_solver.packed.boards import pack


@pytest.mark.slow
@given(boards)
def test_admit_keeps_the_first_child_of_each_shape(board):
    expected = {}
    for child in children(board):
        expected.setdefault(shape(child), child)
        if child.is_solved:
            break
    layer, kept = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    count = scored.admit(
        pack([board]), expanded(board)[1], np.zeros(1 << 22, np.int32), layer, kept
    )
    assert [unpack(row) for row in layer[:count]] == list(expected.values())


@given(boards)
def test_the_handmade_score(board):
    rows, twos = board.rows, list(itertools.combinations(range(5), 2))
    lines = [*rows, *zip(*rows, strict=True)]
    expected = sum(handmade.CELL[value] for value in board.cells)
    expected += sum(handmade.DIFFERENCE[abs(line[i] - line[j])] for line in lines for i, j in twos)
    for (r, s), (i, j) in itertools.product(twos, twos):
        a, b, c, d = rows[r][i], rows[r][j], rows[s][i], rows[s][j]
        expected += handmade.TWIST[abs(a - b - c + d)]
        sides = ((a - b, c - d), (c - d, a - b), (a - c, b - d), (b - d, a - c))
        expected -= handmade.DOUBLING * sum(p == 2 * q != 0 for p, q in sides)
    assert handmade.handmade(pack([board])).tolist() == [expected]


@given(boards, st.integers(0, 2**32))
def test_a_policys_priorities(board, seed):
    scores = np.random.default_rng(seed).normal(0, 3, 340)
    legal = {MOVES.index(move): scores[MOVES.index(move)] for move in board.legal_moves()}
    liked = {move: s for move, s in legal.items() if s >= max(legal.values()) - scored._WINDOW}
    total = sum(map(math.exp, liked.values()))
    links, priorities = scored.likely_moves(pack([board]), ([20], [scores]))
    assert links.tolist() == list(liked)
    expected = [20 - scored._NAT_PENALTY * math.log(math.exp(s) / total) for s in liked.values()]
    assert priorities.tolist() == pytest.approx(expected, abs=1e-4)


@pytest.mark.slow
def test_a_policy_is_asked_once_for_each_parent():
    sizes = []

    def policy(batch):
        sizes.append(len(batch))
        return estimate(batch)

    solution = solve(EXAMPLE, width=32, heuristic=policy, method="beam")
    assert solution.length <= 42 and max(sizes) == 32
    assert len(sizes) == 1 + solution.length  # a first call tells what kind of function it is
    assert solve(EXAMPLE, time=0.5, heuristic=policy).length


def test_a_policy_may_rule_out_every_move():
    def policy(batch):
        return np.zeros(len(batch)), np.full((len(batch), 340), -np.inf)

    assert solve(EXAMPLE, width=2, heuristic=policy, method="beam").status == "unknown"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d, s: (s, d), r"a score for each move second: shape \(1, 340\), not \(1,\)"),
        (lambda d, s: (d[:, None], s), "one distance a board first"),
        (lambda d, s: (d, s * np.nan), "NaN"),
        (lambda d, s: (d, np.full_like(s, np.inf)), "inf"),
        (lambda d, s: (d, s) if len(d) == 1 else d, "every time"),
        (lambda d, s: None, "not None"),
    ],
)
def test_a_broken_policy_is_named(change, message):
    with pytest.raises(InputError, match=message):
        solve(EXAMPLE, width=3, heuristic=lambda batch: change(*estimate(batch)))

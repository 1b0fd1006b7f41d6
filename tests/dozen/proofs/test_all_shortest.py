import itertools

import pytest
from hypothesis import given, settings
from support import (
    near_goal,
    plain_distance,
    scrambles,
)

from dozen_solver import EXAMPLE, InputError, deal, shortest_solutions, solve


@pytest.mark.slow
@given(scrambles(3))
@settings(max_examples=15)
def test_all_shortest_solutions_match_plain_enumeration(scramble):
    board, near = scramble[0], near_goal()

    def every(start, left):
        steps = [(move, start.after(move)) for move in start.legal_moves()] if left else []
        rest = [(m, *r) for m, b in steps if near.get(b) == left - 1 for r in every(b, left - 1)]
        return rest if left else [()]

    assert list(shortest_solutions(solve(board, width=8))) == every(board, plain_distance(board))


def test_shortest_solutions_are_lazy_and_need_a_proof():
    proved = solve(deal(1, seed=1, kind="scramble", depth=14)[0], width=64)
    some = set(itertools.islice(shortest_solutions(proved), 20))
    assert (len(some), set(map(len, some))) == (20, {proved.length})
    with pytest.raises(InputError, match="proved"):
        shortest_solutions(solve(EXAMPLE, width=4))

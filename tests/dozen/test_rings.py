from itertools import permutations

import pytest
from hypothesis import given, settings
from support import DEAD, python, records, ringed_boards, run, run_json

from dozen_solver import GOAL, Board, InputError, check_proof, deal, is_solvable, solve, verify
from dozen_solver.beam.unlock import tight_rings, ways_out
from dozen_solver.packed.boards import pack
from dozen_solver.proofs.dead_blocks import proof_by_ring
from dozen_solver.rings import TOURS, tightest_ring
from dozen_solver.runtime.budget import Budget

LOCKED = records("locked.jsonl")
TIGHT = Board(LOCKED[0]["board"])


def least_slacks(board):
    """For each size, the least slack of all the walks through so many rows and columns."""
    cells = board.rows
    return {
        size: min(
            sum(98 - cells[rows[k - 1]][at] + cells[rows[k]][at] for k, at in enumerate(columns))
            for rows in permutations(range(5), size)
            if rows[0] == min(rows)
            for columns in permutations(range(5), size)
        )
        for size in range(2, 6)
    }


def slack_of(ring, board):
    def value(cell):
        return board.rows["FGHIJ".index(cell[0])]["ABCDE".index(cell[1])]

    return sum(99 - value(cell) for cell in ring.high) + sum(value(cell) - 1 for cell in ring.low)


@pytest.mark.slow
@given(ringed_boards())
@settings(max_examples=60)
def test_84_sums_tell_what_all_the_rings_do(board):
    slacks, ring = least_slacks(board), tightest_ring(board)
    assert len(TOURS) == 84
    assert bool(ring) == any(slack < size for size, slack in slacks.items())
    assert bool(ring and ring.is_dead) == (min(slacks.values()) <= 1)
    assert bool(tight_rings(pack([board]))[0]) == bool(ring)


@given(ringed_boards().filter(tightest_ring))
def test_a_ring_is_as_its_words_say(board):
    ring = tightest_ring(board)
    for cells in (ring.high, ring.low):
        assert sorted("".join(cells)) == sorted(set(ring.columns + ring.rows))
    assert slack_of(ring, board) == ring.slack < len(ring.high)
    for move in board.legal_moves():
        if move.op != "/" or move.line not in ring.rows + ring.columns:
            assert slack_of(ring, board.after(move)) == ring.slack
    if ring.is_dead:
        assert check_proof(board, proof_by_ring(board, ring))


def test_all_but_tight_boards_need_no_compiler():
    code = f"""
import sys
from dozen_solver import deal, is_solvable, verify
assert all(is_solvable(board) is True for board in deal(100, seed=3))
assert is_solvable("{DEAD}") is False and verify("{DEAD}", "impossible").verdict == "unsolvable"
print("numba" in sys.modules)
"""
    assert python(code) == "False\n"


def test_the_goal_is_solvable_and_a_bad_board_is_refused():
    assert is_solvable(GOAL) is True
    with pytest.raises(InputError):
        is_solvable("1 2 3")


@pytest.mark.slow
def test_every_stored_board_gets_its_verdict():
    for record in LOCKED + records("tight.jsonl"):
        assert is_solvable(record["board"]) is (record["verdict"] == "solvable")
    assert verify(TIGHT, "impossible").verdict == "wrongly_impossible"


@pytest.mark.slow
def test_an_opening_makes_a_board_loose():
    with Budget(1) as budget:
        ways = ways_out(TIGHT, 2_000, budget, float("inf"))
    assert ways
    assert not any(tightest_ring(TIGHT.after(moves)) for moves in ways)


@pytest.mark.slow
def test_the_hardest_boards_take_under_60_moves():
    for record in sorted(LOCKED, key=lambda record: record.get("at_most") or 0)[-4:]:
        assert solve(record["board"], width=1_500, method="beam", threads=1).length < 60


@pytest.mark.slow
def test_a_deal_is_solved_however_little_time_there_is():
    assert solve(deal(1, seed=5)[0], time=1e-9).status == "solved"


@pytest.mark.slow
@pytest.mark.parametrize("board", [DEAD, TIGHT], ids=["dead", "tight"])
def test_analyze_marks_the_ring_on_the_board(board):
    ring, words = tightest_ring(board), ("analyze", board, "--width", 1)
    assert run_json(*words)[1][0]["ring"] == ring.to_dict()
    printed = run(*words).stdout
    assert printed.partition("Verdict")[0].count("[") == 2 * len(ring.high)
    assert f"add up to {ring.slack}" in " ".join(printed.split())

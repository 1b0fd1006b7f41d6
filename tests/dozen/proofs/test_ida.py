import functools
import itertools
import math

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import (
    boards,
    plain_distance,
    records,
    scrambles,
)

from dozen_solver import (
    EXAMPLE,
    GOAL,
    MOVES,
    Board,
    Move,
    deal,
    solve,
)
from dozen_solver.proofs.bounds import lower_bound
from dozen_solver.proofs.ida import Prover, Worker
from dozen_solver.proofs.pattern_store import pattern_database
from dozen_solver.runtime.budget import Budget


def bound_of(board):
    return lower_bound(board, pattern_database())


def ida_moves(board, threads=1):
    moves = [] if board.is_solved else None
    with Budget(threads) as budget:
        prover = Prover(board, bound_of(board), budget, threads)
        while moves is None:
            moves = prover.run(math.inf, math.inf)
    assert board.after(moves).is_solved
    assert len(moves) == prover.bound
    return moves


def ida_alone(board, threads=1):
    return len(ida_moves(board, threads))


@pytest.mark.slow
@given(scrambles(4))
@settings(max_examples=25)
def test_ida_matches_breadth_first_search(scramble):
    assert ida_alone(scramble[0]) == plain_distance(scramble[0])


def plain_ida(board):
    """The first shortest solution in the order of ``MOVES``, by IDA* with no short cuts."""

    @functools.cache
    def first_within(start, left):
        if start.is_solved:
            return []
        if bound_of(start) <= left:
            for move in sorted(start.legal_moves(), key=MOVES.index):
                if (rest := first_within(start.after(move), left - 1)) is not None:
                    return [move, *rest]
        return None

    attempts = (first_within(board, length) for length in itertools.count())
    return next(moves for moves in attempts if moves is not None)


@pytest.mark.slow
@given(scrambles(7))
@settings(max_examples=30)
def test_the_first_shortest_solution_survives_all_the_pruning(scramble):
    assert ida_moves(scramble[0]) == plain_ida(scramble[0])


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(st.sampled_from("ABFG"), st.sampled_from("+-"), st.integers(6, 9)), max_size=6
    )
)
@example([("A", "+", 9), ("A", "+", 8)])
@example([("F", "-", 9), ("F", "-", 2), ("A", "+", 9), ("A", "+", 9), ("A", "+", 1)])
@settings(max_examples=25)
def test_it_survives_among_long_runs_of_additions(additions):
    board = GOAL
    for move in map(Move._make, additions):
        board = board.after(move) if board.allows(move) else board
    assert ida_moves(board) == plain_ida(board)


@pytest.mark.slow
@pytest.mark.parametrize(
    "moves", ["A+9 F-9 F-2 B+1", "A-9 F*8 B-1 F+3", "A/6 F*8 A*2", "A+5 F-9 A-7"]
)
def test_ida_keeps_the_only_legal_order_of_crossing_moves(moves):
    board = GOAL.after(moves)
    turned = Board(zip(*board.rows, strict=True))
    assert ida_alone(board) == ida_alone(turned) == plain_distance(board)


@pytest.mark.parametrize("threads", [1, 3])
def test_ida_alone_finds_the_known_optima(threads):
    known = [r for r in records("scrambles.jsonl") if r["at_least"] == r["at_most"]]
    assert [ida_alone(Board(r["board"]), threads) for r in known] == [r["at_most"] for r in known]


@pytest.mark.slow
def test_no_answer_leaves_its_known_range():
    for record in records("scrambles.jsonl"):
        solution = solve(record["board"], width=64)
        assert record["block_bound"] <= solution.lower_bound <= record["at_most"]
        assert solution.length >= record["at_least"]


def test_ida_out_of_budget_keeps_its_solution_and_its_bound():
    solution = solve(EXAMPLE, width=16, method="ida")
    assert solution.status == "solved"
    assert solution.length > solution.lower_bound > bound_of(EXAMPLE)
    assert solve(EXAMPLE, width=16).nodes == solve(EXAMPLE, width=16, method="beam").nodes


@given(boards, st.integers(0, 1))
@settings(max_examples=20)
def test_a_pruned_root_move_would_have_passed_the_threshold(board, slack):
    threshold = bound_of(board) + slack
    kept = {MOVES[number] for number in Worker(board, threshold, table_entries=1).root_moves}
    legal = set(board.legal_moves())
    assert kept <= legal
    assert all(1 + bound_of(board.after(move)) > threshold for move in legal - kept)


def test_pauses_change_neither_the_solution_nor_the_nodes(monkeypatch):
    board = deal(1, seed=1, kind="scramble", depth=14)[0]

    def proof():
        budget, moves = Budget(1), None
        prover = Prover(board, bound_of(board), budget, 1)
        while moves is None:
            moves = prover.run(math.inf, nodes=1)
        return moves, budget.nodes

    unbroken = proof()
    monkeypatch.setattr("dozen_solver.proofs.ida._SLICE", 3)
    assert unbroken[1] > 3
    assert proof() == unbroken

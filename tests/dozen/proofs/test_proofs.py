import functools
import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    DEAD,
    boards,
    children,
    near_goal,
    plain_distance,
    records,
    scrambles,
    symmetries,
)

from dozen_solver import (
    EXAMPLE,
    GOAL,
    Board,
    DeadBlock,
    InputError,
    check_proof,
    deal,
    shortest_solutions,
    solve,
)
from dozen_solver.board import STEPS, step_result
from dozen_solver.proofs import dead_kernels as dead
from dozen_solver.proofs import table_kernels as table
from dozen_solver.proofs.bounds import CELL_DISTANCE
from dozen_solver.proofs.dead import explore
from dozen_solver.proofs.ida import Prover, lower_bound
from dozen_solver.proofs.table import block_table
from dozen_solver.runtime.budget import Budget

cells = st.integers(1, 99) | st.sampled_from([1, 2, 12, 98, 99])


def distance(a, b, c, d):
    return block_table().item(table.entry.py_func(a, b, c, d))


def test_the_tables_depth_counts():
    entries = block_table()[table.MARGIN : -table.MARGIN]
    counts = sum(np.bincount(part, minlength=table.DEAD + 1) for part in np.split(entries, 99))
    assert counts[:13].tolist() == [
        *(1, 104, 4_826, 142_564, 2_882_628, 23_148_616, 43_039_718, 21_372_486, 4_842_196),
        *(570_052, 54_302, 2_072, 26),
    ]
    assert counts[13:].sum() == counts[table.DEAD] == 10


@given(cells, cells, cells, cells)
def test_an_entry_is_one_more_than_its_nearest_neighbours(a, b, c, d):
    near = [math.inf]
    for line, step in itertools.product([(0, 1), (2, 3), (0, 2), (1, 3)], STEPS):
        after = [step_result(v, *step) if k in line else v for k, v in enumerate((a, b, c, d))]
        if None not in after:
            near.append(distance(*after))
    expected = 0 if a == b == c == d == 12 else min(min(near) + 1, table.DEAD)
    assert distance(a, b, c, d) == expected


def plain_bounds(board):
    """The best 2+2+1 split, and the best with the 3x3 covered twice by three blocks."""
    rows = board.rows

    @functools.cache
    def block(r, s, i, j):
        return distance(rows[r][i], rows[r][j], rows[s][i], rows[s][j])

    simple = covered = 0
    orders = [p for p in itertools.permutations(range(5)) if p[0] < p[1]]
    for (p, q, r, s, t), (h, i, j, k, m) in itertools.product(orders, orders):
        first, second = block(p, q, h, i), block(r, s, j, k)
        simple = max(simple, first + second + int(CELL_DISTANCE[rows[t][m]]))
        covered = max(covered, first + (second + block(s, t, k, m) + block(t, r, m, j) + 1) // 2)
    return simple, covered


@given(boards)
@settings(max_examples=50)
def test_the_bound_is_the_best_split(board):
    assert lower_bound(board) == max(plain_bounds(board))


def test_the_examples_plain_bound_is_17():
    assert plain_bounds(EXAMPLE)[0] == 17


@given(boards, symmetries())
@settings(max_examples=30)
def test_the_bound_is_consistent_and_symmetric(board, image):
    bound = lower_bound(board)
    assert bound == lower_bound(image(board))
    assert all(abs(lower_bound(child) - bound) <= 1 for child in children(board))


def test_the_bound_never_exceeds_breadth_first_search():
    assert all(lower_bound(b) <= d for b, d in list(near_goal().items())[::7])


def ida_alone(board, threads=1):
    with Budget(threads) as budget:
        prover = Prover(board, lower_bound(board), budget, threads)
        while not board.is_solved and (moves := prover.run(math.inf, math.inf)) is None:
            pass
    assert board.is_solved or (board.after(moves).is_solved and len(moves) == prover.bound)
    return prover.bound


@given(scrambles(4))
@settings(max_examples=25)
def test_ida_matches_breadth_first_search(scramble):
    assert ida_alone(scramble[0]) == plain_distance(scramble[0])


def plain_ida(board):
    """IDA* with the same bound, but no ordering of moves, no filter and no table."""

    @functools.cache
    def within(start, left):
        return start.is_solved or (
            lower_bound(start) <= left and any(within(c, left - 1) for c in children(start))
        )

    return next(length for length in itertools.count() if within(board, length))


@given(scrambles(7))
@settings(max_examples=30)
def test_pruning_loses_no_shortest_solution(scramble):
    assert ida_alone(scramble[0]) == plain_ida(scramble[0]) <= scramble[1]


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


def test_no_answer_leaves_its_known_range():
    for record in records("scrambles.jsonl"):
        solution = solve(record["board"], width=64)
        assert record["block_bound"] <= solution.lower_bound <= record["at_most"]
        assert solution.length >= record["at_least"]


def test_ida_out_of_budget_keeps_its_solution_and_its_bound():
    solution = solve(EXAMPLE, width=16, method="ida")
    assert solution.status == "solved"
    assert solution.length > solution.lower_bound > lower_bound(EXAMPLE)
    assert solve(EXAMPLE, width=16).nodes == solve(EXAMPLE, width=16, method="beam").nodes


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


@pytest.mark.parametrize("record", records("tight.jsonl"), ids=lambda r: r["verdict"])
def test_tight_boards_get_the_right_verdict(record):
    board = Board(record["board"])
    solution = solve(board, width=64)
    if record["verdict"] == "solvable":
        assert solution.status == "solved"
    else:
        assert (solution.status, solution.moves, solution.optimal) == ("unsolvable", None, False)
        assert check_proof(board, solution.proof)
        assert check_proof(
            board, DeadBlock(record["rows"], record["columns"], record["block_states"])
        )


@given(st.lists(st.sampled_from([1, 2, 3, 97, 98, 99]), min_size=9, max_size=9), st.integers(2, 3))
@settings(max_examples=200)
def test_exploring_a_block_agrees_with_the_checker(values, size):
    checkered = [min(v, 100 - v) if k % 2 else max(v, 100 - v) for k, v in enumerate(values)]
    board = Board([checkered[r % 3 * 3 + c % 3] for r in range(5) for c in range(5)])
    *_, (outcome, states) = explore(board, (tuple(range(size)),) * 2, 60)
    proofs = [DeadBlock("FGH"[:size], "ABC"[:size], n) for n in {1, 4, states}]
    assert any(check_proof(board, proof) for proof in proofs) == (outcome == dead.CLOSED)


@pytest.mark.parametrize("proof", [("FG", "AB", 2), ("FH", "AB", 1), ("", "", 1), ("FGX", "AB", 1)])
def test_the_checker_refuses_false_proofs(proof):
    assert check_proof(DEAD, DeadBlock("FG", "AB", 1))
    assert not check_proof(DEAD, DeadBlock(*proof))


def test_a_block_that_reaches_the_goal_is_no_proof():
    assert not check_proof(EXAMPLE, DeadBlock("F", "A", 99))

import pytest
from support import TIGHT_AND_DEAD, records

from dozen_solver import GOAL, Board, DeadBlock, check_proof, solve
from dozen_solver.proofs.dead_blocks import DeadBlockSearch, reachable, tight_blocks
from dozen_solver.rings import tightest_ring
from dozen_solver.runtime.budget import Budget


@pytest.mark.slow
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


def test_a_block_reaches_the_states_that_an_independent_search_counted():
    dead = [record for record in records("tight.jsonl") if record["verdict"] == "unsolvable"]
    assert dead
    for record in dead:
        states = reachable(Board(record["board"]), (record["rows"], record["columns"]))
        assert len(list(states)) == record["block_states"]


def test_only_blocks_with_a_tight_ring_are_tried():
    assert tight_blocks(GOAL) == []
    ring, blocks = tightest_ring(TIGHT_AND_DEAD), tight_blocks(TIGHT_AND_DEAD)
    assert (blocks[0], blocks[-1]) == ((ring.rows, ring.columns), ("FGHIJ", "ABCDE"))


def test_the_search_goes_on_where_it_was_left():
    search = DeadBlockSearch(TIGHT_AND_DEAD, budget := Budget(1))
    while not (proof := search.run(float("inf"), nodes=1)):
        assert budget.nodes < 10_000
    assert check_proof(TIGHT_AND_DEAD, proof)

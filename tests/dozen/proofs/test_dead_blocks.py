import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEAD, records

from dozen_solver import GOAL, Board, DeadBlock, check_proof, solve
from dozen_solver.proofs.block_states import BlockStates, Outcome
from dozen_solver.proofs.dead_blocks import Block, tight_blocks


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


@pytest.mark.slow
@given(st.lists(st.sampled_from([1, 2, 3, 97, 98, 99]), min_size=9, max_size=9), st.integers(2, 3))
@settings(max_examples=200)
def test_exploring_a_block_agrees_with_the_checker(values, size):
    checkered = [min(v, 100 - v) if k % 2 else max(v, 100 - v) for k, v in enumerate(values)]
    board = Board([checkered[r % 3 * 3 + c % 3] for r in range(5) for c in range(5)])
    lines = tuple(range(size))
    states = BlockStates(board, Block(lines, lines).cells, limit=60)
    outcome = states.expand(100)
    proofs = [DeadBlock("FGH"[:size], "ABC"[:size], n) for n in {1, 4, states.found}]
    assert any(check_proof(board, proof) for proof in proofs) == (outcome == Outcome.CLOSED)


def test_a_block_is_listed_up_to_its_limit_and_no_further():
    record = max(records("tight.jsonl"), key=lambda r: r.get("block_states") or 0)
    rows = tuple(map("FGHIJ".index, record["rows"]))
    columns = tuple(map("ABCDE".index, record["columns"]))
    board, cells, count = Board(record["board"]), Block(rows, columns).cells, record["block_states"]
    assert BlockStates(board, cells, limit=count - 1).expand(count + 1) == Outcome.TOO_MANY
    states = BlockStates(board, cells, limit=count)
    outcomes = [states.expand(1) for _ in range(count + 1)]
    assert outcomes == [Outcome.PAUSED] * count + [Outcome.CLOSED]


def test_only_blocks_with_every_line_tight_are_tried():
    assert tight_blocks(GOAL) == []
    assert tight_blocks(DEAD) == [Block(rows=(0, 1), columns=(0, 1))]

import pytest
from support import DEAD

from dozen_solver import EXAMPLE, DeadBlock, check_proof


@pytest.mark.parametrize("proof", [("FG", "AB", 2), ("FH", "AB", 1), ("", "", 1), ("FGX", "AB", 1)])
def test_the_checker_refuses_false_proofs(proof):
    assert check_proof(DEAD, DeadBlock("FG", "AB", 1))
    assert not check_proof(DEAD, DeadBlock(*proof))


def test_a_block_that_reaches_the_goal_is_no_proof():
    assert not check_proof(EXAMPLE, DeadBlock("F", "A", 99))

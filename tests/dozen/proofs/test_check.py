import ast
import inspect

import numpy as np
import pytest
from support import DEAD

from dozen_solver import EXAMPLE, DeadBlock, InputError, check_proof
from dozen_solver.proofs import check


@pytest.mark.parametrize("proof", [("FG", "AB", 2), ("FH", "AB", 1), ("", "", 1), ("FGX", "AB", 1)])
def test_the_checker_refuses_false_proofs(proof):
    assert check_proof(DEAD, DeadBlock("FG", "AB", 1))
    assert not check_proof(DEAD, DeadBlock(*proof))


def test_a_block_that_reaches_the_goal_is_no_proof():
    assert not check_proof(EXAMPLE, DeadBlock("F", "A", 99))


@pytest.mark.parametrize("board", [str(DEAD), list(DEAD.cells), DEAD.rows, np.asarray(DEAD)])
def test_the_board_and_the_proof_may_come_in_any_of_their_forms(board):
    assert check_proof(board, {"rows": "FG", "columns": "AB", "states": 1})
    assert check_proof(board, ["FG", "AB", 1])
    assert not check_proof(board, {"rows": "FG", "columns": "AB", "states": 2})


@pytest.mark.parametrize("proof", [None, "FGA", {"rows": "FG"}, ("FG", "AB"), ("FG", 2, 1)])
def test_what_is_no_proof_is_refused(proof):
    with pytest.raises(InputError, match="a proof has rows"):
        check_proof(DEAD, proof)


def test_the_checker_takes_no_rule_from_the_rule_book():
    nodes = list(ast.walk(ast.parse(inspect.getsource(check))))
    imports = [node for node in nodes if getattr(node, "module", "") == "dozen_solver.board"]
    assert {name.name for node in imports for name in node.names} == {"as_board", "BoardLike"}
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert attributes & set(dir(type(DEAD))) == {"cells"}

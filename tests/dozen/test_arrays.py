import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEAD, boards, children, near_goal
from table_layouts import grid, wide

from dozen_solver import (
    EXAMPLE,
    GOAL,
    MOVES,
    Board,
    IllegalMoveError,
    InputError,
    apply_moves,
    deal,
    estimate,
    legal_move_mask,
    lower_bounds,
    successors,
)
from dozen_solver.network import weights
from dozen_solver.network.forward import evaluate
from dozen_solver.network.layout import ONE, WORK_SIZE
from dozen_solver.packed.batches import SLICE
from dozen_solver.packed.boards import pack
from dozen_solver.proofs.bounds import lower_bound
from dozen_solver.proofs.pattern_store import pattern_database
from dozen_solver.simd.vectors import aligned

MANY = deal(SLICE + 3, seed=4)
ARRAY = np.array(MANY)
FUNCTIONS = {
    "successors": successors,
    "apply_moves": lambda batch: [apply_moves(batch, legal_move_mask(batch).argmax(axis=-1))],
    "lower_bounds": lambda batch: [lower_bounds(batch)],
    "estimate": estimate,
}
each_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)


@given(st.lists(boards, max_size=3))
@settings(max_examples=30)
def test_successors_and_apply_moves_follow_the_plain_rules(some):
    found, parents, moves = successors(some)
    expected = [(at, move) for at, board in enumerate(some) for move in board.legal_moves()]
    assert [(at, MOVES[move]) for at, move in zip(parents, moves, strict=True)] == expected
    assert list(map(Board, found.tolist())) == [c for board in some for c in children(board)]
    assert np.array_equal(apply_moves(np.array(some)[parents], moves), found)


def test_successors_number_their_parents_across_slices():
    found, parents, moves = successors(ARRAY)
    assert np.array_equal(np.nonzero(legal_move_mask(ARRAY)), [parents, moves])
    assert np.array_equal(apply_moves(ARRAY[parents], moves), found)
    assert (found - 12).min() == -11  # the cells are signed


def test_one_board_or_one_move_goes_with_many():
    found, _, moves = successors(EXAMPLE)
    assert np.array_equal(apply_moves(EXAMPLE, moves), found)
    assert np.array_equal(apply_moves([GOAL, GOAL], 0), [GOAL.after(MOVES[0])] * 2)


@given(boards, st.integers(0, len(MOVES) - 1))
def test_an_illegal_move_is_refused_as_the_plain_rules_refuse_it(board, move):
    try:
        expected = board.after(MOVES[move])
    except IllegalMoveError as plain:
        with pytest.raises(IllegalMoveError) as caught:
            apply_moves([GOAL, board], [0, move])
        assert (str(caught.value), caught.value.cell) == (f"moves[1]: {plain}", plain.cell)
    else:
        assert Board(apply_moves(board, move)) == expected


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([0, -1], r"moves\[1\] is -1"),
        ([0, 340], r"moves\[1\] is 340"),
        (np.array([0, 2**64 - 1], np.uint64), r"moves\[1\] is 1844"),
        ([0.0, 1.5], "whole numbers"),
        (MOVES[:2], "index MOVES"),
        ([0, 1, 2], "one move for each board"),
    ],
)
def test_what_is_no_move_is_refused(moves, words):
    with pytest.raises(InputError, match=words):
        apply_moves([GOAL, GOAL], moves)


def test_an_illegal_move_in_a_later_slice_is_named():
    with pytest.raises(IllegalMoveError, match=rf"moves\[{SLICE + 1}\]: J/9"):
        apply_moves(GOAL, [0] * (SLICE + 1) + [339])


@pytest.mark.slow
def test_the_bounds_are_the_solvers_and_admissible():
    assert lower_bounds(ARRAY).tolist() == [lower_bound(b, pattern_database()) for b in MANY]
    near = near_goal()
    assert (lower_bounds([board.cells for board in near]) <= list(near.values())).all()
    assert lower_bounds(DEAD) >= 30


def test_estimates_are_the_networks_in_plain_units():
    some = [GOAL, GOAL.after("A+1"), DEAD, *MANY]
    values, policy = np.zeros(len(some), np.int32), np.zeros((len(some), 340), np.int16)
    evaluate(pack(some), weights.load(), aligned(WORK_SIZE, np.int16), values, policy)
    distances, scores = estimate(some)
    assert distances.tolist() == [0, *np.maximum(values[1:] / ONE, 1)]
    assert np.array_equal(scores, np.where(legal_move_mask(some), policy / ONE, -np.inf))
    assert str(MOVES[scores[1].argmax()]) == "A-1"


@each_function
def test_any_integer_type_and_layout_gives_the_same(function):
    usual = ARRAY[:7]
    frozen = usual.copy()
    frozen.flags.writeable = False
    others = [usual.astype(kind) for kind in ("u1", "i1", ">i2", "u8")]
    others += [np.asfortranarray(usual), usual.repeat(2, axis=2)[..., ::2], usual.reshape(7, 25)]
    for other in [*others, frozen, MANY[:7]]:
        assert all(map(np.array_equal, function(other), function(usual)))


@each_function
@pytest.mark.parametrize("empty", [[], ARRAY[:0]])
def test_an_empty_batch_gives_empty_answers(function, empty):
    shapes = [(0, *answer.shape[1:]) for answer in function(ARRAY[:1])]
    assert [answer.shape for answer in function(empty)] == shapes


@pytest.mark.parametrize(
    "function", [successors, lower_bounds, estimate, lambda batch: apply_moves(batch, 0)]
)
@pytest.mark.parametrize("cell", [0, 100, -1, 256 + 12])
def test_a_cell_out_of_range_is_named(function, cell):
    batch = ARRAY[:4].copy()
    batch[2, 1, 3] = cell
    with pytest.raises(InputError, match=rf"boards\[2\]: cell GD is {cell},"):
        function(batch)


def test_a_dataframe_is_read_by_its_labels():
    one, both = legal_move_mask(EXAMPLE), legal_move_mask([EXAMPLE, GOAL])
    table = wide([EXAMPLE, GOAL]).iloc[:, ::-1]
    assert np.array_equal(legal_move_mask(grid(EXAMPLE).T.iloc[::-1]), one)
    assert np.array_equal(legal_move_mask(table.iloc[0]), one)
    assert np.array_equal(legal_move_mask(table.assign(name="a")), both)
    assert np.array_equal(legal_move_mask([grid(EXAMPLE).T, GOAL]), both)
    with pytest.raises(InputError, match="this labels 24"):
        legal_move_mask(table.rename(columns={"FA": "length"}))
    assert legal_move_mask(pd.DataFrame(columns=range(25), dtype=int)).shape == (0, 340)


@each_function
def test_a_frame_of_nullable_integers_is_read_as_any_other(function):
    table = wide([EXAMPLE, GOAL]).astype("Int64")
    assert all(map(np.array_equal, function(table), function([EXAMPLE, GOAL])))
    table.iloc[1, 7] = pd.NA
    with pytest.raises(InputError, match=r"boards\[1\]: cell GC is <NA>"):
        function(table)


@each_function
def test_a_mask_is_never_ignored(function):
    masked = np.ma.array(ARRAY[:3])
    assert all(map(np.array_equal, function(masked), function(ARRAY[:3])))
    masked[2, 1, 3] = np.ma.masked
    for given_as in (masked, list(masked), [list(board) for board in masked]):
        with pytest.raises(InputError, match="masked"):
            function(given_as)


def test_a_masked_move_or_cell_is_refused():
    with pytest.raises(InputError, match="moves are masked"):
        apply_moves(GOAL, np.ma.array([0, 1], mask=[False, True]))
    with pytest.raises(InputError, match="cell FA is masked"):
        Board(np.ma.masked_equal(np.asarray(EXAMPLE), 6))

import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from support import boards, children, is_classic, python, symmetries

from dozen_solver import EXAMPLE, GOAL, MOVES, Board, IllegalMoveError, InputError, Move, deal
from dozen_solver.deals import SplitMix, deal_stream


@pytest.mark.parametrize(("board", "counts"), [(GOAL, (290, 73_200)), (EXAMPLE, (142, 19_800))])
def test_counts_of_move_sequences(board, counts):
    after = children(board)
    assert (len(after), sum(len(child.legal_moves()) for child in after)) == counts


@given(boards)
def test_every_move_has_an_inverse(board):
    assert all(board.after([move, move.inverse]) == board for move in board.legal_moves())


@pytest.mark.slow
@given(boards, symmetries())
def test_symmetries_keep_the_children(board, image):
    assert Counter(map(image, children(board))) == Counter(children(image(board)))


def test_crossing_moves_need_not_commute():
    board = Board([95] + [12] * 24)
    assert board.after("A-9 F+9").cells[0] == 95
    with pytest.raises(IllegalMoveError, match=r"F\+9 is illegal: cell FA would go from 95 to 104"):
        board.after("F+9 A-9")


def test_a_refusal_names_its_cell_and_survives_pickling():
    with pytest.raises(IllegalMoveError, match="holds 56, which 3 does not divide") as caught:
        EXAMPLE.after("F/3")
    assert pickle.loads(pickle.dumps(caught.value)).cell == "FC"


def test_a_player_may_multiply_by_one_but_the_solver_does_not():
    assert EXAMPLE.after("A*1 J/1") == EXAMPLE
    assert len(MOVES) == 340
    assert Move("A", "*", 1) not in MOVES


@given(boards)
def test_boards_travel_as_text_arrays_and_pickles(board):
    assert Board.parse(str(board)) == Board(np.asarray(board)) == eval(repr(board)) == board
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.parametrize("cell", [0, 100, 5.5, True, "7", None, float("nan"), [1]])
def test_bad_cells_are_named(cell):
    with pytest.raises(InputError, match="cell FB"):
        Board([12, cell] + [12] * 23)


@pytest.mark.parametrize(
    "move",
    [
        *(Move("K", "+", 1), Move("A", "+", 10), Move("A", "%", 2), Move("A", "/", 0)),
        *(Move("A", "+", 1.5), Move("A", "+", "2"), Move([], "+", 2), 7, None),
    ],
)
def test_malformed_moves_are_refused(move):
    for use in (GOAL.allows, GOAL.after, lambda move: GOAL.after([move])):
        with pytest.raises(InputError, match="not a move"):
            use(move)


def test_allows_reads_one_move():
    assert GOAL.allows("F+2") and GOAL.allows(("F", "*", 1)) and not GOAL.allows("F/5")
    for text in ("Z+2", "F+2 F+2", ""):
        with pytest.raises(InputError):
            GOAL.allows(text)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([[5] * 3] * 3, "9 cells in 3 rows"),
        (np.full((4, 5), 5), "20 cells in 4 rows"),
        ([[5] * 3] * 5, "row F has 3 cells"),
        ([5] * 9, "not 9"),
        (itertools.repeat(5), "not over 10,000"),
        (set(range(1, 26)), "a board is 25 numbers"),
        (np.array(5), "a board is 25 numbers"),
    ],
)
def test_a_board_of_the_wrong_shape_is_described(cells, message):
    with pytest.raises(InputError, match=message):
        Board(cells)


@pytest.mark.parametrize("text", ["5 5 5 / 5 5 5 / 5 5 5", "5 5 5\n5 5 5\n5 5 5"])
def test_text_of_the_wrong_shape_has_its_cells_counted(text):
    with pytest.raises(InputError, match="this has 9 cells"):
        Board.parse(text)


def test_the_generator_is_splitmix64():
    assert SplitMix(0).word() == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (
            "classic",
            "70 28 68 96 13 / 3 39 86 58 42 / 63 71 48 23 75 / 87 9 60 53 16 / 48 49 73 93 59",
        ),
        (
            "uniform",
            "68 3 99 99 82 / 97 13 11 45 94 / 64 95 70 19 10 / 32 64 45 26 54 / 56 22 9 33 66",
        ),
        (
            "scramble",
            "16 4 74 17 89 / 20 8 78 21 93 / 22 10 80 23 95 / 16 4 74 17 89 / 15 3 55 16 67",
        ),
    ],
)
def test_seeds_never_change(kind, text):
    assert str(deal(3, seed=1, kind=kind)[2]) == text


def test_classic_deals_obey_the_1984_rule_and_uniform_ones_do_not():
    assert is_classic(EXAMPLE)
    classic, uniform = deal(300, seed=2), deal(300, seed=2, kind="uniform")
    assert all(map(is_classic, classic))
    assert not all(map(is_classic, uniform))
    assert any(len(set(board.cells)) < 25 for board in classic)
    assert {cell for board in classic for cell in board.cells} == set(range(1, 99))
    assert {cell for board in uniform for cell in board.cells} == set(range(1, 100))


def test_a_stream_can_start_anywhere():
    later = deal_stream(seed=3, kind="classic", start=7)
    assert list(itertools.islice(later, 3)) == deal(10, seed=3)[7:]


def test_import_and_help_load_no_numba():
    code = """if True:
        import sys, dozen_solver.cli as cli
        for command in ([], *([name] for name in cli.main.list_commands(None))):
            cli.main([*command, "--help"], standalone_mode=False)
        print("numba" in sys.modules)
    """
    assert python(code).endswith("False\n")

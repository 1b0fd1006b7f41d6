import pytest
from hypothesis import given
from hypothesis import strategies as st

from dozen_solver import MOVES, InputError, Move
from dozen_solver.notation.moves import keystrokes, parse_moves


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("F+2 a/3, b*4; C-1", "F+2 A/3 B*4 C-1"),
        ("fa2 AS3 dd2 am4", "F+2 A-3 D/2 A*4"),
        ("fa2aa3", "F+2 A+3"),
        ("A=66", "A+6 A+6"),
        ("A = 6 6", "A+6 A+6"),
        ("a.2b-99c=1", "A*2 B-9 B-9 C+1"),
        ("1. F+2\n2. A.3\n10) B - 4", "F+2 A*3 B-4"),
        ("1. F=2 2. A=3", "F+2 A+3"),
        ("1 F=2\n2 A\u00d73", "F+2 A*3"),
        ("- F+2\n- A\u00f73", "F+2 A/3"),
        ('["F+2", "A/3"]', "F+2 A/3"),
        ('{"board": [1], "moves": ["F+2"]}', "F+2"),
        ("Moves: F+2 -> A/3, then Bx2.", "F+2 A/3 B*2"),
    ],
)
def test_ways_to_write_moves(text, moves):
    assert " ".join(map(str, parse_moves(text))) == moves


@pytest.mark.parametrize("text", ["A+12", "A-12", "aa12", "A+0", "A=10", "A+2.5", "B=1 A+12"])
def test_an_operand_is_one_digit(text):
    with pytest.raises(InputError, match="one digit"):
        parse_moves(text)


@pytest.mark.parametrize("text", ["K+2", "A+", "A+1 2", "A%2", "F+2 F+2", ""])
def test_what_is_not_one_move(text):
    with pytest.raises(InputError):
        Move.parse(text)


@given(st.lists(st.sampled_from(MOVES)))
def test_keystrokes_read_back(moves):
    assert (
        parse_moves(keystrokes(moves)) == parse_moves(keystrokes(moves).replace(" ", "")) == moves
    )

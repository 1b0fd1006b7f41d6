import pytest

from solver_common.words import counted


@pytest.mark.parametrize(
    ("number", "noun", "expected"),
    [
        (0, "move", "0 moves"),
        (1, "wolf", "1 wolf"),
        (2, "wolf", "2 wolves"),
        (3, "missionary", "3 missionaries"),
        (3, "human", "3 humans"),
        (1200, "goose", "1,200 geese"),
        (10**20, "plan", "about 1.00e20 plans"),
    ],
)
def test_counted(number, noun, expected):
    assert counted(number, noun) == expected

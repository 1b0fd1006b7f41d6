import pytest

from solver_common.words import brief, counted, listed, plural, plurals, whole_number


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


@pytest.mark.parametrize(
    ("noun", "right", "stored"),
    [
        ("chief", "chiefs", "chieves"),
        ("deer", "deer", "deers"),
        ("person", "people", "persons"),
        ("fish", "fish", "fishes"),
        ("big wolf", "big wolves", "big wolves"),
        ("W", "Ws", "Ws"),
    ],
)
def test_plurals_are_right_and_those_in_stored_plans_are_still_read(noun, right, stored):
    assert plural(noun) == right and {right, stored} <= plurals(noun)


def test_listed():
    assert [listed(words, "or") for words in ("a", "ab", "abc")] == ["a", "a or b", "a, b or c"]


def test_brief_is_short_and_printable():
    assert brief("\x1b" + "a" * 999) == "'\\x1b" + "a" * 56 + "...'"
    assert brief([10**5000]) == "[a huge number]"


@pytest.mark.parametrize("wrong", [0, 4, 2.0, True, "2", None])
def test_whole_number(wrong):
    assert whole_number("n", 3, 1, 3, KeyError) == 3
    with pytest.raises(KeyError, match="n must be a whole number from 1 to 3, not"):
        whole_number("n", wrong, 1, 3, KeyError)

import pytest

from river_solver import (
    load,
    solve,
)


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("missionaries", {"cannibals": 4}, ["start already breaks a rule", "No larger boat"]),
        ("farmer", {"capacity": 1}, ["The boat is to blame", "capacity 2"]),
        ("torch", {"deadline": 16}, ["takes time 17", "capacity 3"]),
        ("weights", {"weights": "90,80,60,40", "limit": 99}, ["weight limit 100"]),
        ("conflicts", {"edges": "a-b,b-c,c-a"}, ["This rule blocks", "from the start"]),
    ],
)
def test_kinds_of_explanation(name, params, words):
    text = " ".join(str(solve(load(name, **params))).split())
    assert [word for word in words if word not in text] == []

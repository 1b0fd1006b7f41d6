import pytest


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["verify", "farmer", "HFWHCFH"], 0),
        (["verify", "farmer", *"HHHFWHCFH"], 0),
        (["verify", "farmer", "HFW"], 1),
        (["verify", "farmer", "impossible"], 1),
        (["verify", "farmer", "goat"], 2),
        (["verify", "farmer", "missing.txt"], 2),
        (["verify", "farmer", "."], 2),
        (["verify", "farmer", "H H " * 2000 + "H"], 1),
        (["verify", "farmer"], 2),
        (["solve", "-p", "capacity"], 2),
        (["solve", "--within", "nan"], 2),
        (["solve", "--limit", "-1"], 2),
        (["solve", "--max-states", "3"], 3),
        (["solve", "x" * 5000], 2),
        (["graph", "-o", "g.pdf"], 2),
        (["graph", "-o", "nowhere/g.svg"], 2),
        (["graph", "torch", "-p", "times=1,2,3,4,5,6,7,8", "-o", "g.svg"], 3),
        (["analyze", "couples", "--sweep", "couples=1..999999999"], 2),
        (["generate", "--size", "99"], 2),
        (["generate", "--unsolvable", "2"], 2),
    ],
)
def test_exit_status(run, args, status):
    result = run(*args)
    assert result.exit_code == status and result.output

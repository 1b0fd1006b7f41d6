"""The search's fingerprint: moves, bounds and node counts under a fixed width.

A change that is not meant to alter the search must leave ``data/pin.json`` alone. One that is meant
to runs this file as a script, which writes the pin again, and says so in its commit.
"""

import json
from pathlib import Path

import pytest

from dozen_solver import deal, solve

DATA = Path(__file__).parent / "data"
PIN = DATA / "pin.json"


def stored_board(name, number):
    return json.loads((DATA / name).read_text().splitlines()[number])["board"]


def searches():
    """Each pinned search: its name, its board and its options."""
    for number, board in enumerate(deal(4, seed=2026)):
        for width in (1, 16, 200):
            yield f"deal {number}, width {width}", board, {"width": width}
    yield "two threads", deal(seed=2027)[0], {"width": 1_000, "threads": 2}
    yield "handmade", deal(seed=2027)[0], {"width": 4, "heuristic": "handmade"}
    for number in (0, 1, 2, 3, 20, 40):
        yield f"nearly locked {number}", stored_board("tight.jsonl", number), {"width": 32}
    for number in (0, 11, 16, 18, 20, 23, 26, 31):
        board = stored_board("scrambles.jsonl", number)
        yield f"IDA* on scramble {number}", board, {"width": 20, "method": "ida"}


def fingerprint(board, options):
    found = solve(board, **options)
    return {
        "status": found.status,
        "moves": " ".join(map(str, found.moves or ())),
        "lower_bound": found.lower_bound,
        "nodes": found.nodes,
    }


SEARCHES = {name: (board, options) for name, board, options in searches()}


@pytest.mark.parametrize("name", SEARCHES)
def test_the_search_is_as_pinned(name):
    assert fingerprint(*SEARCHES[name]) == json.loads(PIN.read_text())[name]


if __name__ == "__main__":
    pin = {name: fingerprint(*search) for name, search in SEARCHES.items()}
    PIN.write_text(json.dumps(pin, indent=1) + "\n")

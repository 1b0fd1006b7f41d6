import pytest

from river_solver import (
    generate,
    solve,
    verify,
)
from river_solver.puzzles.families import FAMILIES
from river_solver.puzzles.files import from_data


@pytest.mark.parametrize("family", FAMILIES)
def test_generated_puzzles(family):
    records = list(generate(6, 3, families=family, unsolvable=0.5))
    assert [record["answer"]["status"] for record in records] == ["unsolvable", "solved"] * 3
    assert len({record["text"] for record in records}) == 6
    for record in records:
        puzzle = from_data(record["definition"])
        assert puzzle.size == 6 and record["text"].startswith(str(puzzle))
        if plan := solve(puzzle).plan:  # in the form that the text asks for
            lines = "\n".join(", ".join(trip.load) for trip in plan)
            assert verify(puzzle, lines).cost == record["answer"]["cost"]

"""How much of a file is held while its lines are read."""

import io

from dozen_solver.notation.text import read_lines

LINES = b"a line of plain text\n" * 50_000


def test_a_plain_file_is_read_only_as_far_as_its_lines_are_wanted():
    file = io.BytesIO(LINES)
    lines = read_lines(file)
    assert next(lines) == "a line of plain text"
    assert file.tell() < len(LINES) / 2

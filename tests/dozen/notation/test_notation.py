import contextlib
import io
import itertools
import json
import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, LINE, boards

from dozen_solver import EXAMPLE, GOAL, Board, InputError
from dozen_solver.notation.boards import read_boards
from dozen_solver.notation.display import board_text
from dozen_solver.notation.moves import parse_moves
from dozen_solver.notation.nested import LONGEST_LINE, read_lines

ARRAY = np.asarray(EXAMPLE)
FRAME = pd.DataFrame(ARRAY, index=list("FGHIJ"), columns=list("ABCDE"))


def read(text, encoding="utf-8"):
    return list(read_boards(read_lines(io.BytesIO(text.encode(encoding)))))


class Unseekable(io.BytesIO):
    def seekable(self):
        return False


def rows(pattern, separator=" ", between="\n", cell="{}"):
    return between.join(
        pattern.format(separator.join(map(cell.format, row)), name=name, number=number)
        for number, (name, row) in enumerate(zip("FGHIJ", EXAMPLE.rows, strict=True), 1)
    )


GRID = rows("{}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "case", json.loads((DATA / "inputs.json").read_text()), ids=lambda c: c["name"]
)
def test_the_listed_forms(case, encoding):
    entries = read(case["text"], encoding)
    if "boards" in case:
        assert [list(entry.board.cells) for entry in entries] == case["boards"]
    else:
        [entry] = entries
        assert entry.board is None
        assert all(word in entry.error for word in case["error_mentions"])


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_csv(),
        FRAME.to_csv(sep="\t"),
        FRAME.to_csv(index=False),
        FRAME.to_csv(quoting=1),
        FRAME.astype(float).to_csv(sep=";", decimal=","),
        FRAME.to_string(),
        FRAME.iloc[::-1].to_csv(),
        FRAME[list("BACDE")].to_csv(),
        FRAME.T.to_csv(),
        FRAME.to_html(header=False, index=False),
        pd.DataFrame(ARRAY).to_csv(),
        pd.DataFrame(ARRAY).to_csv(index=False),
        pd.DataFrame(ARRAY).to_string(),
        pd.DataFrame([ARRAY.ravel()]).to_csv(),
        repr(ARRAY),
        repr(ARRAY.astype(np.uint8)),
        str(ARRAY.astype(float)),
        str(ARRAY.ravel()),
        str(EXAMPLE.rows),
        str(list(EXAMPLE.cells)),
        repr(EXAMPLE),
        json.dumps(EXAMPLE.rows, indent=2),
        json.dumps(EXAMPLE.cells, indent=2),
        json.dumps({"name": "a [7", "board": EXAMPLE.cells, "length": 38}),
        json.dumps({"boards": [EXAMPLE.rows]}, indent=1),
        "board = [\n" + rows("    [{}],", ", ") + "\n]",
        "[" + rows("{}", between="; ") + "]",
        "{" + rows("{{{}}}", ", ", ", ") + "}",
        "| | A | B | C | D | E |\n|---|--:|--:|--:|--:|--:|\n" + rows("| **{name}** | {} |", " | "),
        "┌──┬──┐\n" + rows("│ {} │", " │ ", "\n├──┼──┤\n") + "\n└──┴──┘",
        "\\begin{tabular}{rrrrr}\n" + rows("{} \\\\", " & ") + "\n\\end{tabular}",
        "\tA\tB\tC\tD\tE\n" + rows("{number}\t{}", "\t"),
        "sep=;\nPuzzle 3;;;;\n;;;;\n" + rows("{};", ";"),
        "Board of 2024-01-05\n=====\n" + GRID + "\n\nGood luck!",
        "```\n" + GRID + "\n```",
        rows("Row {number}: {}"),
        rows("{name}: {}", ", "),
        rows("{name} {}", between=" / "),
        rows("{}", between="\r"),
        rows("{}", between="\r\r\n"),
        rows("{}", "\u00a0"),
        rows("{}", cell="{:.18e}"),
        rows("{}", cell="{:02}"),
        rows("{}  # note 5"),
        "\n".join(map(str, EXAMPLE.cells)),
        f"Board 7: {LINE}",
        f"1. {LINE}",
        f"tuesday,{LINE.replace(' ', ',')}",
        board_text(EXAMPLE),
        f"np.array({list(EXAMPLE.cells)})",
        rows("{name} {}", ", "),
        rows("{}", ",", " "),
        "A B C D E\n" + rows("{name} | {}"),
        "# the total score is low\n" + GRID,
        "My very hard Tuesday puzzle\n" + GRID,
        f"My hard puzzle, {LINE}",
        f"# 5 4 3 2 1\n{GRID}",
        f'"{LINE}"',
        f"#{LINE}\n# {LINE}\n{LINE}",
    ],
)
def test_other_ways_to_write_a_board(text):
    assert [(entry.board, entry.error) for entry in read(text)] == [(EXAMPLE, "")]


@pytest.mark.parametrize(
    "text",
    [
        f"7 {LINE}",
        f"1 2 3 4 5\n{GRID}",
        f"{GRID}\n1 2 3 4 5",
        GRID.replace("56 88", "5,6"),
        GRID.replace("6 12", "x 12"),
        GRID.replace("6 12", "x 6 12"),
        GRID.replace("6 12", "6 1e2"),
        GRID.replace("6 12", "6 1²"),
        GRID.replace("6 12", "6 \u221212"),
        LINE.replace("56 88", "5,6"),
        LINE.replace("56 88", "1/2"),
        LINE.replace(" ", ",").replace("56,", "56,,"),
        rows("{}", ";").replace("56", "5,6"),
        str(EXAMPLE).replace("96 / 22", "/ 96 22"),
        json.dumps([EXAMPLE.cells[:4], EXAMPLE.cells[4:10], *EXAMPLE.rows[2:]]),
        json.dumps({"cells": EXAMPLE.cells}),
        json.dumps({"board": None}),
        json.dumps(EXAMPLE.rows)[:-1],
        "[" * 100_000 + "]" * 100_000,
        LINE.replace("56", "9" * 5000),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_ambiguous_or_wrong_is_refused(text):
    assert all(entry.board is None and entry.error for entry in read(text))


@pytest.mark.parametrize(
    "bad",
    [
        *("1 2 3", LINE[2:], "garbage", '{"board": [1, 2', "[[1, 2", "[", "1 2 3 4 5", "a b c"),
        *('6,"12,56', "<table>", "6 \0 12", '{"status": "invalid"}', LINE.replace(" ", "\xff")),
        "1 " * 100_000,
        "1" * (LONGEST_LINE + 1),
    ],
    ids=lambda text: ascii(text[:20]),
)
@pytest.mark.parametrize("stream", [io.BytesIO, Unseekable])
def test_a_bad_line_costs_no_other_board(bad, stream):
    data = f"{LINE}\n{LINE}\n{bad}\n{LINE}\n".encode("latin-1")
    entries = read_boards(read_lines(stream(data)))
    assert [(entry.line, entry.board) for entry in entries] == [
        (1, EXAMPLE),
        (2, EXAMPLE),
        (3, None),
        (4, EXAMPLE),
    ]


def test_many_boards_with_titles_or_no_gaps():
    other = board_text(GOAL)
    for text in (f"{GRID}\n{other}", f"One\n{LINE}\nTwo\n{GOAL}", str(np.array([EXAMPLE, GOAL]))):
        assert [entry.board for entry in read(text)] == [EXAMPLE, GOAL]
    with pytest.raises(InputError, match="only one board"):
        Board.parse(f"{GRID}\n{GRID}")


@pytest.mark.parametrize(
    ("text", "shape"),
    [("5 5 5 / 5 5 5 / 5 5 5", "9 cells in 3 rows"), ("5, 5; 5, 5", "4 cells in 2 rows")],
)
def test_the_rows_on_one_line_are_counted(text, shape):
    with pytest.raises(InputError, match=shape):
        Board.parse(text)


def test_five_grids_need_gaps_or_labels_to_tell_them_from_five_columns():
    for text in ("\n\n".join([GRID] * 5), "\n".join([rows("{name} {}")] * 5)):
        assert [entry.board for entry in read(text)] == [EXAMPLE] * 5
    [entry] = read("\n".join([GRID] * 5))
    assert "put a blank line between the grids" in entry.error


@pytest.mark.parametrize("heads", [["Mon", "Tue", "Wed", "Thu", "Fri"], ["A B C D E"] * 5])
@pytest.mark.parametrize("gap", ["    ", "\t\t"])
def test_five_grids_side_by_side_are_refused(heads, gap):
    lines = [heads, *([row] * 5 for row in GRID.split("\n"))]
    assert not any(entry.board for entry in read("\n".join(map(gap.join, lines))))


def test_a_windows_title_and_binary_data():
    assert read(f"Café\n{GRID}", "cp1252")[0].board == EXAMPLE
    with pytest.raises(InputError, match="not text"):
        read("PK\x03\x04\x00\x00\x00\x01\n" * 9)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "line", "message"),
    [("[", " " * 999, "brackets"), ("<table>", "x" * 999, "tags"), ("", "1 2 3 4 5", "rows")],
    ids=["brackets", "tags", "rows"],
)
def test_what_never_ends_is_refused_at_its_limit(first, line, message, monkeypatch):
    monkeypatch.setattr("dozen_solver.notation.boards.MOST_ROWS", 1_000)
    with pytest.raises(InputError, match=message):
        list(read_boards(itertools.chain([first], itertools.repeat(line))))


@pytest.mark.parametrize(
    "lines",
    [
        [LINE],
        [json.dumps({"board": EXAMPLE.cells})],
        [",".join(f"c{n}" for n in range(25)), LINE.replace(" ", ",")],
        ['{"board": [6, 12,', json.dumps({"board": EXAMPLE.cells})],
        ["<table>", LINE],
        [*GRID.split("\n"), ""],
    ],
    ids=lambda lines: lines[0][:12],
)
def test_a_board_is_given_before_the_next_line_is_asked_for(lines):
    def arriving():
        yield from lines
        raise AssertionError("the reader waits for more")

    assert next(entry.board for entry in read_boards(arriving()) if entry.board) == EXAMPLE


@contextlib.contextmanager
def open_pipe(data):
    """A pipe that holds ``data``, and whose writer has not finished."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as reader, os.fdopen(writing, "wb", buffering=0) as writer:
        writer.write(data)
        yield reader


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_pipe_gives_a_line_before_it_ends(encoding):
    with open_pipe("Café\r\n".encode(encoding)) as pipe:
        assert next(read_lines(pipe)) == "Café"


def test_a_board_with_bad_bytes_does_not_pass_for_a_title():
    damaged = GRID.replace(" ", "\N{NO-BREAK SPACE}")
    pipe = Unseekable(f"Café\n{damaged}\n\nCafé\n{GRID}".encode("cp1252"))
    assert [entry.board for entry in read_boards(read_lines(pipe))] == [*[None] * 5, EXAMPLE]


def test_a_plain_file_is_read_only_as_far_as_its_lines_are_wanted():
    data = b"a line of plain text\n" * 50_000
    file = io.BytesIO(data)
    lines = read_lines(file)
    assert next(lines) == "a line of plain text"
    assert file.tell() < len(data) / 2


@given(boards, st.data())
def test_a_stray_character_never_changes_two_cells(board, data):
    text = data.draw(st.sampled_from([str(board), board_text(board), str(np.asarray(board))]))
    at, stray = data.draw(st.integers(0, len(text))), data.draw(st.sampled_from(" ,;.-/x7\n[]:#"))
    for entry in read(text[:at] + stray + text[at + data.draw(st.integers(0, 1)) :]):
        if entry.board:
            assert sum(a != b for a, b in zip(entry.board.cells, board.cells, strict=True)) <= 1


@given(st.text('0123456789 ,;/\n[]{}"AFfx=+-.:#e', max_size=80))
def test_any_text_gives_entries_or_a_clear_error(text):
    assert all(entry.board or entry.error for entry in read(text))
    with contextlib.suppress(InputError):
        assert all(1 <= move.digit <= 9 for move in parse_moves(text))


@pytest.mark.parametrize("error", ["#N/A", "n/a", "#DIV/0!", "#NAME?"])
@pytest.mark.parametrize("across", [5, 25])
def test_a_spreadsheets_error_is_a_bad_cell_and_not_a_comment(error, across):
    cells = [error, *map(str, EXAMPLE.cells[1:])]
    rows = [",".join(cells[at : at + across]) for at in range(0, 25, across)]
    bad, good = read_boards([*rows, "", str(EXAMPLE)])
    assert (bad.line, bad.error[:10], good.board) == (1, "cell FA is", EXAMPLE)

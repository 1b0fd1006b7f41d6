"""Tables give the board that their labels describe, or a refusal, and never another board."""

import io
import json
import os
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, LINE, boards, python
from table_layouts import NAMES, WRITERS, grid, long_shapes, shapes, wide

from dozen_solver import EXAMPLE, Board, InputError, deal
from dozen_solver.notation.boards import read_boards
from dozen_solver.notation.nested import read_lines

OTHER = deal(1, seed=5)[0]
SHAPES = shapes(EXAMPLE, OTHER)
ARRAY = np.asarray(EXAMPLE)
CELLS = LINE.replace(" ", ",")
HEADER = ",".join(NAMES)
ONE_TO_25 = Board(range(1, 26))
NUMBERED = wide([EXAMPLE]).set_axis(range(1, 26), axis=1)
FOUR = grid(EXAMPLE, "1 and A").iloc[:, :4]
WORDS = ["north", "east", "south", "west"]


def entries(text):
    return list(read_boards(read_lines(io.BytesIO(text.encode()))))


def read(text):
    return [entry.board or entry.error for entry in entries(text)]


def boards_in(text):
    return [entry.board for entry in entries(text) if entry.board]


def saved(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


LISTED = [
    *json.loads((DATA / "tables.json").read_text()),
    *json.loads((DATA / "more-tables.json").read_text()),
]
TWO_READINGS = {"five grids side by side", "a board in each column", "five boards sorted by row"}


@pytest.mark.parametrize("case", LISTED, ids=lambda case: case["name"])
def test_the_listed_tables(case):
    expected = [] if case["name"] in TWO_READINGS else case.get("boards", [])
    found = entries(case["text"])
    assert [list(entry.board.cells) for entry in found if entry.board] == expected
    assert any(entry.error for entry in found) == (not expected)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_export_of_every_shape(shape):
    frame, expected = SHAPES[shape]
    for name, write in WRITERS.items():
        assert read(write(frame)) == expected, name


@pytest.mark.parametrize("shape", long_shapes(EXAMPLE, OTHER))
def test_a_table_with_a_cell_in_each_row_is_refused(shape):
    frame = long_shapes(EXAMPLE, OTHER)[shape]
    for name, write in WRITERS.items():
        assert boards_in(write(frame)) == [], name
    with pytest.raises(InputError):
        Board(frame)


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
def test_json_that_is_not_records_is_refused_with_the_fix(orient):
    for frame, _ in SHAPES.values():
        [error] = read(frame.to_json(orient=orient))
        assert 'orient="records"' in error


@pytest.mark.parametrize("columns", ["ABCDE", range(1, 6), [*WORDS, "middle"]])
@pytest.mark.parametrize("index", [None, "row"])
def test_no_other_column_stands_in_for_one_of_cells(columns, index):
    frame = grid(EXAMPLE, "1 and A").set_axis(list(columns), axis=1).rename_axis(index)
    blank = frame.astype(float)
    blank.iloc[:, 2] = np.nan
    for name, write in WRITERS.items():
        for damaged in (blank, frame.iloc[:, :4], frame.iloc[:, 1:].assign(length=34)):
            assert boards_in(write(damaged)) == [], name


@pytest.mark.slow
@settings(max_examples=50)
@given(boards, boards, st.sampled_from(list(SHAPES)), st.sampled_from(list(WRITERS)), st.randoms())
def test_a_lost_cell_or_permuted_labels_never_give_another_board(one, two, shape, writer, rng):
    frame, expected = shapes(one, two)[shape]
    rows, columns = range(frame.shape[0]), range(frame.shape[1])
    permuted = frame.iloc[rng.sample(rows, len(rows)), rng.sample(columns, len(columns))]
    assert set(boards_in(WRITERS[writer](permuted))) <= set(expected)

    for whole in (frame, permuted):
        holed = whole.astype(object)
        holed.iloc[rng.choice(rows), rng.choice(columns)] = np.nan
        assert set(boards_in(WRITERS[writer](holed))) <= set(expected)


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_field_removed_with_its_delimiter_never_gives_another_board(shape, delimiter):
    frame, expected = SHAPES[shape]
    lines = frame.to_csv(sep=delimiter).splitlines()
    fields = lines[1].split(delimiter)
    for at in range(len(fields)):
        cut = delimiter.join(fields[:at] + fields[at + 1 :])
        assert set(boards_in("\n".join([lines[0], cut, *lines[2:]]))) <= set(expected), cut


@pytest.mark.parametrize(
    "text",
    [
        saved(ARRAY),
        saved(ARRAY.ravel(), fmt="%d"),
        saved(ARRAY[:, ::-1], delimiter=",", header="E,D,C,B,A", footer="end"),
        saved(ARRAY.reshape(1, 25)[:, ::-1], fmt="%d", header=" ".join(NAMES[::-1])),
        grid(EXAMPLE).assign(total=ARRAY.sum(axis=1)).to_csv(),
        grid(EXAMPLE).set_axis(["top", "upper", "middle", "lower", "bottom"]).to_csv(),
        grid(EXAMPLE).rename(index="Zeile {}".format).iloc[::-1].to_csv(),
        grid(EXAMPLE).assign(**{"": list("FGHIJ")}).iloc[::-1].to_csv(index=False),
        grid(EXAMPLE).style.to_html(),
        grid(EXAMPLE)._repr_html_(),
        EXAMPLE._repr_html_(),
        pd.Series(EXAMPLE.cells, NAMES).iloc[::-1].to_json(),
        NUMBERED.rename_axis("id").to_string(),
        NUMBERED.assign(length=34).to_csv(sep=" ", index=False),
        wide([EXAMPLE]).rename_axis("ID").to_csv(),
        wide([EXAMPLE]).assign(note='a note, "quoted" #1').to_csv(),
        f"name,{HEADER},note\nPuzzle #3,{CELLS},a;b;c;d;e",
        f"name,{HEADER}\nSeed: 3,{CELLS}",
        f"name,{HEADER}\n#hard,{CELLS}",
        f"id,board,length\n3,{LINE},34",
        f'id,start\n3,"[{CELLS}]"',
        wide([EXAMPLE]).iloc[:, ::-1].to_json(orient="records", lines=True),
        grid(EXAMPLE).to_json(orient="values"),
        grid(EXAMPLE).set_axis(range(3, 8)).to_csv(),
    ],
    ids=lambda text: ascii(text[:25]),
)
def test_other_tables(text):
    assert read(text) == [EXAMPLE]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{HEADER},length\n{CELLS}", 2, "26 fields, and this row has 25"),
        (f"{HEADER}\n{CELLS},34", 2, "25 fields, and this row has 26"),
        (f"id,{HEADER[3:]}\n{CELLS}", 2, "this labels 24"),
        (f"{HEADER.replace('FB', 'FA')}\n{CELLS}", 2, "each once"),
        (f"1,{CELLS[2:]},", 1, "may be row numbers"),
        (f"{CELLS},34", 1, "no header says"),
        (",".join(map(str, range(25, 0, -1))) + f"\n{CELLS}", 2, "a header or a board"),
        (grid(EXAMPLE).set_axis(list("FGGIJ")).to_csv(), 2, "do not name five rows"),
        (grid(EXAMPLE).T.to_csv(header=False), 1, "A to E must label the columns"),
        (grid(EXAMPLE).T.to_csv(index=False), 2, "A to E must label the columns"),
        (grid(EXAMPLE, "1 and A").assign(E=None).to_csv(header=False), 1, "may be row numbers"),
        (FOUR.rename_axis("#").to_csv(), 2, "this labels 4"),
        (FOUR.assign(E=np.nan).to_string(na_rep=""), 2, "may be row numbers"),
        (FOUR.set_axis(WORDS, axis=1).assign(par=34).to_csv(index=False), 2, "5 or 25 columns"),
        (grid(EXAMPLE).to_html().replace("<td>", "<td colspan=2>", 1), 1, "merged cells"),
        (NUMBERED.iloc[:, 1:].to_csv(), 2, "this labels 24"),
        (pd.DataFrame([EXAMPLE.cells] * 5).T.to_csv(), 2, "transpose the table"),
        (wide([EXAMPLE] * 5, "c1").iloc[:, 20:].to_csv(), 2, "5 or 25 columns"),
        (grid(EXAMPLE).to_html().replace("<td>9</td>", "<td></td>"), 21, "cell GC is empty"),
    ],
    ids=lambda value: ascii(value)[:25],
)
def test_a_refusal_names_the_line_and_the_cause(text, line, cause):
    [entry] = entries(text)
    assert (entry.line, entry.board) == (line, None)
    assert cause in entry.error


def test_the_solvers_own_csv_reads_back():
    text = (
        f"{HEADER},status,length,lower_bound,optimal,moves,nodes,seconds,error\n"
        f"{CELLS},solved,2,1,False,F+2 A/3,9,0.1,\n"
        f'{"," * 25}invalid,,,,,,,"line 2: expected a board, not 1 2 3"\n'
        f"{CELLS},unknown,,1,False,,9,0.1,\n"
    )
    assert [entry.board for entry in entries(text)] == [EXAMPLE, None, EXAMPLE]


def test_a_census_shard_reads_as_its_boards():
    shard = min((DATA / "census-v1").rglob("*.csv"))
    assert read(shard.read_text()) == list(map(Board.parse, pd.read_csv(shard)["board"]))


def test_a_header_holds_past_blank_lines_and_bad_rows():
    header, row = wide([EXAMPLE]).iloc[:, ::-1].to_csv().splitlines()
    text = "\n".join([header, row, "", row, "a,b,c", row, "x," * 25 + "x", row, header, row])
    assert boards_in(text) == [EXAMPLE] * 5


def test_tables_and_plain_boards_may_follow_one_another():
    parts = [grid(EXAMPLE).to_csv(), saved(OTHER), LINE, wide([OTHER]).to_csv(), LINE]
    assert read("\n\n".join(parts)) == [EXAMPLE, OTHER, EXAMPLE, OTHER, EXAMPLE]


def test_one_to_25_is_a_board_unless_it_stands_over_others():
    line = " ".join(map(str, ONE_TO_25.cells))
    assert read(line) == read(saved(ONE_TO_25, fmt="%d", delimiter=",")) == [ONE_TO_25]
    assert read(f"{HEADER}\n{CELLS}\n\n{NUMBERED.to_csv(index=False)}") == [EXAMPLE] * 2
    assert read(f"{LINE}\n{line}\n{LINE}") == [EXAMPLE, ONE_TO_25, EXAMPLE]
    assert [entry.board for entry in entries(f"{line}\n{LINE}")] == [None, EXAMPLE]


@pytest.mark.parametrize("shape", [name for name in SHAPES if len(SHAPES[name][1]) == 1])
def test_a_dataframe_is_read_by_its_labels(shape):
    frame, _ = SHAPES[shape]
    assert Board(frame) == Board(frame.iloc[::-1]) == EXAMPLE


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame([EXAMPLE.cells], columns=range(1, 26)),
        pd.DataFrame(ARRAY.astype(float), index=[10, 20, 30, 40, 50]),
        pd.DataFrame({"board": [LINE], "length": [34]}),
        pd.Series(EXAMPLE.cells),
        pd.Series(EXAMPLE.cells).sort_values(),
        pd.Series(EXAMPLE.cells, range(0, 50, 2)),
        wide([EXAMPLE]).assign(length=34).iloc[0, ::-1],
        grid(EXAMPLE).unstack(),
        grid(EXAMPLE).iloc[:, ::-1].to_records(),
        grid(EXAMPLE).iloc[:, ::-1].to_dict("records"),
        dict(enumerate(EXAMPLE.cells, 1)),
    ],
    ids=lambda data: type(data).__name__,
)
def test_other_labelled_data(data):
    assert Board(data) == EXAMPLE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (wide([EXAMPLE, OTHER]), "only one board"),
        (grid(EXAMPLE).replace(9, np.nan), "cell GC is 'nan'"),
        (grid(EXAMPLE).iloc[:3], "15 cells in 3 rows"),
        (pd.DataFrame(np.full((3, 3), 5)), "this labels 3"),
        (pd.DataFrame(), "empty"),
        ({}, "empty"),
    ],
)
def test_labelled_data_that_is_no_board(data, cause):
    with pytest.raises(InputError, match=cause):
        Board(data)


def test_reading_does_not_import_pandas():
    code = "import sys, dozen_solver as d; d.Board(dict(enumerate([5] * 25))); print(*sys.modules)"
    assert "pandas" not in python(code).split()


PIECES = [*"0123456789,;|\t\n \"'[]{}()<>/:#.-&\\\0AFcr", "\n\n", "<td>", "</table>", "null", "1e9"]


@pytest.mark.slow
def test_fuzzed_tables_give_entries_or_a_clear_error():
    """Set FUZZ_ROUNDS for a longer run."""
    rng = random.Random(1)
    samples = [write(frame) for frame, _ in SHAPES.values() for write in WRITERS.values()]
    samples += [case["text"] for case in json.loads((DATA / "inputs.json").read_text())] * 10
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "400"))):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 6)):
            at, other = rng.randint(0, len(text)), rng.choice(samples)
            start = rng.randint(0, len(other))
            piece = rng.choice(["", rng.choice(PIECES), other[start : start + rng.randint(1, 200)]])
            text = text[:at] + piece + text[at + rng.choice([0, 1, 1, 5, 100]) :]
        try:
            found = entries(text)
        except InputError as error:
            assert "not text" in str(error), text
        else:
            assert found and all(bool(entry.board) != bool(entry.error) for entry in found), text

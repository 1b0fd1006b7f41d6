"""Boards as DataFrames in many shapes, and the ways in which people export those."""

import csv
import io

import numpy as np
import pandas as pd

NAMES = [row + column for row in "FGHIJ" for column in "ABCDE"]
CELL_LABELS = {
    "FA": NAMES,
    "fa": [name.lower() for name in NAMES],
    "AF": [name[::-1] for name in NAMES],
    "c1": [f"c{n}" for n in range(1, 26)],
    "cell_00": [f"cell_{n:02}" for n in range(25)],
    "Cell 1": [f"Cell {n}" for n in range(1, 26)],
    "r1c1": [f"r{row}c{column}" for row in range(1, 6) for column in range(1, 6)],
    "x0y0": [f"x{column}y{row}" for row in range(5) for column in range(5)],
    "m11": [f"m{row}{column}" for row in range(1, 6) for column in range(1, 6)],
    "0": list(range(25)),
}
GRID_LABELS = {
    "F and A": (list("FGHIJ"), list("ABCDE")),
    "f and a": (list("fghij"), list("abcde")),
    "1 and A": (range(1, 6), list("ABCDE")),
    "0 and 0": (range(5), range(5)),
    "1 and 1": (range(1, 6), range(1, 6)),
    "F and Column A": (list("FGHIJ"), [f"Column {name}" for name in "ABCDE"]),
    "F and Col 1": (list("FGHIJ"), [f"Col {n}" for n in range(1, 6)]),
    "r1 and col1": ([f"r{n}" for n in range(1, 6)], [f"col{n}" for n in range(1, 6)]),
}


def grid(board, labels="F and A"):
    index, columns = GRID_LABELS[labels]
    return pd.DataFrame(np.asarray(board), index=index, columns=columns)


def wide(boards, labels="FA"):
    index = range(7, 7 + len(boards))
    return pd.DataFrame([board.cells for board in boards], index, CELL_LABELS[labels])


def tidy(boards, rows="FGHIJ", columns="ABCDE"):
    return pd.DataFrame(
        {"board": number, "row": rows[row], "col": columns[column], "value": value}
        for number, board in enumerate(boards, 1)
        for (row, column), value in np.ndenumerate(board)
    )


def with_extras(frame):
    return frame.assign(length=34).pipe(lambda f: f.assign(seed=7)[["seed", *f.columns]])


def shapes(one, two):
    """Each shape's frame and boards. Every one is labelled, so its order does not matter."""
    frames = {f"grid, {labels}": grid(one, labels) for labels in GRID_LABELS}
    frames |= {
        "grid, transposed": grid(one).T,
        "grid, named index": grid(one).rename_axis("row"),
        "grid, numbered, named index": grid(one, "1 and 1").rename_axis("row"),
        "grid, row column": grid(one).rename_axis("row").reset_index(),
        "grid, extra columns": with_extras(grid(one)),
    }
    pairs = {f"wide, {labels}": wide([one, two], labels) for labels in CELL_LABELS}
    pairs |= {
        "wide, extra columns": with_extras(wide([one, two], "c1")),
        "wide, id": wide([one, two]).rename_axis("id"),
    }
    singles = {name: (frame, [one]) for name, frame in frames.items()}
    return singles | {name: (frame, [one, two]) for name, frame in pairs.items()}


def long_shapes(one, two):
    """Tables with a cell in each row, which are refused."""
    return {
        "tall": wide([one]).T.set_axis(["value"], axis=1),
        "melted": grid(one).reset_index().melt("index"),
        "stacked": grid(one).stack().to_frame("value"),
        "tidy": tidy([one, two]),
        "tidy, numbered": tidy([one, two], range(1, 6), range(1, 6)),
    }


def fields(frame):
    return list(csv.reader(io.StringIO(frame.to_csv())))


def markdown(frame):
    header, *rows = fields(frame)
    lines = [header, ["--:"] * len(header), *rows]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def saved_sheet(frame):
    """With a title, an empty margin, and the empty rows and columns that were once used."""
    rows = [["My puzzles"], [], *fields(frame), [], []]
    width = max(map(len, rows)) + 2
    lines = [";".join(["", *row, *[""] * (width - len(row))]) for row in rows]
    return "\r\n".join(["sep=;", *lines])


WRITERS = {
    "csv": lambda frame: frame.to_csv(),
    "tsv": lambda frame: frame.to_csv(sep="\t", lineterminator="\r\n"),
    "spaces": lambda frame: frame.to_csv(sep=" "),
    "bars": lambda frame: frame.to_csv(sep="|"),
    "quoted": lambda frame: frame.to_csv(quoting=csv.QUOTE_ALL),
    "decimal commas": lambda frame: frame.to_csv(sep=";", decimal=",", float_format="%.2f"),
    "blank lines": lambda frame: frame.to_csv(lineterminator="\r\r\n"),
    "html": lambda frame: frame.to_html(),
    "latex": lambda frame: frame.to_latex(),
    "string": lambda frame: frame.to_string(),
    "string with blanks": lambda frame: frame.to_string(na_rep=""),
    "markdown": markdown,
    "saved sheet": saved_sheet,
    "json records": lambda frame: frame.reset_index().to_json(orient="records"),
}

"""The one rule that finds the cells of a row.

They are the fields that the header labels. With no header, they are all the fields after at most
one label.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .labels import are_row_numbers, find_series, parse_label
from .lines import Line, integer, is_number
from .nested import Value

_LIKE_COLUMNS = re.compile(r"\S  .+  .+  \S|\b(id|index|length|par|score|total)\b", re.IGNORECASE)


class Row(NamedTuple):
    """The cells of a board, or of one row of a grid."""

    line: int
    cells: Sequence[str]
    others: Sequence[str] = ("",)
    """The fields that are no cells. The first is the row's label, or is empty."""
    fault: str = ""
    may_lack_cell: bool = False
    """Whether a cell could be empty unseen, so that a row number would make up the count."""
    is_column: bool = False
    """Whether the table is transposed."""
    parts: Sequence[Row] = ()
    """The rows, if the line has marks between them."""

    @property
    def is_board(self) -> bool:
        """Whether it is meant as a whole board, and not as a row of a grid."""
        return len(self.cells) > 9 or bool(self.parts)


class Header:
    """The names of a table's columns, and the line that has them if the table is text."""

    def __init__(self, names: list[str], line: Line | None = None) -> None:
        self.names, self.series = names, find_series(names)
        self.width = len(_without_margin(names))
        self.line = line or Line(0, "")
        self.fault = ""

    def row(self, line: Line) -> Row:
        """The row that a line under this header holds."""
        places, width, delimiter = self.series.places, self.width, self.line.delimiter
        if self.fault:
            return Row(line.number, line.numbers, fault=self.fault)
        is_divided_otherwise = delimiter and line.text.count(delimiter) < min(width - 1, 4)
        if is_divided_otherwise or (len(places) == 5 and len(line.numbers) > width + 9):
            if places == sorted(places) and self.series.names != "rows":
                return bare_row(line)  # a plain board after a table
            return Row(line.number, line.words, fault="this row is not laid out as its header is")
        starts_with_name = delimiter and self.names[0] and 0 not in places
        fields = line.fields(delimiter, may_have_label=not starts_with_name)
        is_hidden = not delimiter or len(fields) > len(self.names)
        fields = fields[: max(width, len(_without_margin(fields)))]
        # The column of labels often has no name. Spaces cannot show an empty cell, so there the
        # label is known by standing to the left of the header.
        is_outdented = width > 5 and _is_outdented(line, self.line)
        may_be_label = 0 in places and (len(places) == 5 or not is_number(fields[0]))
        if is_outdented or (len(fields) == width + 1 and may_be_label and not self._fits(fields)):
            return self.pick(line.number, fields[1:], fields[:1])
        row = self.pick(line.number, fields)
        return row._replace(may_lack_cell=is_hidden and not row.others[0])

    def pick(self, line: int, fields: list[str], label: Sequence[str] = ()) -> Row:
        """The cells among a row's fields, in the board's order."""
        if not self._fits(fields):
            fault = f"the header has {self.width} fields, and this row has {len(fields)}"
            return Row(line, fields, fault=fault)
        named = {name.lower(): field for name, field in zip(self.names, fields, strict=False)}
        places = self.series.places
        if self.series.is_complete:
            first = min(places)
            before = [named["row"]] if "row" in named else [*label, *fields[:first]] or [""]
            after = [field for at, field in enumerate(fields) if at > first and at not in places]
            cells = [fields[at] for at in places]
            return Row(line, cells, before + after, is_column=self.series.names == "rows")
        texts = [Line(line, field) for field in ([named["board"]] if "board" in named else fields)]
        if len(boards := [text for text in texts if len(text.numbers) > 20]) == 1:
            return bare_row(boards[0])
        fault = (
            "no field holds a whole board, and the header must then label 5 or 25 columns, each "
            f"once, as A to E or c1 to c25 do; this labels {len(places)}"
        )
        return Row(line, fields, fault=fault)

    def _fits(self, fields: list[str]) -> bool:
        """Whether there is a field for each name. Columns with no name may follow with notes."""
        has_room = self.width <= len(fields) <= len(self.names)
        return has_room and not any(map(is_number, fields[self.width :]))

    def is_filled_by(self, line: Line) -> bool:
        """Whether a line of words is a bad row of a table of boards, and not a title in it."""
        if len(self.series.places) != 25 or not self.line.delimiter or line.is_comment:
            return False
        fields = line.fields(self.line.delimiter)
        return len(fields) >= self.width and sum(map(bool, fields)) > 1


def bare_row(line: Line) -> Row:
    """A line with no header: its fields after at most one label."""
    if parts := line.rows():
        first, *rest = map(bare_row, parts)
        if not is_number(first.others[0]) and not rest[0].others[0]:  # the label of the board
            first = first._replace(others=[""])
        return Row(line.number, line.numbers, parts=[first, *rest])
    given = line.fields()
    fields = _without_margin(list(itertools.dropwhile(lambda field: not field, given)))
    names = next((at for at, field in enumerate(fields) if is_number(field)), 0)
    if len(fields) - names not in (5, 25) or (names == 0 and len(fields) == 6):
        names = int(len(fields) == 6 or (names > 0 and fields[0] in tuple("FGHIJ")))
    label = " ".join(fields[:names])
    return Row(line.number, fields[names:], [label], may_lack_cell=not given[-1] and not label)


def _without_margin(fields: list[str]) -> list[str]:
    return fields[: max((at + 1 for at, field in enumerate(fields) if field), default=0)]


def find_rows(scanned: Iterator[Line | Value]) -> Iterator[Row | Header | Line | Value]:
    """What each line is. One that is left as it is, is a title or blank."""
    [lines] = itertools.tee(scanned, 1)
    header, is_top = None, True
    for line in lines:
        if isinstance(line, Value) or not line.words:
            is_top = is_top or not (isinstance(line, Line) and line.is_comment)
            yield line
        elif header and line.words == header.line.words:
            yield header
        elif found := _header(line, _rows_below(lines), is_top):
            header, is_top = found if isinstance(found, Header) else header, False
            yield found
        elif line.is_title and not (header and header.is_filled_by(line)):
            is_top = is_top or not line.is_comment
            yield line
        else:
            is_top = False
            yield header.row(line) if header else bare_row(line)


def _rows_below(lines: Iterator[Line | Value]) -> Iterator[Line]:
    """The rows among the next few lines. None is used up, or read until it is asked for."""
    for line in itertools.islice(itertools.tee(lines)[1], 6):
        if isinstance(line, Line) and line.words and not line.is_title:
            yield line


def _header(line: Line, below: Iterator[Line], is_top: bool) -> Header | Value | None:
    if line.is_title:
        header = Header(line.fields(), line)
        return header if _names_columns(header, below) else None
    # Numbers are a header if they count the columns, and something shows that they are no cells.
    count = len(line.numbers)
    if count not in (4, 5, 24, 25) or len(set(line.numbers)) < count:
        return None
    numbers = list(map(integer, line.numbers))
    if not set(numbers) <= set(range(6 if count < 6 else 26)) or re.search(r"[/:\[(]", line.text):
        return None
    header = Header(line.fields(), line)
    if 0 in numbers:
        return header
    others = [name for name in header.names[: header.width] if not is_number(name)]
    if (
        not is_top
        or (count < 6 and any(map(parse_label, others)))
        or not (row := next(below, None))
    ):
        return None
    if others or len(row.words) == count + 1 or _is_outdented(row, line):
        return header
    if count < 25:
        return None
    doubt = f"line {line.number} may be a header or a board; label the columns c1 to c25"
    if numbers != list(range(1, 26)):
        header.fault = doubt
    return header if header.fault or line.delimiter else Value(line.number, fault=doubt)


def _names_columns(header: Header, below: Iterator[Line]) -> bool:
    """Whether words are a series of labels, or a name for each field of the row under them."""
    line, names = header.line, list(filter(None, header.names))
    if header.series.is_complete and not line.is_comment:
        return True
    if len(names) < 2 or (line.is_comment and line.numbers) or not (row := next(below, None)):
        return False
    if line.delimiter and line.delimiter in row.text and not line.is_comment:
        filled = sum(map(bool, row.fields(line.delimiter)))
        return len(set(names)) >= min(filled - 1, 5) and len(line.numbers) in (0, len(names) - 1)
    if (len(names), len(row.numbers)) == (5, 25) and line.text.count("   ") >= 4:
        return True  # the titles of five grids side by side
    if abs(len(row.words) - len(names)) > 1:
        return False
    # Five names look like a title of five words, so there must be a further sign.
    are_labels = 2 * len(header.series.places) > len(names)
    if are_labels or (_LIKE_COLUMNS.search(line.text) and not line.is_comment):
        return True
    return len(row.words) == 5 and are_row_numbers([part.words[0] for part in (row, *below)][:5])


def _is_outdented(row: Line, header: Line) -> bool:
    """Whether a row's first word stands wholly to the left of the header."""
    indent = len(header.text) - len(header.text.lstrip(" "))
    return not header.delimiter and " " in row.text[: indent + 1].lstrip()

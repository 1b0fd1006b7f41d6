"""The rows under a header. The labelled columns are the cells."""

from __future__ import annotations

from collections.abc import Iterable

from .labels import find_series
from .lines import Line, Row, is_number


class Header:
    """The names of a table's columns. ``indent`` is the room for row numbers, if it is typed."""

    def __init__(self, names: list[str], delimiter: str = "", indent: int = 0) -> None:
        self.names, self.delimiter, self.indent = names, delimiter, indent
        self.series = find_series(names)
        self.width = len(_without_margin(names))
        self.words = [name for name in names if name]
        self.fault = ""

    def is_filled_by(self, line: Line) -> bool:
        """Whether a line of words is a bad row of a table of boards, and not a title in it."""
        if len(self.series.places) != 25 or not self.delimiter:
            return False
        fields = line.fields(self.delimiter)
        return len(fields) >= self.width and sum(map(bool, fields)) > 1

    def row(self, line: Line) -> Row:
        """The row that a line under this header holds."""
        if self.fault:
            return Row(line.number, line.numbers, fault=self.fault)
        if not self.delimiter:
            return self._typed_row(line)
        if line.text.count(self.delimiter) >= min(self.width - 1, 4):
            return self._delimited_row(line)
        if self.series.places == sorted(self.series.places) and self.series.names != "rows":
            return line.typed_row()
        fault = f"the header is divided by {self.delimiter!r}, and this row is not"
        return Row(line.number, line.words, fault=fault)

    def _delimited_row(self, line: Line) -> Row:
        fields = line.fields(self.delimiter)
        used = max(len(_without_margin(fields)), min(len(fields), self.width))
        unnamed = fields[self.width : used]
        if unnamed and used <= len(self.names) and not any(map(is_number, unnamed)):
            row = self.pick(line.number, fields[: self.width])
            return row._replace(after=[*row.after, *unnamed])
        if used == self.width + 1 and self._may_be_label(fields[0]):
            return self.pick(line.number, fields[1:used], fields[:1])
        row = self.pick(line.number, fields[:used])
        return row._replace(may_lack_cell=len(fields) > len(self.names) and not row.before)

    def _typed_row(self, line: Line) -> Row:
        typed = line.typed_row()
        if len(typed.cells) > self.width + 9:  # a board on one line, after a grid
            return typed
        fields = [*typed.before, *typed.cells]
        if self._starts_with_label(line, fields):
            row = self.pick(line.number, fields[1:], fields[:1])
        else:
            row = self.pick(line.number, fields)
        fault = row.fault or (typed.fault if len(fields) <= len(row.cells) + 1 else "")
        return row._replace(fault=fault, may_lack_cell=not row.before)

    def _starts_with_label(self, line: Line, fields: list[str]) -> bool:
        """Spaces cannot show an empty cell, so what stands left of the header is never a cell."""
        is_extra = len(fields) == self.width + 1
        if not line.starts_left_of(self.indent):
            return is_extra and self._may_be_label(fields[0])
        has_blank = "  " in line.text.lstrip() or line.text.endswith(" ")
        return has_blank or len(fields) > 5

    def _may_be_label(self, field: str) -> bool:
        """Whether a field too many may be a label in front. A grid's labels are checked later."""
        is_grid = len(self.series.places) == 5
        return 0 in self.series.places and (is_grid or not is_number(field))

    def pick(self, line: int, fields: list[str], label: Iterable[str] = ()) -> Row:
        """The cells among a row's fields, in the board's order."""
        if len(fields) != self.width:
            fault = f"the header has {self.width} fields, and this row has {len(fields)}"
            return Row(line, fields, fault=fault)
        if not self.series.is_complete:
            return self._board_field(line, fields)
        places = self.series.places
        first = min(places)
        after = [field for at, field in enumerate(fields) if at > first and at not in places]
        cells, before = [fields[at] for at in places], [*label, *fields[:first]]
        return Row(line, cells, before, after, is_column=self.series.names == "rows")

    def _board_field(self, line: int, fields: list[str]) -> Row:
        """With no series of labels, one field must hold the whole board."""
        pairs = zip(self.names, fields, strict=False)
        named = [field for name, field in pairs if name.lower() == "board"]
        held = [Line(line, field) for field in named or fields if len(field) > 25]
        boards = [part for part in held if len(part.numbers) > 20]
        if len(boards) == 1:
            return boards[0].typed_row()
        fault = (
            "no field holds a whole board, and the header must then label 5 or 25 columns, each "
            f"once, as A to E or c1 to c25 do; this labels {len(self.series.places)}"
        )
        return Row(line, fields, fault=fault)


def _without_margin(fields: list[str]) -> list[str]:
    return fields[: max((at + 1 for at, field in enumerate(fields) if field), default=0)]

"""Short rows, held until it is known how many stand together."""

from __future__ import annotations

from collections.abc import Iterator

from dozen_solver.errors import InputError

from .grids import block_entries
from .headers import Header
from .rows import SPACES, Entry, Row, is_number

MOST_ROWS = 100_000
"""The most rows that are held."""


class Blocks:
    """Runs of rows between blank lines. Runs too short for a grid may be one with gaps in it."""

    def __init__(self) -> None:
        self.header: Header | None = None
        self._header_is_new = False
        self._under_names = False  # a title above the rows might have named their columns
        self._rows: list[Row] = []
        self._short_runs: list[list[Row]] = []
        self._held = 0

    @property
    def is_within_grid(self) -> bool:
        return len(self._rows) % 5 != 0 and len(self._rows[-1].filled) >= 5

    @property
    def lone_row(self) -> Row | None:
        return self._rows[0] if len(self._rows) == 1 else None

    def start(self, header: Header) -> None:
        self.header, self._header_is_new = header, True

    def note_title(self, row: Row) -> None:
        self._under_names = self._under_names or len(row.filled) >= 4

    def has_header(self, header: Header) -> bool:
        return self.header is not None and self.header.row.fields == header.row.fields

    def expects(self, row: Row) -> bool:
        """Whether a row belongs here because of its shape, whatever else it might look like."""
        header = self.header
        if row.is_header:
            return False
        if header and not header.fault and header.is_about(row) and header.fits(row):
            cells = [row.fields[at] for at in header.columns] or row.fields
            # A count from 0 may be the header again.
            if any(map(is_number, cells)) and (header.is_long or "0" not in cells):
                return header.is_long or sum(map(is_number, cells)) >= 4
        # A row of NaN is no title: were it left out, the rows after it would fall out of step.
        as_wide = self.is_within_grid and len(row.fields) == len(self._rows[-1].fields)
        return as_wide and len(row.filled) >= 5 and len(set(row.filled[1:])) == 1

    def has_no_cells(self, row: Row) -> bool:
        """Whether a row of a spreadsheet holds only its number, and perhaps a title."""
        header = self.header
        if not header or header.fault or header.is_long or row.delimiter == SPACES:
            return False
        return header.fits(row) and not any(is_number(row.fields[at]) for at in header.columns)

    def add(self, row: Row) -> None:
        self._rows.append(row)
        self._held += 1
        if self._held > MOST_ROWS:
            raise InputError(f"line {row.line}: over {MOST_ROWS:,} rows with no blank line")

    def gap(self) -> Iterator[Entry]:
        if self.header and self.header.is_long and len(self._rows) % 25:
            return
        if len(self._rows) >= 5:
            yield from self.finish()
        elif self._rows:
            self._short_runs.append(self._rows)
            self._rows = []

    def finish(self) -> Iterator[Entry]:
        if not self._held:
            return
        short, last = self._short_runs, self._rows
        self._short_runs, self._rows, self._held = [], [], 0
        if 0 < len(last) < 5:
            short, last = [*short, last], []
        rows = [row for run in short for row in run]
        if rows and (len(rows) == 5 or (len(rows) == len(short) and len(rows) > 5)):
            short = [rows]
        for block in [*short, last] if last else short:
            if self.header and not self._header_is_new and not self.header.is_about(block[0]):
                self.header = None
            self._header_is_new = False
            yield from block_entries(self.header, block, self._under_names)
        self._under_names = False

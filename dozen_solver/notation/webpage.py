"""The rows of HTML tables."""

from __future__ import annotations

from html.parser import HTMLParser

from dozen_solver.errors import InputError

from .rows import Row

_WIDEST_SPAN = 30


def html_rows(text: str, first_line: int) -> list[Row]:
    """Every row, with an empty one after each table."""
    tables = _Tables(first_line)
    try:
        tables.feed(text)
    except (AssertionError, ValueError):  # how html.parser refuses "<![x" and an endless "&#999"
        raise InputError("the HTML cannot be read") from None
    tables.end_row()
    return tables.rows


class _Tables(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._first_line = self._line = first_line
        self._fields: list[list[str]] = []
        self._open_field: list[str] = []
        self._headings = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.end_row()
            self._line = self._first_line + self.getpos()[0] - 1
        elif tag in ("td", "th"):
            self._open_field = []
            self._fields.append(self._open_field)
            self._headings += tag == "th"
            span = dict(attrs).get("colspan") or "1"
            if span.isdecimal():
                self._fields.extend([] for _ in range(1, min(int(span), _WIDEST_SPAN)))
        elif tag in ("br", "p", "div", "sup", "sub"):  # what follows is not more of one number
            self._open_field.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._open_field = []
        elif tag in ("tr", "table"):
            self.end_row()
        if tag == "table":
            self.rows.append(Row(self._line, []))

    def handle_data(self, data: str) -> None:
        self._open_field.append(data)

    def end_row(self) -> None:
        if self._fields:
            row = Row(self._line, ["".join(field).strip() for field in self._fields])
            is_header = self._headings >= len(row.filled) >= 3
            self.rows.append(row._replace(is_header=is_header))
        self._fields, self._open_field, self._headings = [], [], 0

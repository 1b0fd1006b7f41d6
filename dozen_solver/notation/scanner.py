"""Lines of text as rows of fields, whether they are CSV, Markdown, LaTeX, HTML or JSON."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from dozen_solver.errors import InputError

from . import nested
from .headers import numbering, read_header
from .rows import (
    SPACES,
    Entry,
    Row,
    delimiter_of,
    is_number,
    is_rule,
    split_comment,
    split_fields,
    without_markup,
)
from .text import LONGEST_LINE, NOT_TEXT
from .webpage import html_rows

LONGEST_ROW = 100_000
"""Characters, which is within the limit of ``csv``."""
MOST_LINES_IN_FIELD = 20

_HTML_START = re.compile(r"<(html|style|table|tr)\b", re.IGNORECASE)
_LINE_OF_CELLS = re.compile(r"(?:\d++[^\d<]++){24}\d")


class Scanner:
    """Gives rows, and entries for what needs no table: a board in JSON, or an unreadable line.

    A bracket, a tag or a quotation mark may close on a later line. If it never does, the lines
    that were searched are put back, so that one cut line does not swallow the boards after it.
    """

    def __init__(self, lines: Iterable[str]) -> None:
        self.delimiter = SPACES
        """That of the header in force, which a field's own commas or bars must not outvote."""
        self._lines = enumerate(lines, 1)
        self._put_back: deque[tuple[int, str]] = deque()
        self._never_closed: set[str] = set()  # so that no line is searched again and again

    def items(self) -> Iterator[Row | Entry]:
        while numbered := self._next_line():
            line, text = numbered
            if "\0" in text:
                yield Entry(line, None, NOT_TEXT)
            elif len(text) > LONGEST_LINE:
                yield Entry(line, None, f"the limit is {LONGEST_LINE:,} characters a line")
            elif (start := nested.opening(text)) is not None:
                yield from self._bracketed(line, start)
            elif tag := _HTML_START.search(split_comment(text)[0]):
                yield from self._html(line, text, tag[1].lower())
            elif len(text) > LONGEST_ROW:
                yield Entry(line, None, f"the limit for a row is {LONGEST_ROW:,} characters")
            elif not is_rule(text):
                yield from self._plain(line, text)

    def _next_line(self) -> tuple[int, str] | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _following(self, line: int, taken: list[tuple[int, str]]) -> Iterator[str]:
        """The next lines, each added to ``taken``."""
        size = 0
        while numbered := self._next_line():
            taken.append(numbered)
            size += len(numbered[1]) + 1
            if len(numbered[1]) > LONGEST_LINE:
                return
            if size > LONGEST_LINE:
                raise InputError(
                    f"line {line}: brackets or tags may hold up to {LONGEST_LINE:,} characters"
                )
            yield numbered[1]

    def _plain(self, line: int, text: str) -> Iterator[Row]:
        text, comment = split_comment(without_markup(text))
        if text.strip() or not comment:
            yield self._row(line, text)
            return
        # numpy.savetxt writes its header as a comment, and "#" often names an index.
        delimiter = delimiter_of(comment)
        row = Row(line, split_fields([comment], delimiter), delimiter, comment.strip())
        if any(map(is_number, row.fields)) and (row.fields[0] or not numbering(row)):
            return
        header = read_header(row)
        if header and len(header.columns) >= max(4, len(row.filled) - 3):
            yield row

    def _row(self, line: int, text: str) -> Row:
        declared = self.delimiter.strip(SPACES) and text.count(self.delimiter) >= 4
        delimiter = self.delimiter if declared else delimiter_of(text)
        if delimiter != SPACES and text.count('"') % 2:
            taken: list[tuple[int, str]] = []
            try:
                fields = split_fields(self._quoted(line, text, taken), delimiter, strict=True)
                return Row(line, fields, delimiter, " ".join([text, *(t for _, t in taken)]))
            except csv.Error:
                self._put_back.extendleft(reversed(taken))
        return Row(line, split_fields([text], delimiter), delimiter, text)

    def _quoted(self, line: int, text: str, taken: list[tuple[int, str]]) -> Iterator[str]:
        yield text + "\n"
        while len(taken) < MOST_LINES_IN_FIELD and (numbered := self._next_line()):
            taken.append(numbered)
            if len(re.findall(r"\d+", numbered[1].partition('"')[0][:LONGEST_ROW])) >= 25:
                return  # a board of its own
            yield numbered[1] + "\n"

    def _bracketed(self, line: int, text: str) -> Iterator[Row | Entry]:
        taken: list[tuple[int, str]] = []
        depth, last = nested.depth_change(text), text
        if depth > 0 and "[" not in self._never_closed:
            for following in self._following(line, taken):
                if nested.is_cut_off(last, following):
                    break
                depth, last = depth + nested.depth_change(following), following or last
                if depth <= 0:
                    break
        if depth > 0:
            if len(taken) > MOST_LINES_IN_FIELD:
                self._never_closed.add("[")
            self._put_back.extendleft(reversed(taken))
            yield Entry(line, None, "a bracket is not closed")
            return
        try:
            value = nested.parse("\n".join([text, *(text for _, text in taken)]))
            yield from nested.contents(value, line)
        except InputError as error:
            yield Entry(line, None, str(error))

    def _html(self, line: int, text: str, tag: str) -> Iterator[Row | Entry]:
        taken: list[tuple[int, str]] = []
        end = f"</{tag}"
        closed = end in text.lower()
        if not closed and tag not in self._never_closed:
            for following in self._following(line, taken):
                closed = end in following.lower()
                if closed or _LINE_OF_CELLS.match(following):
                    break
        if not closed:
            if len(taken) > MOST_LINES_IN_FIELD:
                self._never_closed.add(tag)
            self._put_back.extendleft(reversed(taken))
            taken = []
        try:
            rows = html_rows("\n".join([text, *(text for _, text in taken)]), line)
            if not closed and not rows:
                raise InputError(f"<{tag}> is not closed")
            yield from rows
        except InputError as error:
            yield Entry(line, None, str(error))

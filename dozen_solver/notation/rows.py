"""A line of a table as its fields, and the text of 25 cells as a board."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from dozen_solver.board import HIGHEST, LOWEST, Board, cell_name

from .text import quoted

SPACES = " "
"""The delimiter of a row whose fields are divided only by white space."""

_DELIMITERS = "\t|&;,"
_NUMBER = re.compile(r"[-+]?\d{1,30}(?:[.,]\d{0,30})?(?:[eE][-+]?\d{1,3})?")
_PLAIN_VALUES = {str(value): value for value in range(LOWEST, HIGHEST + 1)}
_ENCLOSED = re.compile(r'"[^"]*"|\[[^\[\]]*\]')
_SPACED_FIELD = re.compile(r'"[^"]*"|(?:col|column|cell) (?:\d+|[A-E])(?!\S)|\S+', re.IGNORECASE)
_MARKUP = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|textbf)|\*\*|\\\\|['`\ufeff\u200b]")
_BOX_DRAWING = re.compile(r"[\u2500-\u257f]")
_RULE = re.compile(r"[\s\-+=_~:|]*|\s*\\(?:begin|end|cline|cmidrule)\b.*")
# A spreadsheet's #N/A or #DIV/0! is a bad cell, and "#7:" is a label.
_COMMENT = re.compile(r"(?<!\S)#(?!\d+:|N/A|(?:DIV/0|VALUE|REF|NAME|NUM|NULL|SPILL|CALC)[!?])")


class Row(NamedTuple):
    line: int
    fields: list[str]
    """Empty ones are kept in their places."""
    delimiter: str = ""
    """Empty if the row does not come from a line of text."""
    text: str = ""
    """The line as it was typed, if the row comes from one."""
    is_header: bool = False
    """Whether the format itself says so, as HTML, JSON and DataFrames do."""

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" ")) if self.delimiter == SPACES else 0


class Entry(NamedTuple):
    """A board, or the reason why what stands at this line is not one."""

    line: int
    board: Board | None
    error: str = ""


def is_number(text: str) -> bool:
    return text in _PLAIN_VALUES or bool(_NUMBER.fullmatch(text))


def whole_number(text: str) -> int | None:
    """The value of ``7``, ``7.0``, ``7,0`` or ``7.0e+00``."""
    if text in _PLAIN_VALUES:
        return _PLAIN_VALUES[text]
    if not _NUMBER.fullmatch(text):
        return None
    value = Decimal(text.replace(",", "."))
    return int(value) if value == int(value) else None


def board_entry(cells: Sequence[str], lines: Sequence[int]) -> Entry:
    """The board of 25 cells, each of which stands at its own entry of ``lines``."""
    values = [whole_number(cell) for cell in cells]
    for at, value in enumerate(values):
        if value is None or not LOWEST <= value <= HIGHEST:
            shown = quoted(cells[at]) if cells[at] else "empty"
            error = f"cell {cell_name(at)} is {shown}, not a whole number from 1 to 99"
            return Entry(lines[at], None, error)
    return Entry(min(lines), Board(values))


def without_markup(text: str) -> str:
    """A line of Markdown, LaTeX or box drawing, with only its fields and delimiters left."""
    return _BOX_DRAWING.sub("|", _MARKUP.sub("", text))


def is_rule(text: str) -> bool:
    """Whether a line is only a table's border or markup."""
    if not text.strip() or (text.count("|") > 5 and not text.strip("| ")):
        return False  # an empty row
    return text.startswith("```") or bool(_RULE.fullmatch(without_markup(text)))


def split_comment(text: str) -> tuple[str, str]:
    """The line before its ``#`` comment, and the comment."""
    mark = _COMMENT.search(text)
    if not mark:
        return text, ""
    before, after = text[: mark.start()], text[mark.end() :]
    cells_follow = len(re.findall(r"\d+", before)) < 5 <= len(re.findall(r"[\t|;,]", after))
    if before.count('"') % 2 or (before.strip() and cells_follow):
        return text, ""  # the mark is inside a field, as in "Puzzle #3,6,12,..."
    return before, after


def delimiter_of(text: str) -> str:
    """The first mark that could divide five cells, or else the most frequent one."""
    bare = _ENCLOSED.sub("", text)
    for mark in _DELIMITERS:
        if bare.count(mark) >= 4:
            return mark
    mark = max(_DELIMITERS, key=bare.count)
    if mark in bare:
        return mark
    if ":" in bare and not re.search(r"\s", bare.strip()):
        return ":"
    return next((mark for mark in ":/" if bare.count(mark) >= 4), SPACES)


def split_fields(lines: Iterable[str], delimiter: str, strict: bool = False) -> list[str]:
    """The first record. It takes more than one line only if a quoted field does."""
    if delimiter == SPACES:
        return [field.strip('"') for field in _SPACED_FIELD.findall(next(iter(lines)))]
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [field.strip() for field in next(records)]

"""Whether a line is a header. ``below`` gives the rows under it, if that must decide."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .grids import Entry
from .labels import are_row_numbers, find_series, parse_label
from .lines import Line, is_number, whole_number
from .tables import Header

_GROUPED = re.compile(r"[/:]|[\[({] *\d")
_USUAL_NAMES = {"id", "index", "length", "par", "score", "total"}


def _as_header(line: Line) -> Header:
    if line.delimiter and (fields := line.fields(line.delimiter)):
        header = Header(fields, line.delimiter)
        if header.series.is_complete or not find_series(line.words).is_complete:
            return header
    names = line.typed_row().cells if ":" in line.text else line.words
    return Header(list(names), indent=len(line.text) - len(line.text.lstrip(" ")))


def word_header(line: Line, below: Iterator[Line]) -> Header | None:
    """A line of words is a header if it has a series of labels, or a name for each field below."""
    header = _as_header(line)
    if header.series.is_complete:
        return header
    names = {name.lower() for name in header.names if name}
    if len(names) < 2 or (row := next(below, None)) is None:
        return None
    labels = len(header.series.places)
    if 2 * labels > len(names) and labels >= max(3, len(row.words) - 2):
        return header  # a series that lacks a label, or repeats one
    if line.numbers:
        return None
    if header.delimiter:
        filled = sum(map(bool, row.fields(header.delimiter)))
        return header if header.delimiter in row.text and len(names) >= filled - 1 else None
    # Between spaces, five names look like a title of five words, so there must be a further sign.
    if abs(len(row.words) - len(names)) > 1:
        return None
    if line.text.count("  ") >= 3 or names & _USUAL_NAMES:
        return header
    firsts = [part.words[0] for part in (row, *below)] if len(row.words) == 5 else []
    return header if are_row_numbers(firsts[:5]) else None


def number_header(line: Line, below: Iterator[Line], is_top: bool) -> Header | Entry | None:
    """Numbers are a header if they number the columns, and something shows that they do."""
    count = len(line.numbers)
    if count not in (4, 5, 24, 25) or len(set(line.numbers)) < count:
        return None
    numbers = [whole_number(number) for number in line.numbers]
    if not set(numbers) <= set(range(6 if count < 6 else 26)) or _GROUPED.search(line.text):
        return None
    header = _as_header(line)
    if 0 in numbers:  # which no cell is
        return header
    if not is_top or (row := next(below, None)) is None:
        return None
    others = [name for name in header.names[: header.width] if not is_number(name)]
    if any(map(parse_label, others)) and count < 6:  # "F 1 2 3 4 5"
        return None
    if others or len(row.words) == count + 1 or row.starts_left_of(header.indent):
        return header
    if count < 25:
        return None
    doubt = f"line {line.number} may be a header or a board; label the columns c1 to c25"
    if numbers != list(range(1, 26)):
        header.fault = doubt
    elif not header.delimiter:
        return Entry(line.number, None, doubt)
    return header

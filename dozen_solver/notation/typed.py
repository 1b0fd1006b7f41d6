"""A row that no header explains: its cells must speak for themselves, after at most a label."""

from __future__ import annotations

import re
from typing import NamedTuple

from dozen_solver.errors import InputError

from .labels import is_label, row_order
from .rows import SPACES, Entry, Row, board_entry, is_number
from .text import quoted

MOST_IN_GRID_ROW = 9
"""A line with more numbers than this is meant as a whole board."""

_WORD = re.compile(r"""#?N/A|#DIV/0!|[^\s",;|/\\&:=()\[\]{}]+""", re.IGNORECASE)
_STARTS_AS_NUMBER = re.compile(r"[-+\u2212.]?\d")
# "Row 1:", "board =", "3." or "3)"
_PREFIX = re.compile(r"\s*(?:([^:=,;|]{1,60})[:=]|(\d{1,9})[.)](?=\s+\d+[^.\d]))")


class Typed(NamedTuple):
    label: str
    cells: list[str]
    fault: str = ""


def words_of(row: Row) -> list[str]:
    """Everything that stands between punctuation, whatever the delimiter."""
    return [
        word
        for field in row.fields
        for word in ([field] if is_number(field) else _WORD.findall(field))
    ]


def is_title(row: Row) -> bool:
    """Whether a row reads as words, and not as cells with a mistake in them."""
    words = words_of(row)
    numbers = sum(map(is_number, words))
    # A board with odd separators, or with a byte that could not be decoded, is no title.
    most_digit_runs = 3 if "\N{REPLACEMENT CHARACTER}" in row.text else 20
    if numbers >= 5 or len(re.findall(r"\d+", row.text)) > most_digit_runs:
        return False
    labelled = all(is_number(word) or is_label(word) for word in words)
    if numbers and labelled and not re.fullmatch(r"\d{4}", words[-1]):  # but not "v2 2024"
        return False
    if 2 * numbers <= len(words):
        return True
    return numbers < 4 and not _STARTS_AS_NUMBER.match(words[0])


def loose_numbers(row: Row) -> int:
    """How many numbers the row has, apart from those inside names such as ``Column 3``."""
    count = 0
    for field in row.filled:
        numbers = 1 if is_number(field) else sum(map(is_number, _WORD.findall(field)))
        if numbers > 2 or not field[0].isalpha():
            count += numbers
    return count


def is_padded(row: Row) -> bool:
    """Whether there are empty fields, one of which might have been a cell."""
    inside = row.fields[1:-1] if row.delimiter == "|" else row.fields
    return "" in inside


def label_and_cells(row: Row) -> Typed:
    """The fields between the empty margins or, if those are not single cells, the words."""
    used = [at for at, field in enumerate(row.fields) if field]
    first, *rest = row.fields[used[0] : used[-1] + 1]
    single = all(not field or is_number(field) or _WORD.fullmatch(field) for field in rest)
    if single and row.delimiter != SPACES:
        if len(rest) in (5, 25) and not _STARTS_AS_NUMBER.match(first):
            if not re.search(r"[:=(\[].*\d", first):
                return Typed(first, rest)
        elif len(rest) in (4, 5, 24, 25) and (is_number(first) or _WORD.fullmatch(first)):
            return Typed("", [first, *rest])
    return _from_words(row.text or "\t".join(row.fields))


def _from_words(text: str) -> Typed:
    label = ""
    prefix = _PREFIX.match(text)
    if prefix and ":" not in text[prefix.end() :] and len(_WORD.findall(prefix[0])) < 5:
        label, text = (prefix[1] or prefix[2]).strip(), text[prefix.end() :]
    words, gaps = _WORD.findall(text), _WORD.split(text)[1:-1]
    start = next((at for at, word in enumerate(words) if _STARTS_AS_NUMBER.match(word)), 0)
    if start and (len(words) - start in (5, 25) or (len(words) < 6 and words[0] in "FGHIJ")):
        label, words, gaps = " ".join(words[:start]), words[start:], gaps[start:]
    if len(words) == 6:  # only a row number could come first, and any mark may follow it
        return Typed(label, words, _unevenness(words[1:], gaps[1:]))
    return Typed(label, words, _unevenness(words, gaps))


def _unevenness(words: list[str], gaps: list[str]) -> str:
    """What is wrong, if the separators group the cells otherwise than in fives."""
    # One tab is as good as a space, but two have an empty cell between them.
    marks = [re.sub(r'[\s"]', "", gap) + gap.count("\t\t") * "\t" for gap in gaps]
    inside = [at for at in range(len(marks)) if at % 5 != 4]
    for places in (inside, range(4, len(marks), 5)):
        for at in places:
            if marks[at] != marks[places[0]]:
                return (
                    f"the separators are uneven after {quoted(words[at])}, number {at + 1} on the "
                    "line: a row may be too short or long, or a cell empty or a fraction"
                )
    return ""


def line_entry(row: Row) -> Entry:
    """The board that fills a line, or that fills one of its fields."""
    if field := board_field(row):
        row = Row(row.line, [field], SPACES, field)
    _, cells, fault = label_and_cells(row)
    try:
        if len(cells) == 30 and not any(map(is_number, cells[::6])):
            starts = [6 * at + 1 for at in row_order(cells[::6])]
            cells, fault = [cell for start in starts for cell in cells[start : start + 5]], ""
        if len(cells) != 25:
            raise InputError(_miscount(cells))
    except InputError as error:
        return Entry(row.line, None, str(error))
    entry = board_entry(cells, [row.line] * 25)
    return Entry(row.line, None, fault) if fault and entry.board else entry


def board_field(row: Row) -> str:
    """The one field that has the numbers of most of a board, or else nothing."""
    long = [field for field in row.fields if len(field) > 25]
    boards = [field for field in long if sum(map(is_number, _WORD.findall(field))) > 12]
    return boards[0] if len(boards) == 1 else ""


def _miscount(cells: list[str]) -> str:
    error = f"a board has 25 cells, but this line has {len(cells)}"
    if odd := next((cell for cell in cells if not is_number(cell)), None):
        return f"{error}, and {quoted(odd)} is not a number"
    if len(cells) > 25:
        return f"{error}, and no header says which are the cells"
    return error

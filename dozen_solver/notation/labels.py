"""What labels mean. Those of columns and those of rows are read alike."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .lines import integer

Key = tuple[int, ...]

_FIVES = (range(5), range(1, 6))
_PAIRS = [list(itertools.product(five, five)) for five in _FIVES]
_COMPLETE = [
    *([(n,) for n in run] for run in (*_FIVES, range(25), range(1, 26))),  # 1, c1, A
    *_PAIRS,  # FA, r1c1
    *([(10 * row + column,) for row, column in pairs] for pairs in _PAIRS),  # m11
]
_NAMED = {
    **dict.fromkeys(("r#", "row#"), "rows"),
    **dict.fromkeys(("letter", "c#", "col#", "column#"), "columns"),
}


class Series(NamedTuple):
    """Labels of one kind, such as ``c1``, ``c2`` and ``c3``."""

    places: list[int]
    """Where they stand, taken in the board's order."""
    is_complete: bool
    """Whether they name five lines or 25 cells, each once."""
    names: str
    """``"rows"``, ``"columns"``, or nothing if they do not say."""


def parse_label(label: str) -> tuple[str, Key] | None:
    """A label's kind, and its position among those of its kind."""
    if (number := integer(label)) is not None:
        return "#", (number,)
    letters = re.sub(r"[\W\d_]", "", label.lower())
    if numbers := tuple(map(int, re.findall(r"\d{1,9}", label))):
        is_column_first = re.fullmatch(r"(cell)?(c|col|column|x)(r|row|y)", letters)
        return letters + "#" * len(numbers), numbers[::-1] if is_column_first else numbers
    letters = re.sub(r"^(column|col|row|cell)(?=.)", "", letters)
    if re.fullmatch(r"[f-j][a-e]|[a-e][f-j]", letters):
        column, row = sorted(letters)
        return "cell", (ord(row) - ord("f"), ord(column) - ord("a"))
    if re.fullmatch(r"[a-z]", letters) or re.fullmatch(r"\w+[ _][A-Ja-j]:?", label):
        return "letter", (ord(letters[-1]) - ord("a"),)
    return None


def find_series(labels: Sequence[str]) -> Series:
    """The commonest kind of label. A series may stand in any order, and among other names."""
    kinds: dict[str, list[tuple[Key, int]]] = defaultdict(list)
    for at, label in enumerate(labels):
        if parsed := parse_label(label):
            kinds[parsed[0]].append((parsed[1], at))
    if not kinds:
        return Series([], False, "")
    kind = max(kinds, key=lambda name: len(kinds[name]))
    found = sorted(kinds[kind])
    if kind == "cell" and len(found) <= 26:
        found = [(key, at) for key, at in found if not _is_identifier(labels, at)]
    keys, places = [key for key, _ in found], [at for _, at in found]
    if kind == "letter" and keys == [(n,) for n in range(5, 10)]:  # F to J
        return Series(places, True, "rows")
    is_tied = sum(len(other) == len(found) for other in kinds.values()) > 1
    is_complete = keys in _COMPLETE and not is_tied and (kind != "letter" or keys[0] == (0,))
    return Series(places, is_complete, _NAMED.get(kind, ""))


def are_row_numbers(labels: Sequence[str]) -> bool:
    """Whether five labels count up, as 3 to 7 do, or are 1 to 5 in any order."""
    numbers = [number for number in map(integer, labels) if number is not None]
    if len(numbers) != 5:
        return False
    return numbers == list(range(numbers[0], numbers[0] + 5)) or set(numbers) == {1, 2, 3, 4, 5}


def _is_identifier(labels: Sequence[str], at: int) -> bool:
    """Whether a column named ``id`` is not the cell ID: it is in another case, or before FA."""
    if labels[at].lower() != "id":
        return False
    is_before_board = [label.upper() for label in labels[at + 1 : at + 4]] == ["FA", "FB", "FC"]
    return is_before_board or (labels[at] != "ID" and any(map(str.isupper, labels)))

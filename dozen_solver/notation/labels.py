"""What labels say about places on the board.

Labels form a *series* if they differ only in their numbers and single letters, as ``c1 c2 c3``,
``Column A, Column B`` and ``FA FB FC`` do. What varies is a coordinate.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from dozen_solver.board import COLUMNS, ROWS
from dozen_solver.errors import InputError

from .rows import whole_number
from .text import quoted

Parts = tuple[int | str, ...]
"""A label's numbers, letters and words: ``cell_7`` is ``("CELL", 7)``."""

_CELL_NAME = re.compile("[F-J][A-E]|[A-E][F-J]")
_SPELLED = {
    word: number
    for words in ("ONE TWO THREE FOUR FIVE", "FIRST SECOND THIRD FOURTH FIFTH")
    for number, word in enumerate(words.split(), 1)
}


def _parts(label: str) -> Parts:
    if (number := whole_number(label)) is not None:
        return (number,)
    parts: list[int | str] = []
    for word in re.findall(r"[^\W\d_]+|\d+", label[:100].upper()):
        if word.isdecimal():
            parts.append(int(word))
        elif _CELL_NAME.fullmatch(word):
            parts.extend(word)
        else:
            parts.append(_SPELLED.get(word, word))
    return tuple(parts)


def _shape(parts: Parts) -> tuple[str, ...]:
    """What all the labels of a series have in common."""
    return tuple("0" if isinstance(part, int) else re.sub("^[A-Z]$", "A", part) for part in parts)


def is_label(word: str) -> bool:
    """Whether a word is like ``F``, ``FA`` or ``c7``."""
    return bool(re.fullmatch(r"[A-J]|[F-J][A-E]|[A-E][F-J]|[A-Z][A-Z_]*\d+", word, re.IGNORECASE))


def largest_series(labels: Sequence[str]) -> list[int]:
    """The positions of the labels that form the largest series."""
    by_shape, known = defaultdict(list), set(labels)
    for at, label in enumerate(labels):
        if (shape := _shape(_parts(label))) and not _is_column_of_ids(labels, at, known):
            by_shape[shape].append(at)
    series = max(by_shape.values(), key=len, default=[])
    if len(series) >= 5 and sum(len(other) == len(series) for other in by_shape.values()) > 1:
        return [at for other in by_shape.values() if len(other) == len(series) for at in other]
    letters = {labels[at].upper() for at in series}
    if letters > set(COLUMNS) and "F" not in letters:  # the others are like "n" or "x"
        return [at for at in series if labels[at].upper() in set(COLUMNS)]
    return series


def _is_column_of_ids(labels: Sequence[str], at: int, known: set[str]) -> bool:
    """ID is also the cell where row I crosses column D, if it is written as its neighbours are."""
    if labels[at].upper() != "ID":
        return False
    leads = at <= 1 and [label.upper() for label in labels[at + 1 : at + 3]] == ["FA", "FB"]
    return leads or labels[at].replace("D", "C").replace("d", "c") not in known


def _coordinates(labels: Sequence[str]) -> dict[int, Parts]:
    """Each part that varies from label to label, by its place in the label."""
    parts = [_parts(label) for label in labels]
    if len(set(map(_shape, parts))) != 1:
        return {}
    columns = enumerate(zip(*parts, strict=True))
    return {place: values for place, values in columns if len(set(values)) > 1}


def _ranks(values: Parts, count: int) -> list[int] | None:
    """Each value's distance from the least, if they are ``count`` that follow one another."""
    numbers = [value if isinstance(value, int) else ord(value) for value in values]
    least = min(numbers)
    ranks = [number - least for number in numbers]
    return ranks if set(ranks) == set(range(count)) else None


def ranks(labels: Sequence[str], count: int) -> list[int] | None:
    """The place of each label, if they count through ``count`` places."""
    coordinates = list(_coordinates(labels).values())
    return _ranks(coordinates[0], count) if len(coordinates) == 1 else None


def spell(labels: Sequence[str], letters: str) -> bool:
    """Whether the labels differ by just these letters."""
    return [set(values) for values in _coordinates(labels).values()] == [set(letters)]


def order_of(places: Sequence[int]) -> list[int]:
    """Where to find the first place, the second, and so on."""
    return sorted(range(len(places)), key=places.__getitem__)


def row_order(labels: Sequence[str], crossed: bool = False) -> list[int]:
    """Where to find each of five rows. In a ``crossed`` table they are the board's columns."""
    if spell(labels, COLUMNS) != crossed:
        raise InputError("A to E must label the columns and F to J the rows, or both be swapped")
    if places := ranks(labels, 5):
        return order_of(places)
    in_words = all(len(label) > 1 and not re.search(r"\d", label) for label in labels)
    if not any(labels) or (in_words and len(set(labels)) == 5 and len(largest_series(labels)) < 3):
        return list(range(5))
    raise InputError(f"the labels {listed(labels)} do not name five rows")


def column_order(labels: Sequence[str]) -> list[int]:
    """Where to find each of the five columns, or each of the 25 cells."""
    if len(labels) not in (5, 25):
        raise InputError(f"a board has 5 columns or 25 cells, but this names {len(labels)}")
    places = ranks(labels, len(labels)) or _cell_places(labels)
    if not places or len(set(places)) != len(places):
        raise InputError(f"the labels {listed(labels)} do not name each place once")
    order = order_of(places)
    first = _parts(labels[order[0]])
    if len(first) == 2 and isinstance(first[1], int) and first[1] not in (0, 1, 11):
        raise InputError(f"the labels start at {quoted(labels[order[0]])}, and not at 0 or 1")
    return order


def _cell_places(labels: Sequence[str]) -> list[int] | None:
    """The places of labels with two coordinates, such as ``FA``, ``r1c1`` or ``c11``."""
    coordinates = _coordinates(labels)
    if len(coordinates) == 1:
        [(place, values)] = coordinates.items()
        if not all(isinstance(value, int) for value in values):
            return None
        rows, columns = zip(*(divmod(int(value), 10) for value in values), strict=True)
    elif len(coordinates) == 2:
        (_, rows), (place, columns) = coordinates.items()
        before_second = str(_parts(labels[0])[place - 1])
        if set(rows) == set(COLUMNS) or set(columns) == set(ROWS) or before_second[0] in "RY":
            rows, columns = columns, rows
    else:
        return None
    down, across = _ranks(rows, 5), _ranks(columns, 5)
    if len(labels) != 25 or not down or not across:
        return None
    places = [5 * row + column for row, column in zip(down, across, strict=True)]
    if set(columns) == set(COLUMNS) and set(rows) != set(ROWS) and places != sorted(places):
        return None  # A2 lies below A1 in a spreadsheet, but beside it in a game of battleships
    return places


def listed(labels: Sequence[str]) -> str:
    return quoted(", ".join(labels))

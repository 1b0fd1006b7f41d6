"""The first stage: divide each big row once, so that all the numbers are small."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dozen_solver.board import COLUMNS, HIGHEST, LOWEST, ROWS
from dozen_solver.solution import Reason

from .paper import FIVE, LARGEST_DIGIT, Paper, StuckError, jotted, room

BIG = 30
"""A row is *big* if one of its excesses is above this."""
DIVISORS = (9, 8, 7, 6)
SMALL_DIVISORS = (5, 4, 3, 2)


class Division(NamedTuple):
    """A way to divide a row. The cells that leave this remainder need no column move."""

    row: int
    divisor: int
    remainder: int


def shrink(paper: Paper) -> None:
    undivided = list(FIVE)
    while big := _big_rows(paper, undivided):
        row = divide_one(paper, big, DIVISORS)
        undivided.remove(_unlock(paper, big) if row is None else row)


def _big_rows(paper: Paper, rows: Sequence[int]) -> list[int]:
    excesses = paper.excesses()
    return [row for row in rows if max(excesses[row]) > BIG]


def _unlock(paper: Paper, rows: Sequence[int]) -> int:
    """Rule 8: get past locked columns. Returns the row that was divided."""
    loosened = True
    while loosened:
        loosened = _loosen(paper)
        for divisors in (DIVISORS, SMALL_DIVISORS):
            if (row := divide_one(paper, rows, divisors)) is not None:
                return row
    raise StuckError


def divide_one(paper: Paper, rows: Sequence[int], divisors: Sequence[int]) -> int | None:
    """Play the best division that no locked column prevents, and return its row."""
    for division in _best_first(paper, rows, divisors):
        if (set_up := _set_up(paper, division)) is not None:
            row, divisor, _ = division
            row_amount, column_amounts = set_up
            cells = paper.rows[row]
            multiples = (a + row_amount + b for a, b in zip(cells, column_amounts, strict=True))
            paper.working = (
                f"Rules 1 and 2: divided by {divisor}, {jotted(cells)} leaves the remainders "
                f"{jotted(cell % divisor for cell in cells)}. The target is {jotted(multiples)}."
            )
            reason = Reason("shrink", f"helps make row {ROWS[row]} divisible by {divisor}")
            paper.add_to_row(row, row_amount, reason)
            paper.add_to_columns(column_amounts, reason)
            paper.divide_row(row, divisor, Reason("shrink", f"shrinks row {ROWS[row]}"))
            return row
    return None


def _best_first(paper: Paper, rows: Sequence[int], divisors: Sequence[int]) -> list[Division]:
    """Rule 1: the highest score, then the largest divisor, then multiples, then the top row."""
    scored = [
        (-score, -divisor, remainder != 0, Division(row, divisor, remainder))
        for row in rows
        for divisor in divisors
        for remainder, score in _scores(paper.rows[row], divisor)
    ]
    return [division for *_, division in sorted(scored)]


def _scores(cells: Sequence[int], divisor: int) -> Iterator[tuple[int, int]]:
    """The multiples score one each. Three or more cells with another remainder score one less."""
    remainders = [cell % divisor for cell in cells]
    yield 0, remainders.count(0)
    middle = sorted(remainders)[2]  # any three equal numbers of five include the middle one
    if middle != 0 and remainders.count(middle) >= 3:
        yield middle, remainders.count(middle) - 1


def _set_up(paper: Paper, division: Division) -> tuple[int, list[int]] | None:
    """Rule 2: what to add to the row, and then to each column. None if a line is locked."""
    row, divisor, remainder = division
    row_amount = _to_a_multiple(paper.rows[row], remainder, divisor, up=True)
    if row_amount is None:
        return None
    column_amounts = []
    for column in FIVE:
        cells = paper.column(column)
        cells[row] += row_amount
        up = cells[row] > 10 * min(cells)
        amount = _to_a_multiple(cells, cells[row] % divisor, divisor, up)
        if amount is None:
            return None
        column_amounts.append(amount)
    return row_amount, column_amounts


def _to_a_multiple(line: Sequence[int], remainder: int, divisor: int, up: bool) -> int | None:
    """The amount that clears a remainder: the way asked for if the line allows, else the other."""
    if remainder == 0:
        return 0
    ways = (divisor - remainder, -remainder) if up else (-remainder, divisor - remainder)
    return next((amount for amount in ways if amount in room(line)), None)


def _loosen(paper: Paper) -> bool:
    """Move one line towards the middle: of those that can go, the one that is nearest an edge.

    Its cells' greatest distance from 50 falls, so the board runs out of such moves.
    """
    lines = [*paper.rows, *(paper.column(column) for column in FIVE)]
    movable = [at for at, cells in enumerate(lines) if _towards_the_middle(cells)]
    if not movable:
        return False
    at = min(movable, key=lambda at: min(min(lines[at]) - LOWEST, HIGHEST - max(lines[at])))
    amount = _towards_the_middle(lines[at])
    name = f"row {ROWS[at]}" if at < 5 else f"column {COLUMNS[at - 5]}"
    reason = Reason("shrink", f"moves {name} away from {LOWEST if amount > 0 else HIGHEST}")
    paper.working = f"Rule 8: no division can be set up, so centre {jotted(lines[at])}."
    if at < 5:
        paper.add_to_row(at, amount, reason)
    else:
        paper.add_to_column(at - 5, amount, reason)
    return True


def _towards_the_middle(cells: Sequence[int]) -> int:
    """The digit that most nearly leaves a line as much room above as below."""
    above, below = HIGHEST - max(cells), min(cells) - LOWEST
    return max(-LARGEST_DIGIT, min(LARGEST_DIGIT, int((above - below) / 2)))

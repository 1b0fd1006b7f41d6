"""The second stage: make each row twice the model plus a constant, and halve it into step."""

from collections.abc import Sequence
from typing import NamedTuple

from dozen_solver.board import ROWS, TARGET
from dozen_solver.solution import Reason

from .paper import (
    FIVE,
    LARGEST_DIGIT,
    Paper,
    StuckError,
    clearance,
    jotted,
    moves_for,
    moves_for_all,
    room_around,
    spread,
)
from .shrink import DIVISORS, divide_one

NEAR = 45
"""A row is *far* if its gaps to the model spread over more than this. Near rows always match."""

MAKE_ROOM = Reason("match", "makes room for the column moves that follow")


class Halving(NamedTuple):
    """The additions that give a row the same shortfall in every column, and make it even."""

    row: int
    target: int
    row_amounts: list[int]
    column_amounts: list[int]

    def rank(self) -> tuple[int, ...]:
        """Fewest moves first. Then an odd target, whose row move may save one in the last stage."""
        moves = moves_for_all(self.row_amounts + self.column_amounts)
        return moves, self.target % 2 == 0, self.target


def match(paper: Paper) -> None:
    model = first_model(paper)
    bring_near(paper, model)
    while len(matched := paper.in_step_with(model)) < 5:
        lowest = min(matched, key=lambda row: paper.rows[row])
        match_one(paper, lowest, [row for row in FIVE if row not in matched])


def first_model(paper: Paper) -> int:
    """Rule 3: of the rows in step with the most others, the one whose excesses spread least."""
    excesses = paper.excesses()

    def rank(row: int) -> tuple[int, ...]:
        return -len(paper.in_step_with(row)), spread(excesses[row])

    return min(FIVE, key=rank)


def bring_near(paper: Paper, model: int) -> None:
    """Rule 9: divide each far row again. Beside a model of twelves, that leaves it near."""
    for row in FIVE:
        if spread(paper.gaps(row, model)) > NEAR:
            flatten(paper, model, TARGET)
            if divide_one(paper, [row], DIVISORS) is None:
                raise StuckError


def flatten(paper: Paper, model: int, value: int) -> None:
    """Add to the columns until every cell of the model has this value."""
    amounts = [value - cell for cell in paper.rows[model]]
    rooms = [room_around(cells, amounts) for cells in paper.rows]
    if not all(rooms):
        raise StuckError
    paper.working = (
        f"Rules 9 and 10: the model is {jotted(paper.rows[model])}. The target is {value}."
    )
    for row, allowed in enumerate(rooms):
        paper.add_to_row(row, clearance(allowed), MAKE_ROOM)
    purpose = f"helps make row {ROWS[model]} {value} all along"
    paper.add_to_columns(amounts, Reason("match", purpose))


def match_one(paper: Paper, model: int, rows: Sequence[int]) -> None:
    """Bring one of these rows into step with the model."""
    halving = _next_halving(paper, model, rows)
    if halving is None:  # rule 10
        flatten(paper, model, sorted(paper.rows[model])[2])
        halving = _next_halving(paper, model, rows)
    if halving is None:
        raise StuckError
    name, model_name = ROWS[halving.row], ROWS[model]
    paper.working = (
        f"Rules 4 to 6: twice row {model_name} ({jotted(paper.rows[model])}) less row {name} "
        f"({jotted(paper.rows[halving.row])}) leaves the shortfalls "
        f"{jotted(_shortfalls(paper, halving.row, model))}. The target is {halving.target}, "
        f"so the columns get {jotted(halving.column_amounts)}."
    )
    for row, amount in enumerate(halving.row_amounts):
        makes_even = row == halving.row and halving.target % 2 == 1
        reason = Reason("match", f"helps make row {name} even") if makes_even else MAKE_ROOM
        paper.add_to_row(row, amount, reason)
    purpose = f"helps make row {name} twice row {model_name}, give or take a constant"
    paper.add_to_columns(halving.column_amounts, Reason("match", purpose))
    purpose = f"brings row {name} into step with row {model_name}"
    paper.divide_row(halving.row, 2, Reason("match", purpose))


def _next_halving(paper: Paper, model: int, rows: Sequence[int]) -> Halving | None:
    """Rules 4 and 5: the row whose shortfalls lie closest, and its cheapest target."""
    shortfalls = {row: _shortfalls(paper, row, model) for row in rows}
    row = min(shortfalls, key=lambda row: spread(shortfalls[row]))
    short = shortfalls[row]
    targets = {*short, min(min(short) + LARGEST_DIGIT, max(short))}
    halvings = [found for target in targets if (found := _halving(paper, row, short, target))]
    return min(halvings, key=Halving.rank, default=None)


def _shortfalls(paper: Paper, row: int, model: int) -> list[int]:
    """Twice the model less the row. Adding 1 to a column raises its shortfall by 1."""
    return [2 * a - b for a, b in zip(paper.rows[model], paper.rows[row], strict=True)]


def _halving(paper: Paper, row: int, short: Sequence[int], target: int) -> Halving | None:
    """Rule 6: the moves for one target, or None if a row has no room for them."""
    column_amounts = [target - shortfall for shortfall in short]
    rooms = [room_around(cells, column_amounts) for cells in paper.rows]
    # The row is to become twice the model less the target, so it is even once an amount with the
    # target's parity is added.
    same_parity = rooms[row][(rooms[row].start - target) % 2 :: 2]
    if not (all(rooms) and same_parity):
        return None
    row_amounts = [clearance(allowed) for allowed in rooms]
    if 0 not in same_parity:
        row_amounts[row] = min(
            same_parity, key=lambda amount: (moves_for(amount), abs(amount - target))
        )
    return Halving(row, target, row_amounts, column_amounts)

"""Rule 11: a longer way that cannot fail, on any board that has no dead or tight ring.

Each column stands at a small *offset* from its resting place, and a cell's *base* is its value less
that offset. To divide a row, each column goes to an offset that suits that row, which leaves the
bases of the other rows as they were. Three rounds of this make all the bases equal.
docs/how-it-works.md has the proof, and counts the moves.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, permutations
from typing import Literal, NamedTuple

from dozen_solver.board import COLUMNS, HIGHEST, ROWS, TARGET
from dozen_solver.rings import SPAN, drops
from dozen_solver.solution import Reason

from .paper import FIVE, Paper, moves_for_all, room


class Round(NamedTuple):
    stage: Literal["shrink", "match"]
    offset_for: Callable[[int], int]
    """The offset that a column needs, given the base of its cell in the row to be divided."""
    divisor: int
    lift: int
    """What is then added to the row, so that later offsets cannot take a cell below 1."""


ROUNDS = (
    Round("shrink", lambda base: base % 2, divisor=2, lift=2),  # leaves bases from 2 to 51
    Round("shrink", lambda base: -base % 6, divisor=6, lift=9),  # from 6 to 17
    Round("match", lambda base: base - 8, divisor=2, lift=0),  # all 4
)
MOST_MOVES = 25 + 35 + 42 + 10
"""For a board with no 99: the three rounds, and levelling the columns."""


def solve_surely(paper: Paper) -> None:
    paper.working = "Rule 11: the usual rules fail here, so this is the long, sure way."
    clear_the_99s(paper)
    offsets = [0] * 5
    for this_round in ROUNDS:
        offsets = play_round(paper, offsets, this_round)
    for column in FIVE:
        reason = Reason("level", f"helps make column {COLUMNS[column]} all twelves")
        paper.add_to_column(column, TARGET - paper.rows[0][column], reason)


def play_round(paper: Paper, offsets: list[int], this_round: Round) -> list[int]:
    """Divide each row, in the order that needs the fewest moves. Returns the last offsets."""
    stage, offset_for, divisor, lift = this_round
    wanted = [[offset_for(base) for base in _less(row, offsets)] for row in paper.rows]

    def column_moves(order: Sequence[int]) -> int:
        visited = [offsets, *(wanted[row] for row in order)]
        return sum(moves_for_all(_less(new, old)) for old, new in pairwise(visited))

    for row in min(permutations(FIVE), key=column_moves):
        name = f"row {ROWS[row]}"
        reason = Reason(stage, f"helps make {name} divisible by {divisor}")
        paper.add_to_columns(_less(wanted[row], offsets), reason)
        paper.divide_row(row, divisor, Reason(stage, f"shrinks {name}"))
        paper.add_to_row(row, lift, Reason(stage, "makes room for the column moves that follow"))
        offsets = wanted[row]
    return offsets


def _less(numbers: Sequence[int], others: Sequence[int]) -> list[int]:
    return [number - other for number, other in zip(numbers, others, strict=True)]


def clear_the_99s(paper: Paper) -> None:
    """Raise rows and lower columns, 1 at a time, until no cell is 99."""
    drop, rises = drops(paper.rows), [0] * 5
    for _ in FIVE:  # Bellman-Ford: no column may span more than 97
        for p, q in permutations(FIVE, 2):
            rises[q] = max(rises[q], rises[p] + drop[p][q] - (SPAN - 1))
    highest = [max(paper.rows[row][column] + rises[row] for row in FIVE) for column in FIVE]
    falls = [max(cell - (HIGHEST - 1), 0) for cell in highest]
    reason = Reason("shrink", f"helps bring every cell below {HIGHEST}")
    # Each pass moves a line. Were all that owe a step blocked, the blockers would be a dead ring.
    for _ in range(sum(rises + falls)):
        for at in FIVE:
            if rises[at] and 1 in room(paper.rows[at]):
                paper.add_to_row(at, 1, reason)
                rises[at] -= 1
            if falls[at] and -1 in room(paper.column(at)):
                paper.add_to_column(at, -1, reason)
                falls[at] -= 1

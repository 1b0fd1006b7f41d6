"""The lemmas of docs/how-it-works.md, each on any board that meets its conditions."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dozen_solver import GOAL, Board, solve
from dozen_solver.pencil.level import level
from dozen_solver.pencil.match import bring_near, match_one
from dozen_solver.pencil.paper import FIVE, Paper, spread
from dozen_solver.pencil.shrink import shrink

NO_TARGET_FITS = Board.parse(
    "1 46 1 46 46 / 1 1 1 1 1 / 1 46 1 1 1 / 46 91 1 46 91 / 1 91 46 46 91"
)


def fives(values):
    return st.lists(values, min_size=5, max_size=5)


def up_to(most):
    """Boards with cells in a range, and often at its ends."""
    kinds = [st.integers(1, most), st.sampled_from([1, 2, most - 1, most])]
    return st.one_of(fives(fives(kind)).map(Board) for kind in kinds)


@st.composite
def near_rows(draw, widest_gaps):
    """Row F spreads over 45 or less, and each row's gaps to it as much as given. Any heights."""
    model = draw(fives(st.sampled_from([0, 45]) | st.integers(0, 45)))
    gaps = fives(st.sampled_from([0, widest_gaps]) | st.integers(0, widest_gaps))
    rows = [model, *([a + b for a, b in zip(model, draw(gaps), strict=True)] for _ in range(4))]
    heights = [draw(st.integers(1 - min(row), 99 - max(row))) for row in rows]
    return Board([cell + height for cell in row] for row, height in zip(rows, heights, strict=True))


def after(stage, board, *arguments):
    """The paper after a stage, whose moves are replayed through the rules."""
    stage(paper := Paper(board), *arguments)
    assert board.after(paper.moves) == Board(paper.rows)
    return paper


def gap_spreads(paper, model):
    return [spread(paper.gaps(row, model)) for row in FIVE]


@given(up_to(60))
def test_lemma_1_shrinking_leaves_small_cells_or_small_gaps(board):
    paper = after(shrink, board)
    assert len(paper.moves) <= 30
    if paper.moves:
        assert max(map(max, paper.rows)) <= 46
    else:
        assert max(spread(paper.column(column)) for column in FIVE) <= 30


@given(up_to(46) | up_to(60).map(lambda board: Board(after(shrink, board).rows)), st.integers(0, 4))
@example(Board([[46, 1, 46, 1, 46]] + [[1, 46, 1, 46, 1]] * 4), 0)
def test_lemma_2_far_rows_are_brought_near(board, model):
    paper = after(bring_near, board, model)
    assert len(paper.moves) <= 88
    assert max(gap_spreads(paper, model)) <= 45
    assert not paper.moves or spread(paper.rows[model]) <= 16


@pytest.mark.slow
@given(near_rows(45))
@example(NO_TARGET_FITS)
def test_lemma_3_a_near_row_always_matches(board):
    before = gap_spreads(Paper(board), 0)
    if rows := [row for row in FIVE if before[row]]:
        paper = after(match_one, board, 0, rows)
        changed = [
            new for old, new in zip(before, gap_spreads(paper, 0), strict=True) if new != old
        ]
        assert changed == [0]
        assert len(paper.moves) <= 111
        assert spread(paper.rows[0]) <= 45


@given(near_rows(0))
def test_lemma_4_rows_in_step_are_levelled(board):
    paper = after(level, board)
    assert Board(paper.rows) == GOAL
    assert len(paper.moves) <= 94


@given(up_to(60))
@example(Board([[60, 1, 60, 1, 30], [30, 31, 60, 1, 60]] + [[60, 31, 30, 1, 1]] * 3))
def test_the_theorem(board):
    assert solve(board, method="pencil").length <= 30 + 88 + 4 * 111 + 94 == 656

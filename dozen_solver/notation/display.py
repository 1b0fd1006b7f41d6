"""Boards and solutions for the eye: text for a terminal, HTML for a notebook."""

from collections.abc import Sequence
from itertools import accumulate

from dozen_solver.board import CELLS_OF, COLUMNS, HIGHEST, ROWS, TARGET, Board, Move

_ACROSS = 3


def board_text(board: Board, marked: Sequence[int] = ()) -> str:
    return "\n".join(line.rstrip() for line in grid(board, marked))


def grid(board: Board, marked: Sequence[int]) -> list[str]:
    """A labelled board. The marked cells stand in brackets."""
    cells = [f"[{v:>2}]" if at in marked else f" {v:>2} " for at, v in enumerate(board.cells)]
    rows = [name + "".join(cells[at] for at in CELLS_OF[name]) for name in ROWS]
    return [" " + "".join(f"  {name} " for name in COLUMNS), *rows]


def steps_text(board: Board, moves: Sequence[Move]) -> str:
    """The board after each move, three abreast, with the moved line marked."""
    boards = list(accumulate(moves, Board.after, initial=board))
    panels = [[f"{n}. {m}", *grid(boards[n], CELLS_OF[m.line])] for n, m in enumerate(moves, 1)]
    bands = (zip(*panels[at : at + _ACROSS], strict=True) for at in range(0, len(panels), _ACROSS))
    return "\n\n".join(
        "\n".join("".join(part.ljust(26) for part in parts).rstrip() for parts in band)
        for band in bands
    )


def board_html(board: Board) -> str:
    cell = '<td style="padding:3px 6px;background:{}">{}</td>'.format
    label = '<th style="padding:3px 6px;opacity:.65">{}</th>'.format
    rows = ["".join(map(label, ("", *COLUMNS)))]
    for name, values in zip(ROWS, board.rows, strict=True):
        rows.append(label(name) + "".join(cell(tint(value), value) for value in values))
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    return f'<table style="width:auto;text-align:right">{body}</table>'


def tint(value: int) -> str:
    """A cell's translucent colour: green for 12, and otherwise a blue that deepens with size."""
    if value == TARGET:
        return "#35b06a80"
    return f"#4a8fdc{24 + 120 * value // HIGHEST:02x}"

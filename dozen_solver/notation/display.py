"""Boards and solutions for the eye: text for a terminal, HTML for a notebook."""

from collections.abc import Sequence
from itertools import accumulate

from dozen_solver.board import CELLS_OF, COLUMNS, HIGHEST, ROWS, TARGET, Board, Move

_ACROSS = 3


def board_text(board: Board, marked: Sequence[int] = ()) -> str:
    return "\n".join(line.rstrip() for line in grid(board, marked))


def grid(board: Board, marked: Sequence[int]) -> list[str]:
    """A labelled board. The marked cells stand in brackets."""

    def cell(text: object, marked: bool) -> str:
        return f"[{text:>2}]" if marked else f" {text:>2} "

    lines = [" " + "".join(cell(name, False) for name in COLUMNS)]
    for row, name in enumerate(ROWS):
        cells = range(5 * row, 5 * row + 5)
        lines.append(name + "".join(cell(board.cells[at], at in marked) for at in cells))
    return lines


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
    def cell(value: int) -> str:
        return f'<td style="padding:3px 6px;background:{tint(value)}">{value}</td>'

    def label(name: str) -> str:
        return f'<th style="padding:3px 6px;opacity:.65">{name}</th>'

    rows = ["".join(map(label, ("", *COLUMNS)))]
    for name, values in zip(ROWS, board.rows, strict=True):
        rows.append(label(name) + "".join(map(cell, values)))
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    return f'<table style="width:auto;text-align:right">{body}</table>'


def tint(value: int) -> str:
    """A cell's translucent colour: green for 12, and otherwise a blue that deepens with size."""
    if value == TARGET:
        return "#35b06a80"
    return f"#4a8fdc{24 + 120 * value // HIGHEST:02x}"

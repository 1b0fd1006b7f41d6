"""Boards and solutions for the eye: text for a terminal, HTML for a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dozen_solver.board import CELLS_OF, COLUMNS, ROWS, TARGET, Board, Move

_ACROSS = 3


def board_text(board: Board) -> str:
    return "\n".join(line.rstrip() for line in grid(board))


def grid(board: Board, line: str | None = None) -> list[str]:
    """A labelled board. The cells of ``line`` stand in brackets."""

    def cell(text: object, marked: bool) -> str:
        return f"[{text:>2}]" if marked else f" {text:>2} "

    marked = CELLS_OF[line] if line else ()
    lines = [" " + "".join(cell(name, False) for name in COLUMNS)]
    for row, name in enumerate(ROWS):
        cells = range(5 * row, 5 * row + 5)
        lines.append(name + "".join(cell(board.cells[at], at in marked) for at in cells))
    return lines


def positions(board: Board, moves: Sequence[Move]) -> Iterator[tuple[int, Move, Board]]:
    """Each move with its number and the board after it."""
    for number, move in enumerate(moves, 1):
        board = board.after(move)
        yield number, move, board


def steps_text(board: Board, moves: Sequence[Move]) -> str:
    """The board after each move, three abreast, with the moved line marked."""
    panels = [
        [f"{n}. {move}", *grid(after, move.line)] for n, move, after in positions(board, moves)
    ]
    bands = (zip(*panels[at : at + _ACROSS], strict=True) for at in range(0, len(panels), _ACROSS))
    return "\n\n".join(
        "\n".join("".join(part.ljust(26) for part in parts).rstrip() for parts in band)
        for band in bands
    )


def board_html(board: Board, line: str | None = None, caption: str = "") -> str:
    def cell(at: int) -> str:
        value = board.cells[at]
        shade = "#9bd8a5" if value == TARGET else f"rgb(255,{250 - value},{235 - 2 * value})"
        mark = "font-weight:bold;outline:1px solid #222;" if line and at in CELLS_OF[line] else ""
        return f'<td style="padding:2px 4px;color:#111;background:{shade};{mark}">{value}</td>'

    head = "".join(f'<th style="padding:2px 4px">{name}</th>' for name in ("", *COLUMNS))
    body = "".join(
        f'<tr><th style="padding:2px 4px">{name}</th>{"".join(map(cell, CELLS_OF[name]))}</tr>'
        for name in ROWS
    )
    style = "display:inline-table;width:auto;margin:4px;font:12px monospace;text-align:right"
    return f'<table style="{style}"><caption>{caption}</caption><tr>{head}</tr>{body}</table>'


def steps_html(board: Board, moves: Sequence[Move]) -> str:
    steps = (board_html(b, move.line, f"{n}. {move}") for n, move, b in positions(board, moves))
    return board_html(board, caption="start") + "".join(steps)

"""A board as a drawing, with its lines labelled A to J."""

from dozen_solver.board import COLUMNS, ROWS, TARGET, Board, Move
from dozen_solver.notation.display import tint
from solver_common.views.drawing import ACCENT, GREY, Box, Drawing, text

CELL, EDGE = 32, 26
"""The side of a cell, and the room on each side of the board for labels and the step."""
SIDE = 5 * CELL + 2 * EDGE
SIGNS = {"+": "+", "-": "\u2212", "*": "\u00d7", "/": "\u00f7"}


def board_drawing(board: Board, move: Move | None = None, marked: str = "") -> Drawing:
    """The line of the move that made this board is framed, and so are the ``marked`` lines."""
    marked += move.line if move else ""
    shapes = [_cell(at, value) for at, value in enumerate(board.cells)]
    for line in COLUMNS + ROWS:
        colour = ACCENT if line in marked else GREY
        shapes.append(text(_beside(line, EDGE / 2 + 2), line, 12, colour, bold=True))
    shapes += map(_frame, marked)
    if move:
        beyond = _beside(move.line, SIDE - EDGE / 2 + 1)
        shapes.append(text(beyond, f"{SIGNS[move.op]}{move.digit}", 13, ACCENT, bold=True))
    return Drawing(SIDE, SIDE, "".join(shapes))


def playable_board() -> Drawing:
    """The same drawing in parts that a script can change, with a button for each line."""
    shapes = [
        f'<g class="piece" style="--turn:{at}" aria-hidden="true">{_cell(at, TARGET)}</g>'
        for at in range(25)
    ]
    for line in COLUMNS + ROWS:
        x, y = _beside(line, EDGE / 2 - 1)
        width, height = (CELL - 2, EDGE - 4) if line in COLUMNS else (EDGE - 4, CELL - 2)
        handle = Box(x - width / 2, y - height / 2, width, height).drawn(f"{GREY}30", radius=7)
        shapes.append(
            f'<g id="line-{line}" class="line" role="button" tabindex="0">'
            f'{handle}{text((x, y), line, 12, bold=True)}</g><g class="frame">{_frame(line)}</g>'
        )
    return Drawing(SIDE - EDGE + 2, SIDE - EDGE + 2, "".join(shapes))


def board_words(board: Board) -> str:
    rows = [", ".join(map(str, row)) for row in board.rows]
    return " ".join(f"Row {name}: {row}." for name, row in zip(ROWS, rows, strict=True))


def _cell(at: int, value: int) -> str:
    x, y = EDGE + at % 5 * CELL, EDGE + at // 5 * CELL
    box = Box(x + 1, y + 1, CELL - 2, CELL - 2).drawn(tint(value), radius=4)
    return box + text((x + CELL / 2, y + CELL / 2), str(value), 14, bold=value == TARGET)


def _beside(line: str, along: float) -> tuple[float, float]:
    """The point in the middle of a line, so far from the top or from the left."""
    across = EDGE + ((COLUMNS + ROWS).index(line) % 5 + 0.5) * CELL
    return (across, along) if line in COLUMNS else (along, across)


def _frame(line: str) -> str:
    x, y = _beside(line, EDGE + CELL / 2)
    width, height = (CELL, 5 * CELL) if line in COLUMNS else (5 * CELL, CELL)
    return Box(x - CELL / 2, y - CELL / 2, width, height).drawn(
        "none", ACCENT, thickness=2.2, radius=5
    )

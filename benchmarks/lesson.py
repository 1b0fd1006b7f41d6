"""Draw the pictures of docs/playing.md from the pencil method's solution of the example board."""

from __future__ import annotations

from pathlib import Path

from dozen_solver import EXAMPLE, solve
from dozen_solver.views.boards import board_drawing
from solver_common.files import write_atomically
from solver_common.views.drawing import Drawing, headed
from solver_common.views.replay import grid

PICTURES = Path(__file__).parents[1] / "docs" / "img"


def drawings() -> dict[str, Drawing]:
    solution = solve(EXAMPLE, method="pencil")
    assert solution.moves and solution.reasons
    moves, stages = solution.moves, [reason.stage for reason in solution.reasons]
    shrunk, matched = stages.index("match"), stages.index("level")
    halving = next(at for at in range(shrunk, matched) if moves[at].op == "/")

    def panel(label: str, done: int, marked: str = "") -> tuple[str, Drawing]:
        return label, board_drawing(EXAMPLE.after(moves[:done]), marked=marked)

    whole = [
        panel("Dealt", 0),
        panel(f"Shrunk, at move {shrunk}", shrunk),
        panel(f"Matched, at move {matched}", matched),
        panel(f"Level, at move {len(moves)}", len(moves)),
    ]
    first_match = [
        panel("G is the model", shrunk, "GH"),
        panel("H is twice G less 2", halving, "GH"),
        panel("Halved, H is in step", halving + 1, "GH"),
    ]
    played = " ".join(map(str, moves[shrunk : halving + 1]))
    return {
        "pencil-stages.svg": headed(grid(whole), "Shrink, match, level", []),
        "pencil-match.svg": headed(grid(first_match), "The first match", [played]),
    }


if __name__ == "__main__":
    for name, drawing in drawings().items():
        write_atomically(PICTURES / name, drawing.to_svg().encode())

"""The pictures of the manual."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dozen_solver import Board
from dozen_solver.board import as_moves
from dozen_solver.notation.display import positions
from dozen_solver.views.boards import board_drawing
from solver_common.views.drawing import headed
from solver_common.views.replay import grid


def curve(points: list[dict[str, Any]], lower_bound: float) -> Figure:
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    axes = figure.subplots()
    for heuristic, colour in (("learned", "tab:blue"), ("handmade", "tab:orange")):
        # A mean over the few boards that a short budget solves would flatter it.
        own = [
            p for p in points if p["heuristic"] == heuristic and p["solved"] >= 0.9 * p["boards"]
        ]
        time, mean, spread, longest = (
            np.array([p[key] for p in own]) for key in ("seconds", "mean", "deviation", "longest")
        )
        axes.plot(time, mean, "o-", color=colour, label=f"{heuristic}: mean and deviation")
        axes.fill_between(time, mean - spread, mean + spread, color=colour, alpha=0.15, lw=0)
        axes.plot(time, longest, "v:", color=colour, lw=1, ms=4, label=f"{heuristic}: longest")
    marks = {60: "a good player", 50: "the best players", lower_bound: "mean proved lower bound"}
    for moves, name in marks.items():
        axes.axhline(moves, color="0.4", ls="--", lw=0.8)
        axes.text(75, moves + 0.5, name, color="0.3", fontsize=9, ha="right")
    axes.set(xscale="log", xlim=(0.0008, 80), ylim=(18, 90))
    axes.set(xlabel="time a board, on one thread", ylabel="moves")
    axes.set_xticks(
        [0.001, 0.01, 0.1, 1, 10, 60], ["1 ms", "10 ms", "0.1 s", "1 s", "10 s", "60 s"]
    )
    figure.legend(loc="outside upper center", ncols=4, fontsize=8.5, frameon=False)
    return figure


def solution(board: Board, moves: Sequence[str]) -> bytes:
    """The board after each move, as PNG."""
    panels = [("Start", board_drawing(board))]
    for number, move, after in positions(board, as_moves(moves)):
        panels.append((f"{number}. {move}", board_drawing(after, move)))
    return headed(grid(panels), f"The example board in {len(moves)} moves", []).to_png(zoom=1)

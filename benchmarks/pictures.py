"""The pictures of the README and of docs/performance.md."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from dozen_solver import Board

ACROSS = 8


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


def solution(board: Board, moves: Sequence[str]) -> Figure:
    """The board after each move, with the moved line framed."""
    down = len(moves) // ACROSS + 1
    figure = Figure(figsize=(1.2 * ACROSS, 1.3 * down), layout="constrained")
    for number in range(len(moves) + 1):
        axes = figure.add_subplot(down, ACROSS, number + 1)
        move = moves[number - 1] if number else ""
        cells = np.asarray(board := board.after(move))
        axes.set_facecolor("#9bd8a5")
        axes.imshow(np.ma.masked_equal(cells, 12), cmap="Oranges", vmin=0, vmax=170)
        for (row, column), value in np.ndenumerate(cells):
            axes.text(column, row, value, ha="center", va="center", fontsize=7.5)
        if move:
            side, at = divmod(ord(move[0]) - ord("A"), 5)
            box = ((-0.5, at - 0.5), 5, 1) if side else ((at - 0.5, -0.5), 1, 5)
            axes.add_patch(Rectangle(*box, fill=False, lw=1.4, clip_on=False))
        axes.set_title(f"{number}. {move}" if move else "start", fontsize=9, pad=3)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
    return figure

"""Estimate the mean length of a deal's shortest solution, for docs/results.md.

    uv run python benchmarks/optimum.py

The same boards are solved by ever wider beams. Each widening saves a share of what the last one
saved, and the sum of that series is the gap that is left. On boards part of the way to the goal,
where the beam does stop improving, the same forecast can be checked.

Lengths do not depend on the machine. Each width is saved as it ends, and the command resumes.
Delete ``results/optimum.json`` to measure afresh.
"""

from __future__ import annotations

import json
from typing import Any

import click
import numpy as np
from figures import RESULTS, SEED, rewrite, say, table
from numpy.typing import NDArray

from dozen_solver import Board, deal, solve_many
from solver_common.files import write_atomically

WIDTHS = [16 * 4**k for k in range(7)]
DEALS, CHECKED_BOARDS = 60, 20
MOVES_LEFT = {"15 moves left": 15, "20 moves left": 20, "26 moves left": 26, "Deals": None}
"""A board is where a solution of the narrowest beam has so many moves left, or a whole deal."""
ANCHOR_WIDTH, ANCHOR_DEALS = 1024, 1000
"""Deals differ far more than widths do, so the mean at one width is taken on many more."""
CHECKED_WIDTHS = 4
"""The forecast is checked by making it from only so many of the narrowest beams."""
RESAMPLES = 2000
SAVED = RESULTS / "optimum.json"

Numbers = NDArray[np.float64]


def boards_with(moves_left: int | None, count: int) -> list[Board]:
    deals = deal(count, seed=SEED)
    if moves_left is None:
        return deals
    solutions = solve_many(deals, width=WIDTHS[0], method="beam")
    return [s.board.after((s.moves or ())[:-moves_left]) for s in solutions]


def lengths_at(name: str, boards: list[Board], width: int) -> list[int]:
    """The length for each board, from the saved results if they have it."""
    saved: dict[str, Any] = json.loads(SAVED.read_text()) if SAVED.exists() else {}
    key = f"{name}, {len(boards)} boards, width {width}"
    if key not in saved:
        say(key)
        saved[key] = [s.length for s in solve_many(boards, width=width, method="beam")]
        write_atomically(SAVED, f"{json.dumps(saved)}\n".encode())
    return list(saved[key])


def fitted_gaps(means: Numbers) -> Numbers:
    """Each width's gap to the limit, by least squares on ``mean = limit + gap * ratio**k``."""
    best_error, best_gaps = np.inf, means
    for ratio in np.arange(0.05, 0.96, 0.01):
        powers = ratio ** np.arange(len(means))
        gap, limit = np.polyfit(powers, means, 1)
        error = np.sum((limit + gap * powers - means) ** 2)
        if error < best_error:
            best_error, best_gaps = error, means - limit
    return best_gaps


def resampled_means(lengths: Numbers, seed: int) -> Numbers:
    """The means over the boards, which are the last axis, for each sample of a bootstrap."""
    count = lengths.shape[-1]
    picks = np.random.default_rng(seed).integers(count, size=(RESAMPLES, count))
    return np.array([lengths[..., pick].mean(axis=-1) for pick in picks])


def forecast_gap(lengths: Numbers, row: int) -> tuple[float, Numbers]:
    """The gap at the width of one row of ``lengths``, and that of each sample of a bootstrap."""
    resampled = [fitted_gaps(means)[row] for means in resampled_means(lengths, 0)]
    return fitted_gaps(lengths.mean(axis=1))[row], np.array(resampled)


def with_interval(value: float, resampled: Numbers) -> str:
    low, high = np.quantile(resampled, [0.025, 0.975])
    return f"{value:.2f} ({low:.2f} to {high:.2f})"


def gap_table(lengths: dict[str, Numbers]) -> str:
    """How far each width is from the shortest solution that any width found."""
    gaps = [(found - found.min(axis=0)).mean(axis=1) for found in lengths.values()]
    rows = [[f"{width:,}", *(f"{gap[k]:.2f}" for gap in gaps)] for k, width in enumerate(WIDTHS)]
    shortest = [f"{found.min(axis=0).mean():.2f}" for found in lengths.values()]
    return table(["Width", *lengths], [*rows, ["Mean of the shortest", *shortest]])


def check_table(lengths: dict[str, Numbers]) -> str:
    """The gap that narrow beams forecast for the widest of them, beside the one that was found."""
    rows = []
    for name, found in lengths.items():
        narrow = found[:CHECKED_WIDTHS]
        forecast = with_interval(*forecast_gap(narrow, -1))
        rows.append([name, forecast, f"{(narrow[-1] - found.min(axis=0)).mean():.2f}"])
    width = WIDTHS[CHECKED_WIDTHS - 1]
    return table([f"The gap at width {width:,}", "Forecast", "Found by wider beams"], rows)


def estimate(found: Numbers, anchor: Numbers) -> str:
    gap, gaps = forecast_gap(found, WIDTHS.index(ANCHOR_WIDTH))
    anchors = resampled_means(anchor, 1)
    rows = [
        [f"Mean at width {ANCHOR_WIDTH:,}, measured", with_interval(anchor.mean(), anchors)],
        ["Gap at that width, forecast", with_interval(gap, gaps)],
        ["**Mean optimum, estimated**", with_interval(anchor.mean() - gap, anchors - gaps)],
    ]
    return table(["Deals", "Moves (95% interval)"], rows)


@click.command(help=__doc__)
def main() -> None:
    lengths = {}
    for name, moves_left in MOVES_LEFT.items():
        boards = boards_with(moves_left, CHECKED_BOARDS if moves_left else DEALS)
        lengths[name] = np.array([lengths_at(name, boards, width) for width in WIDTHS], float)
    anchor = np.array(lengths_at("Deals", boards_with(None, ANCHOR_DEALS), ANCHOR_WIDTH), float)
    text = estimate(lengths["Deals"], anchor)
    rewrite("estimate", text)
    print(gap_table(lengths), check_table(lengths), text, sep="\n\n")


if __name__ == "__main__":
    main()

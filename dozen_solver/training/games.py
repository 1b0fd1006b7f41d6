"""The boards that the trainer learns from. They share no seed or generator with ``deal``."""

from __future__ import annotations

import numpy as np

from dozen_solver.board import TARGET
from dozen_solver.network.layout import WORK_SIZE
from dozen_solver.packed.boards import SIZE, STEP_COUNT, Shorts, pack
from dozen_solver.simd.vectors import aligned

from .selfplay import Games, Lessons, Scratch, play_games, scramble

WIDTHS = (4, 4, 32)
"""Each round takes one. Narrow beams see more games, and wide ones the boards that search sees."""
FULL_REACH = 30
TRUST = 0.7
"""Lambda: how much of what the beam finds below a child replaces the network's own value."""


def empty_lessons(count: int, tries: int) -> Lessons:
    return Lessons(
        aligned((count, SIZE), np.uint8),
        np.full((count, tries), -1, np.int16),
        np.zeros((count, tries), np.float32),
    )


def starts(count: int, reach: int, random: np.random.Generator) -> Games:
    """Boards, and how to play from each.

    Scrambles are up to ``reach`` moves deep. At full reach, random boards join them, and some of
    those are nearly locked by cells close to 1 and 99.
    """
    cells = random.integers(1, 100, (count, 25))
    dealt = random.random(count) < (0.2 if reach >= FULL_REACH else 0)
    locked = dealt & (random.random(count) < 0.25)
    edge = np.minimum(random.geometric(random.uniform(0.1, 0.7, (count, 1)), (count, 25)), 49)
    extreme = locked[:, None] & (random.random((count, 25)) < random.uniform(0.2, 1.1, (count, 1)))
    cells[extreme] = np.where(random.random((count, 25)) < 0.5, edge, 100 - edge)[extreme]
    cells[~dealt] = TARGET
    boards = pack(cells)
    depths = np.where(dealt, 0, random.integers(1, reach + 1, count)).astype(np.int32)
    scalings = random.uniform(0.05, 0.45, count).astype(np.float32)
    hints = np.full(count, -1, np.int32)
    scramble(boards, depths, scalings, random.integers(2**62, size=1), hints)
    # A locked board is an ordinary one after its first moves, and endings are learned soonest.
    whole = np.where(random.random(count) < 0.3, 60, 28)
    layers = np.where(locked, 16, np.where(dealt, whole, np.minimum(depths, 12)))
    # Most scrambles are one lesson, with its hint. These keep the distances tied to the goal.
    layers[~dealt & (random.random(count) < 0.9)] = 1
    return Games(boards, layers.astype(np.int32), hints)


def make_lessons(
    weights: Shorts, count: int, tries: int, reach: int, random: np.random.Generator
) -> Lessons:
    """About ``count`` lessons, each with ``tries`` labelled moves."""
    width = int(random.choice(WIDTHS)) if reach >= FULL_REACH else WIDTHS[0]
    lessons, children = empty_lessons(count, tries), width * tries
    scratch = Scratch(
        aligned(WORK_SIZE, np.int16),
        aligned((children, SIZE), np.uint8),
        np.zeros(children, np.float32),
        np.zeros((children, 10, STEP_COUNT), np.int16),
        np.zeros((width, 10, STEP_COUNT), np.int16),
        np.zeros(count, np.int32),
        np.zeros(4093, np.int64),
        random.integers(2**62, size=1),
    )
    games = starts(count if reach < FULL_REACH else count // 10 + 8, reach, random)
    made = play_games(games, weights, TRUST, lessons, scratch)
    return Lessons(lessons.boards[:made], lessons.moves[:made], lessons.distances[:made])

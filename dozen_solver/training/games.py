"""The boards from which self-play starts. They share no seed or generator with ``deal``."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dozen_solver.board import MOVES, TARGET
from dozen_solver.packed.boards import (
    ADDING_STEPS,
    STEP_COUNT,
    Bytes,
    Floats,
    Ints,
    Words,
    legal_steps,
    pack,
    play,
)
from dozen_solver.packed.hashes import low_half, mix, slot_of
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import count_bits, lowest_bit

from .samples import NO_MOVE

FULL_REACH = 30
"""The deepest scramble. Once training reaches it, random boards join the scrambles."""

_RANDOM_SHARE = 0.2  # of the games, at full reach
_LOCKED_SHARE = 0.25  # of the random boards
_INVERSES = np.array([MOVES.index(move.inverse) for move in MOVES])
_INCREMENT = np.uint64(0x1E3779B97F4A7C15)  # odd, so the random state visits every word


class Games(NamedTuple):
    """Boards, and how to play from each."""

    starts: Bytes
    layers: Ints
    """The most moves to play from each start."""
    hints: Ints
    """A move to try on each start, or ``NO_MOVE``. An untrained network would not find the way
    back from a scramble."""


def new_games(count: int, reach: int, random: np.random.Generator) -> Games:
    """Scrambles of up to ``reach`` moves and, at full reach, random boards too."""
    cells = random.integers(1, 100, (count, 25))
    is_random = random.random(count) < (_RANDOM_SHARE if reach >= FULL_REACH else 0)
    is_locked = is_random & (random.random(count) < _LOCKED_SHARE)
    _nearly_lock(cells, is_locked, random)
    cells[~is_random] = TARGET
    boards = pack(cells)

    depths = np.where(is_random, 0, random.integers(1, reach + 1, count)).astype(np.int32)
    scaling_rates = random.uniform(0.05, 0.45, count).astype(np.float32)
    hints = np.full(count, NO_MOVE, np.int32)
    _scramble(boards, depths, scaling_rates, new_state(random), hints)

    # Endings are learned soonest, so most random boards are not played to the end.
    layers = np.where(random.random(count) < 0.3, 60, 20).astype(np.int32)
    layers[is_locked] = 16  # after its first moves, a locked board is an ordinary one
    layers[~is_random] = np.minimum(depths, 12)[~is_random]
    # Most scrambles are one sample, with its hint. These keep the distances tied to the goal.
    layers[~is_random & (random.random(count) < 0.9)] = 1
    return Games(boards, layers, hints)


def _nearly_lock(cells: Words, chosen: NDArray[np.bool_], random: np.random.Generator) -> None:
    """Put many cells of the chosen boards close to 1 or 99, where they allow few moves."""
    per_board = (len(cells), 1)
    closeness = random.uniform(0.1, 0.7, per_board)
    from_edge = np.minimum(random.geometric(closeness, cells.shape), 49)
    is_extreme = random.random(cells.shape) < random.uniform(0.2, 1.1, per_board)
    is_extreme[~chosen] = False
    extremes = np.where(random.random(cells.shape) < 0.5, from_edge, 100 - from_edge)
    cells[is_extreme] = extremes[is_extreme]


@kernel
def _scramble(boards: Bytes, depths: Ints, scaling_rates: Floats, rng: Words, undo: Ints) -> None:
    """Play random moves, each a multiplication or a division at the board's given rate.

    ``undo`` gets the move that takes back the last one.
    """
    for board in range(len(boards)):
        for _ in range(depths[board]):
            scaling = random_below(rng, 1000) < 1000 * scaling_rates[board]
            move = _random_move(boards, board, ~ADDING_STEPS if scaling else ADDING_STEPS, rng)
            if move != NO_MOVE:
                play(boards, board, move, boards, board)
                undo[board] = _INVERSES[move]


@helper
def _random_move(boards: Bytes, board: int, wanted_steps: int, rng: Words) -> int:
    """A legal move with one of the wanted steps, or ``NO_MOVE`` if 20 random lines have none."""
    for _ in range(20):
        line = random_below(rng, 10)
        steps = legal_steps(boards, board, line) & wanted_steps
        if steps:
            for _ in range(random_below(rng, count_bits(steps))):
                steps &= steps - 1
            step: int = lowest_bit(steps)
            return STEP_COUNT * line + step
    return NO_MOVE


def new_state(random: np.random.Generator) -> Words:
    """The state of a kernel's random numbers: an array of one word, so a run can be repeated."""
    return random.integers(2**62, size=1)


@helper
def random_below(state: Words, limit: int) -> int:
    """A number from 0 to ``limit - 1``: a hashed counter's low 32 bits, as a share of ``limit``."""
    counter = np.uint64(state[0]) + _INCREMENT  # unsigned, so that it may wrap
    state[0] = counter
    return slot_of(low_half(mix(counter)), limit)

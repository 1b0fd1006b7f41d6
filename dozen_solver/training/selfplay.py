"""Narrow beams that label boards for the trainer.

Each board that a beam keeps tries a few moves, drawn from the network's own scores. A move is
labelled with the distance that is left after it: the network's value of the child, corrected by
what the beam went on to find below that child (a lambda-return).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from dozen_solver.board import MOVES
from dozen_solver.network.forward import coarse_value, phase_at, phase_of, refine_value
from dozen_solver.network.layout import ONE, SCORE_STRIDE, SCORES_AT
from dozen_solver.packed.boards import (
    ADDITIONS,
    STEP_COUNT,
    Bytes,
    Floats,
    Ints,
    Shorts,
    Words,
    copy_board,
    is_goal,
    legal_steps,
    mix,
    play,
    shape_hash,
)
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import count_bits, lowest_bit

FARTHEST = 80.0
"""Labels stop here. On a dead board they would climb for ever."""

_INVERSES = np.array([MOVES.index(move.inverse) for move in MOVES])
_GUMBEL = -np.log(-np.log((np.arange(1024) + 0.5) / 1024))


class Lessons(NamedTuple):
    """Boards, the moves tried on each, and the distance left after each move."""

    boards: Bytes
    moves: Shorts
    """-1 where a board has too few legal moves."""
    distances: Floats


class Games(NamedTuple):
    starts: Bytes
    layers: Ints
    """The most moves to play from each start."""
    hints: Ints
    """A move to try on each start, or -1. An untrained network would not find the way back."""


class Scratch(NamedTuple):
    work: Shorts
    children: Bytes
    """A layer's children: one for each kept board and try."""
    keys: Floats
    scores: Shorts
    """The network's scores of each child's moves."""
    kept_scores: Shorts
    origins: Ints
    """For each lesson, the try that led to it, as an index into the flattened ``distances``."""
    seen: Words
    random: Words


@helper
def _below(random: Words, limit: int) -> int:
    random[0] += 0x1E3779B97F4A7C15
    return (mix(random[0]) & 0xFFFFFFFF) * limit >> 32


@kernel
def scramble(boards: Bytes, depths: Ints, scalings: Floats, random: Words, undo: Ints) -> None:
    """Play random moves, each a multiplication or a division at the board's given rate.

    ``undo`` gets the move that takes back the last one.
    """
    for at in range(len(boards)):
        for _ in range(depths[at]):
            scaling = _below(random, 1000) < 1000 * scalings[at]
            for _ in range(20):
                line = _below(random, 10)
                steps = legal_steps(boards, at, line)
                steps &= -1 << ADDITIONS if scaling else (1 << ADDITIONS) - 1
                if steps:
                    for _ in range(_below(random, count_bits(steps))):
                        steps &= steps - 1
                    play(boards, at, STEP_COUNT * line + lowest_bit(steps), boards, at)
                    undo[at] = _INVERSES[STEP_COUNT * line + lowest_bit(steps)]
                    break


@helper
def _appraise(scratch: Scratch, child: int, weights: Shorts) -> float:
    if is_goal(scratch.children, child):
        return 0.0
    work = scratch.work
    value = coarse_value(scratch.children, child, weights, work) + refine_value(weights, work)
    for line in range(10):
        for step in range(STEP_COUNT):
            scratch.scores[child, line, step] = work[SCORES_AT + line * SCORE_STRIDE + step]
    return min(max(value / ONE, 1.0), FARTHEST)


@helper
def _draw_moves(lessons: Lessons, at: int, scratch: Scratch, slot: int) -> None:
    """Sample moves without replacement, by Gumbel's trick. The last is drawn from the tail."""
    tries, keys, moves = lessons.moves.shape[1], scratch.keys, lessons.moves
    for k in range(tries):
        keys[k], moves[at, k] = -1e9, -1
    for last, spread in ((tries - 2, 1.0), (tries - 1, 3.0)):
        first = 0 if spread == 1.0 else last
        for line in range(10):
            steps = legal_steps(lessons.boards, at, line)
            for k in range(first):
                if moves[at, k] // STEP_COUNT == line:
                    steps &= ~(1 << moves[at, k] % STEP_COUNT)
            while steps:
                step = lowest_bit(steps)
                steps &= steps - 1
                key = scratch.kept_scores[slot, line, step] / ONE
                key += spread * _GUMBEL[_below(scratch.random, len(_GUMBEL))]
                k = last
                if key > keys[k]:
                    while k > first and key > keys[k - 1]:
                        keys[k], moves[at, k] = keys[k - 1], moves[at, k - 1]
                        k -= 1
                    keys[k], moves[at, k] = key, STEP_COUNT * line + step


@helper
def _include(moves: Shorts, at: int, move: int) -> None:
    for k in range(moves.shape[1]):
        if moves[at, k] == move:
            return
    moves[at, moves.shape[1] - 1] = move


@helper
def _keep(lessons: Lessons, at: int, scratch: Scratch, child: int, slot: int) -> None:
    copy_board(scratch.children, child, lessons.boards, at)
    for line in range(10):
        for step in range(STEP_COUNT):
            scratch.kept_scores[slot, line, step] = scratch.scores[child, line, step]


@kernel
def play_games(
    games: Games, weights: Shorts, trust: float, lessons: Lessons, scratch: Scratch
) -> int:
    """Fill ``lessons`` from a beam on each game. Returns how many were written."""
    starts, layers, hints = games
    width, tries = len(scratch.kept_scores), lessons.moves.shape[1]
    distances, keys, seen = lessons.distances, scratch.keys, scratch.seen
    end = zero = len(starts) * 0  # a literal would compile the helpers a second time
    for game in range(len(starts)):
        if end + width > len(distances):
            break
        copy_board(starts, game, scratch.children, 0)
        network = weights[phase_of(starts, game, weights, scratch.work)]
        if _appraise(scratch, zero, network) == 0:
            continue
        _keep(lessons, end, scratch, zero, zero)
        root = begin = end
        end += 1
        for layer in range(layers[game]):
            for at in range(begin, end):
                _draw_moves(lessons, at, scratch, at - begin)
                if at == root and hints[game] >= 0:
                    _include(lessons.moves, at, hints[game])
                for k in range(tries):
                    child = (at - begin) * tries + k
                    distances[at, k] = FARTHEST
                    if lessons.moves[at, k] >= 0:
                        move = lessons.moves[at, k] + 0
                        play(lessons.boards, at, move, scratch.children, child)
                        distances[at, k] = _appraise(scratch, child, network)
            count = (end - begin) * tries
            for child in range(count):
                keys[child] = distances[begin + child // tries, child % tries]
            if layer + 1 == layers[game] or end + width > len(distances):
                break
            parents, begin = begin, end
            while end - begin < width:
                best = 0
                for child in range(count):
                    if keys[child] < keys[best]:
                        best = child
                if keys[best] == 0 or keys[best] >= FARTHEST:
                    break
                if end == begin:
                    network = weights[phase_at(int(keys[best] * ONE))]
                # The search also meets poor boards, and has to know that they are poor.
                if end - begin == width - 1:
                    other = _below(scratch.random, count)
                    best = other if keys[other] < FARTHEST else best
                keys[best] = FARTHEST
                mark = shape_hash(scratch.children, best) + game
                if seen[mark % len(seen)] != mark:
                    seen[mark % len(seen)] = mark
                    _keep(lessons, end, scratch, best, end - begin)
                    scratch.origins[end] = parents * tries + best
                    end += 1
            if end == begin:
                break
        for at in range(end - 1, root, -1):
            found = FARTHEST
            for k in range(tries):
                found = min(found, 1 + distances[at, k])
            parent, k = divmod(scratch.origins[at], tries)
            distances[parent, k] += trust * (found - distances[parent, k])
    return end

"""Narrow beams that label boards for the trainer.

Each board that a beam keeps is a sample, and tries a few moves drawn from the network's own policy.
A move is labelled with the distance that is left after it: the network's value of the child,
corrected by what the beam went on to find below that child (a lambda-return).

A beam needs no layers of its own: each is a run of consecutive samples.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from dozen_solver.network.forward import coarse_value, phase_at, phase_of, refine_value
from dozen_solver.network.layout import ONE, SCORES_AT, WORK_SIZE
from dozen_solver.network.policy import best_score, place_of
from dozen_solver.packed.boards import (
    SIZE,
    STEP_COUNT,
    Bytes,
    Floats,
    Ints,
    Shorts,
    Words,
    copy_board,
    is_goal,
    legal_steps,
    play,
)
from dozen_solver.packed.hashes import shape_hash
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.layers import INT16
from dozen_solver.simd.vectors import LANES, aligned, load, lowest_bit, store

from .games import FULL_REACH, Games, new_games, new_state, random_below
from .samples import FARTHEST, NO_MOVE, Samples, empty_samples
from .transpositions import credit

WIDTHS = (4, 8, 32, 64)
"""Each round takes one. Narrow beams see more games, and wide ones the boards that search sees."""
LAMBDA = 0.7
"""How much of what the beam finds below a child replaces the network's own value."""

_EXPLORING_TEMPERATURE = 3.0  # for a board's last try, which should be an unlikely move
_GUMBEL = -np.log(-np.log((np.arange(1024) + 0.5) / 1024))  # evenly spaced quantiles
_TABLE_SIZE = 4093
_SCORES_SIZE = 10 * LANES


class Beam(NamedTuple):
    """The arrays that ``play_games`` works in.

    Try ``k`` of a layer's board number ``slot`` makes child number ``slot * tries + k``.
    """

    work: Shorts
    scores: Shorts
    """A row for each board of the layer: its policy's scores, laid out as in ``work``."""
    draws: Floats
    """The noisy score that won each try of the board at hand."""
    children: Bytes
    child_values: Floats
    """``FARTHEST`` for a child that is missing, or has been taken."""
    child_scores: Shorts
    legal: Words
    """The legal steps of each line: a row for the board at hand, and one for its child."""
    parents: Ints
    """For each sample, the sample that it came from."""
    parent_tries: Ints
    """For each sample, the try of its parent that led to it."""
    seen: Words
    """A transposition table of hashes, in which a new one evicts an old one."""
    rng: Words


def make_samples(
    weights: Shorts, count: int, tries: int, reach: int, random: np.random.Generator
) -> Samples:
    """Up to ``count`` samples, each with ``tries`` labelled moves."""
    if reach < FULL_REACH:
        width, game_count = WIDTHS[0], count
    else:
        width, game_count = int(random.choice(WIDTHS)), count // 10 + 8  # these games are longer
    beam = Beam(
        work=aligned(WORK_SIZE, np.int16),
        scores=aligned((width, _SCORES_SIZE), np.int16),
        draws=np.zeros(tries, np.float32),
        children=aligned((width * tries, SIZE), np.uint8),
        child_values=np.zeros(width * tries, np.float32),
        child_scores=aligned((width * tries, _SCORES_SIZE), np.int16),
        legal=np.zeros((2, 10), np.int64),
        parents=np.zeros(count, np.int32),
        parent_tries=np.zeros(count, np.int32),
        seen=np.zeros(_TABLE_SIZE, np.int64),
        rng=new_state(random),
    )
    samples = empty_samples(count, tries)
    made = play_games(new_games(game_count, reach, random), weights, LAMBDA, samples, beam)
    return Samples._make(part[:made] for part in samples)


@kernel
def play_games(games: Games, weights: Shorts, lambda_: float, samples: Samples, beam: Beam) -> int:
    """Fill ``samples`` from a beam on each game. Returns how many were written."""
    last_layer_start = len(samples.boards) - len(beam.scores)  # a later one might not fit
    end: int = int64(0)  # for a literal, numba would compile each helper a second time
    for game in range(len(games.starts)):
        if end > last_layer_start:
            break
        if is_goal(games.starts, game):
            continue
        phase = phase_of(games.starts, game, weights, beam.work, INT16)
        coarse_value(games.starts, game, weights[phase], beam.work, INT16)
        refine_value(weights[phase], beam.work, INT16)
        _copy_scores(beam.work[SCORES_AT:], beam.scores[0])
        copy_board(games.starts, game, samples.boards, end)
        root = begin = end
        end += 1

        for depth in range(games.layers[game]):
            for sample in range(begin, end):
                for line in range(10):
                    beam.legal[0, line] = legal_steps(samples.boards, sample, line)
                _draw_moves(samples.moves[sample], beam.scores[sample - begin], beam)
                if sample == root and games.hints[game] != NO_MOVE:
                    _include(samples.moves[sample], games.hints[game])
                _label_moves(samples, sample, sample - begin, weights[phase], beam)
            if depth + 1 == games.layers[game] or end > last_layer_start:
                break
            kept, phase = _select_layer(samples, begin, end, game, beam)
            if kept == 0:
                break
            begin, end = end, end + kept

        _back_up(samples, root, end, lambda_, beam)
    return end


@helper
def _copy_scores(source: Shorts, target: Shorts) -> None:
    for at in range(0, _SCORES_SIZE, LANES):
        store(target, at, load(source, at))


@helper
def _draw_moves(moves: Shorts, scores: Shorts, beam: Beam) -> None:
    """Choose a sample's moves from its policy, without replacement.

    Adding Gumbel noise to the scores and taking the highest is the same as drawing from their
    softmax. A second pass, with more noise, chooses the last try.
    """
    tries = len(beam.draws)
    for k in range(tries):
        beam.draws[k], moves[k] = -1e9, NO_MOVE
    for exploring in (False, True):
        first, last = (tries - 1, tries - 1) if exploring else (0, tries - 2)
        temperature = _EXPLORING_TEMPERATURE if exploring else 1.0
        for line in range(10):
            steps = beam.legal[0, line]
            for k in range(first):
                if moves[k] // STEP_COUNT == line:
                    steps &= ~(1 << (moves[k] % STEP_COUNT))  # already chosen
            while steps:
                step = lowest_bit(steps)
                steps &= steps - 1
                noise = temperature * _GUMBEL[random_below(beam.rng, len(_GUMBEL))]
                draw = scores[place_of(line, step)] / ONE + noise
                if draw > beam.draws[last]:
                    _insert(beam.draws, moves, first, last, draw, STEP_COUNT * line + step)


@helper
def _insert(draws: Floats, moves: Shorts, first: int, last: int, draw: float, move: int) -> None:
    """Add a move to tries ``first`` to ``last``, sorted best first. The last drops out."""
    k = last
    while k > first and draw > draws[k - 1]:
        draws[k], moves[k] = draws[k - 1], moves[k - 1]
        k -= 1
    draws[k], moves[k] = draw, move


@helper
def _include(moves: Shorts, wanted: int) -> None:
    """See that a move is tried, if need be in place of the last."""
    for move in moves:
        if move == wanted:
            return
    moves[-1] = wanted


@helper
def _label_moves(samples: Samples, sample: int, slot: int, network: Shorts, beam: Beam) -> None:
    """Make a sample's children, and label each move with the network's value of its child."""
    tries = len(beam.draws)
    for k in range(tries):
        move, child = int64(samples.moves[sample, k]), slot * tries + k
        value = FARTHEST
        if move != NO_MOVE:
            play(samples.boards, sample, move, beam.children, child)
            if is_goal(beam.children, child):
                value = 0.0
            else:
                full = coarse_value(beam.children, child, network, beam.work, INT16)
                full += refine_value(network, beam.work, INT16)
                value = min(max(full / ONE, 1.0), FARTHEST)
                _copy_scores(beam.work[SCORES_AT:], beam.child_scores[child])
                samples.credits[sample, k] = _credit(move, slot, child, beam)
        samples.distances[sample, k] = beam.child_values[child] = value


@helper
def _credit(move: int, slot: int, child: int, beam: Beam) -> float:
    next_scores, next_legal = beam.child_scores[child], beam.legal[1]
    next_best = best_score(beam.children, child, next_scores, 0, next_legal)
    return credit(move, beam.scores[slot], beam.legal[0], next_scores, next_legal, next_best)


@helper
def _select_layer(samples: Samples, begin: int, end: int, game: int, beam: Beam) -> tuple[int, int]:
    """Append the best unseen children of samples ``begin`` to ``end`` as the next layer.

    Returns the layer's size and its phase. It is empty if a child is solved.
    """
    values, width, tries = beam.child_values, len(beam.scores), len(beam.draws)
    child_count = (end - begin) * tries
    kept = phase = 0
    while kept < width:
        child = _lowest(values, child_count)
        if values[child] == 0 or values[child] >= FARTHEST:
            break
        if kept == 0:
            phase = phase_at(int(values[child] * ONE))
        if kept == width - 1:  # the search also meets poor boards, and must know that they are poor
            any_child = random_below(beam.rng, child_count)
            if values[any_child] < FARTHEST:
                child = any_child
        values[child] = FARTHEST

        key = int64(shape_hash(beam.children, child)) ^ game  # other games may meet it again
        if beam.seen[key % len(beam.seen)] == key:
            continue
        beam.seen[key % len(beam.seen)] = key

        sample = end + kept
        copy_board(beam.children, child, samples.boards, sample)
        beam.parents[sample], beam.parent_tries[sample] = begin + child // tries, child % tries
        _copy_scores(beam.child_scores[child], beam.scores[kept])
        kept += 1
    return kept, phase


@helper
def _lowest(values: Floats, count: int) -> int:
    """Where the lowest of the first ``count`` values is."""
    best = 0
    for index in range(count):
        if values[index] < values[best]:
            best = index
    return best


@helper
def _back_up(samples: Samples, root: int, end: int, lambda_: float, beam: Beam) -> None:
    """From the leaves to the root, move each label towards the best distance found below it."""
    distances = samples.distances
    for sample in range(end - 1, root, -1):
        found = FARTHEST
        for distance in distances[sample]:
            found = min(found, 1 + distance)
        parent, k = beam.parents[sample], beam.parent_tries[sample]
        distances[parent, k] += lambda_ * (found - distances[parent, k])

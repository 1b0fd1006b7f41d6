"""The forward pass, against the plain network."""

import llvmlite.binding
import numba
import numpy as np
import pytest
from hypothesis import given
from kernel_support import assembly
from plain_network import plain_network
from support import boards, symmetries

from dozen_solver import EXAMPLE, GOAL
from dozen_solver.network import forward, weights
from dozen_solver.network.estimate import estimates
from dozen_solver.network.layout import BORDERS, ONE, WORK_SIZE
from dozen_solver.packed.boards import pack
from dozen_solver.simd.instructions import current_target
from dozen_solver.simd.layers import INT8, INT16
from dozen_solver.simd.vectors import aligned

PHASES = [
    {name: array.astype(np.int64) for name, array in arrays.items()}
    for arrays in weights.read(weights.SHIPPED)
]


def evaluated(board):
    values, scores = np.zeros(1, np.int32), np.zeros((1, 340), np.int16)
    forward.evaluate(pack([board]), weights.load(), aligned(WORK_SIZE, np.int16), values, scores)
    return int(values[0]), scores[0]


@given(boards)
def test_the_network_matches_plain_integers(board):
    first_guess, _, _ = plain_network(board, PHASES[len(PHASES) // 2], int8=True)
    phase = sum(first_guess >= border * ONE for border in BORDERS)
    _, plain_value, plain_scores = plain_network(board, PHASES[phase], int8=True)
    value, scores = evaluated(board)
    assert value == plain_value
    assert scores.tolist() == plain_scores.tolist()


@given(boards, symmetries())
def test_symmetries_keep_the_value_and_permute_the_lines_of_scores(board, image):
    value, scores = evaluated(board)
    image_value, image_scores = evaluated(image(board))
    assert value == image_value
    assert sorted(scores.reshape(10, 34).tolist()) == sorted(image_scores.reshape(10, 34).tolist())


def test_estimates_are_in_moves_and_only_the_goal_has_none():
    solved, near, far = estimates([GOAL, GOAL.after(GOAL.legal_moves()[0]), EXAMPLE])
    assert solved == 0
    assert 1 <= near < 2
    assert far == evaluated(EXAMPLE)[0] / ONE


@numba.njit
def in_both_precisions(packed, int8_weights, int16_weights, work):
    coarse8 = forward.coarse_value(packed, 0, int8_weights, work, INT8)
    coarse16 = forward.coarse_value(packed, 0, int16_weights, work, INT16)
    return coarse8, coarse16, coarse16 + forward.refine_value(int16_weights, work, INT16)


@pytest.mark.slow
@given(boards)
def test_the_coarse_value_and_the_trainers_int16_pass_match_plain_integers(board):
    int16_weights = weights.lay_out_all(weights.read(weights.SHIPPED))
    work = aligned(WORK_SIZE, np.int16)
    coarse8, *in_int16 = in_both_precisions(
        pack([board]), weights.load()[1], int16_weights[1], work
    )
    assert coarse8 == plain_network(board, PHASES[1], int8=True)[0]
    assert tuple(in_int16) == plain_network(board, PHASES[1])[:2]


@pytest.mark.slow
@given(boards)
def test_int8_stays_close_to_int16_even_on_extreme_boards(board):
    """A sum that wrapped would be off by many moves."""
    rough, _, _ = plain_network(board, PHASES[len(PHASES) // 2])
    arrays = PHASES[sum(rough >= border * ONE for border in BORDERS)]
    exact, rounded = (plain_network(board, arrays, int8)[1] for int8 in (False, True))
    assert abs(rounded - exact) < 0.5 * ONE + 0.05 * exact


@pytest.mark.slow
@pytest.mark.skipif(not llvmlite.binding.get_host_cpu_features().get("avx2"), reason="needs AVX2")
def test_the_layers_use_the_instruction_that_multiplies_and_adds_bytes():
    values, scores = np.zeros(1, np.int32), np.zeros((1, 340), np.int16)
    work = aligned(WORK_SIZE, np.int16)
    code = assembly(forward.evaluate, pack([EXAMPLE]), weights.load(), work, values, scores)
    assert ("vpdpbusd" if current_target().vnni else "vpmaddubsw") in code

"""The forward pass, against the plain network."""

import platform
import re

import numba
import numpy as np
import pytest
from hypothesis import given
from plain_network import plain_network
from support import boards, symmetries

from dozen_solver import EXAMPLE, GOAL
from dozen_solver.network import forward, weights
from dozen_solver.network.estimate import estimates
from dozen_solver.network.layout import BORDERS, ONE, WORK_SIZE
from dozen_solver.packed.boards import pack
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
    first_guess, _, _ = plain_network(board, PHASES[len(PHASES) // 2])
    phase = sum(first_guess >= border * ONE for border in BORDERS)
    plain_coarse, plain_value, plain_scores = plain_network(board, PHASES[phase])
    value, scores = evaluated(board)
    work = aligned(WORK_SIZE, np.int16)
    assert forward.coarse_value(pack([board]), 0, weights.load()[phase], work) == plain_coarse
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


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="the mnemonics are x86's")
def test_the_layers_use_the_instruction_that_multiplies_and_adds_pairs():
    fresh = numba.njit(forward.coarse_value.py_func, _nrt=False)  # cached code cannot be inspected
    fresh(pack([EXAMPLE]), 0, weights.load()[0], aligned(WORK_SIZE, np.int16))
    assert re.search("pmaddwd|vpdpwssd", fresh.inspect_asm(fresh.signatures[0]))

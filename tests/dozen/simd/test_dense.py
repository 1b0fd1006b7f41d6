"""A small layer and its gradients, against numpy. Its buffers are parts of wider ones."""

import functools

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from llvmlite import ir
from plain_network import plain_int8

from dozen_solver.simd import instructions, layers
from dozen_solver.simd.dense import Buffer, Layer
from dozen_solver.simd.dense_gradient import TrainedLayer, backward, matrix_gradient
from dozen_solver.simd.dense_int8 import stored_bias
from dozen_solver.simd.instructions import Target, current_target
from dozen_solver.simd.layers import INT8, INT16, layer_operation
from dozen_solver.simd.vectors import I32

pytestmark = pytest.mark.slow  # each run compiles these small kernels

ROWS, INPUTS, OUTPUTS, WEIGHTS_AT = 6, 16, 32, 8
LAYER = Layer(Buffer(0, ROWS, INPUTS, 64), Buffer(24, ROWS, OUTPUTS, 64), relu=True)
TRAINED = TrainedLayer(LAYER, WEIGHTS_AT, tape_at=4, microbatch=2)
SOURCE, TARGET = np.s_[..., :INPUTS], np.s_[..., 24 : 24 + OUTPUTS]

_forward, _backward = layer_operation(LAYER, WEIGHTS_AT, 0), backward(TRAINED)
_matrix_gradient = matrix_gradient([TRAINED])


@numba.njit
def run_forward(work, weights):
    _forward(work, weights, INT16)


@numba.njit
def run_backward(works, deltas, transposed, gradient, tape):
    for slot in range(2):
        _backward(works[slot], deltas[slot], transposed, gradient, tape, slot)
    _matrix_gradient(tape, gradient)


def interleaved(matrix, group_size):
    return matrix.reshape(-1, group_size, matrix.shape[1]).transpose(0, 2, 1).ravel()


def laid_out(matrix, bias=()):
    return np.concatenate([np.zeros(WEIGHTS_AT), interleaved(matrix, 2), bias]).astype(np.int16)


@given(st.integers(0, 2**32))
@settings(max_examples=20)
def test_a_layer_rounds_and_clamps_and_writes_only_its_target(seed):
    random = np.random.default_rng(seed)
    work = random.integers(-20_000, 20_000, (ROWS, 64))
    matrix = random.integers(-5000, 5000, (INPUTS, OUTPUTS))
    bias = random.integers(-5000, 5000, OUTPUTS)
    result = work.astype(np.int16)
    run_forward(result, laid_out(matrix, bias))
    work[TARGET] = (((work[SOURCE] @ matrix + 2048) >> 12) + bias).clip(0, 32767)
    assert result.tolist() == work.tolist()


@given(st.integers(0, 2**32))
@settings(max_examples=20)
def test_the_backward_pass_gives_the_deltas_and_both_gradients(seed):
    random = np.random.default_rng(seed)
    works, deltas = random.integers(-500, 500, (2, 2, ROWS, 64))
    matrix = random.integers(-5000, 5000, (INPUTS, OUTPUTS))
    result = deltas.astype(np.int16)
    gradient = np.ones(WEIGHTS_AT + matrix.size + OUTPUTS, np.float32)
    tape = np.zeros(TRAINED.tape_end, np.int16)
    run_backward(works.astype(np.int16), result, laid_out(matrix.T), gradient, tape)

    deltas[TARGET] = np.where(works[TARGET] > 0, deltas[TARGET], 0)
    deltas[SOURCE] += (deltas[TARGET] @ matrix.T + 2048) >> 12
    assert result.tolist() == deltas.tolist()
    of_matrix = np.einsum("sri,sro->io", works[SOURCE], deltas[TARGET])
    of_bias = deltas[TARGET].sum(axis=(0, 1))
    assert (gradient - 1).tolist() == [0] * WEIGHTS_AT + [*of_matrix.ravel(), *of_bias]


def plain_dot(builder, target, sums, inputs, weights):
    """sdot or vpdpbusd as the manuals define them, for processors that lack them."""
    wide = ir.VectorType(I32, inputs.type.count)
    widen = builder.sext if target.sdot else builder.zext
    products = builder.mul(widen(inputs, wide), builder.sext(weights, wide))
    for byte in range(4):
        places = ir.Constant(sums.type, list(range(byte, wide.count, 4)))
        sums = builder.add(sums, builder.shuffle_vector(products, products, places))
    return sums


@functools.cache
def int8_layer(target):
    layer = Layer(Buffer(0, 2, 64, 160), Buffer(64, 2, 96, 160), relu=False)
    apply = layer_operation(layer, 0, scratch_at=320)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layers, "current_target", lambda: target)
        if target != current_target():
            patch.setattr(instructions, "_dot_four_bytes", plain_dot)
        return numba.njit("void(i2[::1], i2[::1])")(
            lambda work, weights: apply(work, weights, INT8)
        )


INT8_TARGETS = {
    "this processor": current_target(),
    "plain vectors": Target(128, 10, x86=False),
    "sdot": Target(128, 20, x86=False, sdot=True),
    "VNNI in 256 bits": Target(256, 10, x86=False, vnni=True),
    "VNNI in 512 bits": Target(512, 20, x86=False, vnni=True),
}


@pytest.mark.parametrize("name", INT8_TARGETS)
@given(st.integers(0, 2**32))
@settings(max_examples=20)
def test_an_int8_layer_clips_its_bytes_and_wraps_its_sums(name, seed):
    random, target = np.random.default_rng(seed), INT8_TARGETS[name]
    work = random.integers(0, 3000, (4, 160))  # the last rows are the scratch
    matrix = random.integers(-64, 65, (64, 96))
    bias, scales = random.integers(-32768, 32768, 96), random.integers(1, 32768, 96)
    gain = random.integers(1, 32768, 1)
    groups = interleaved(matrix, target.group_size(8)).astype(np.int8).view(np.int16)
    result = work.astype(np.int16)
    weights = np.concatenate([groups, stored_bias(target, matrix, bias), scales, gain])
    int8_layer(target)(result.ravel(), weights.astype(np.int16))
    work[:2, 64:] = plain_int8(work[:2, :64], matrix, bias, scales, gain)
    assert result[:2].tolist() == work[:2].tolist()

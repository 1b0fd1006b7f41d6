"""The losses and their gradients, against the plain network."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_network import plain_network
from support import unpack

from dozen_solver.network import weights
from dozen_solver.training import model
from dozen_solver.training.backward import MICROBATCH
from dozen_solver.training.loss import LEAST_CREDIT, LOSS_WEIGHTS, TEMPERATURE
from dozen_solver.training.samples import NO_MOVE, Samples
from dozen_solver.training.selfplay import make_samples
from dozen_solver.training.trainer import Learner


def some_samples(seed, count):
    made = make_samples(
        weights.lay_out_all(weights.read(weights.SHIPPED)), 400, 6, 30, np.random.default_rng(seed)
    )
    return Samples._make(part[::7][:count].copy() for part in made)


def plain_losses(parameters, samples):
    arrays = {name: array.astype(float) for name, array in model.export(parameters).items()}
    losses = []
    for row, moves, distances, credits in zip(*samples, strict=True):
        coarse, full, scores = plain_network(unpack(row), arrays)
        errors = abs(np.array([coarse, full]) - 1 - distances.min())
        huber = np.where(errors < 1, errors**2 / 2, errors - 0.5)
        tried = moves != NO_MOVE
        wanted = softmax(-distances[tried].astype(float) / TEMPERATURE)
        wanted *= np.maximum(credits[tried], LEAST_CREDIT)
        wanted /= wanted.sum()
        divergence = wanted @ np.log(wanted / softmax(scores[moves[tried]]))
        losses.append([*huber, divergence])
    return np.mean(losses, axis=0)


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum()


@pytest.mark.slow
@given(st.integers(0, 2**32))
@settings(max_examples=2)
def test_gradients_match_finite_differences_of_the_plain_network(seed):
    parameters = model.initial(np.random.default_rng(seed))
    for name in ("policy", "value_head"):  # steep enough for int16 deltas to be precise
        parameters[name] *= 5
    samples = some_samples(seed, 2 * MICROBATCH)
    samples.distances[:] = samples.distances % 2
    gradients, losses = Learner().gradients(parameters, samples)
    assert gradients.keys() == parameters.keys()
    assert list(losses) == pytest.approx(plain_losses(parameters, samples), rel=0.03)
    for name, gradient in gradients.items():
        step = gradient / np.linalg.norm(gradient) * 0.002
        up, down = (
            plain_losses(parameters | {name: parameters[name] + change}, samples) @ LOSS_WEIGHTS
            for change in (step, -step)
        )
        assert (up - down) / 2 == pytest.approx(np.vdot(step, gradient), rel=0.05), name


def test_activations_near_an_overflow_are_pushed_back():
    parameters = model.initial(np.random.default_rng(0))
    parameters["pair_gate_bias"] += 16  # ten rungs so gated sum to about 80
    parameters["hidden1"] *= 0  # and the losses do not see them
    gradients, _ = Learner().gradients(parameters, some_samples(0, MICROBATCH))
    assert (gradients["pair_gate_bias"] > 0).all()


def test_adopted_weights_come_out_as_they_went_in():
    adopted = [model.adopt(weights.dequantise(phase)) for phase in weights.read(weights.SHIPPED)]
    quantised = [weights.quantise(model.export(parameters)) for parameters in adopted]
    assert np.array_equal(
        weights.lay_out_all(quantised), weights.lay_out_all(weights.read(weights.SHIPPED))
    )

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import near_goal

from dozen_solver import MOVES, InputError
from dozen_solver.heuristics import weights
from dozen_solver.heuristics.estimate import estimates
from dozen_solver.kernels import network
from dozen_solver.kernels.packed import unpack
from dozen_solver.kernels.selfplay import Lessons
from dozen_solver.kernels.vectors import aligned
from dozen_solver.training import games, trainer
from dozen_solver.training.model import BLOCK, ROUGH_SHARE, Model
from dozen_solver.training.tape import Tape, node

seeds = st.integers(0, 2**32)


@pytest.fixture(scope="module")
def model():
    return Model()


def lessons(seed, count=400):
    return games.make_lessons(weights.load(), count, 6, 30, np.random.default_rng(seed))


@given(seeds)
@settings(max_examples=5)
def test_the_float_model_is_the_integer_network(model, seed):
    model.load(model.initial(np.random.default_rng(seed)))
    boards = lessons(seed).boards[:BLOCK]
    values, scores = np.zeros(BLOCK, np.int32), np.zeros((BLOCK, 340), np.int16)
    rounded = weights.lay_out(weights.quantise(model.export()))
    network.evaluate(boards, rounded, aligned(network.WORK_SIZE, np.int16), values, scores)
    _, final, float_scores = model.predict(boards)
    assert final == pytest.approx(values / network.ONE, abs=0.015)
    assert float_scores[:, :, :34].reshape(BLOCK, -1) == pytest.approx(
        scores / network.ONE, abs=0.015
    )


@given(seeds)
@settings(max_examples=2)
def test_gradients_match_finite_differences(model, seed):
    parameters = model.initial(np.random.default_rng(seed))
    some = Lessons._make(part[: 2 * BLOCK] for part in lessons(seed))
    some.distances[:] = some.distances % 2  # a small loss keeps float32 precise

    def loss(changes):
        model.load(parameters | changes)
        return model.learn(some) @ [ROUGH_SHARE, 1, 1]

    loss({})
    for name, gradient in model.gradients().items():
        step = gradient / np.linalg.norm(gradient) * 0.005
        rise = loss({name: parameters[name] + step}) - loss({name: parameters[name] - step})
        assert rise / 2 == pytest.approx(np.vdot(step, gradient), rel=0.05), name


@given(seeds)
@settings(max_examples=5)
def test_lessons_label_legal_moves_with_the_estimate_after_them(seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "TRUST", 0.0)
        made = lessons(seed, 100)
    assert len(made.boards) > 50
    for row, numbers, distances in zip(*made, strict=True):
        board, moves = unpack(row), [MOVES[number] for number in numbers if number >= 0]
        assert len(set(moves)) == len(moves) == min(6, len(board.legal_moves()))
        expected = np.minimum(estimates([board.after(move) for move in moves]), 80)
        assert distances[numbers >= 0] == pytest.approx(expected)


@given(seeds)
@settings(max_examples=5)
def test_scrambles_stay_within_their_reach(seed):
    boards, _ = games.starts(50, 2, np.random.default_rng(seed))
    assert {near_goal()[unpack(row)] for row in boards} >= {1, 2}


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    def interrupt(done, *_):
        if done == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "SAVE_EVERY", 2)
    whole = trainer.train(tmp_path / "whole", 5, lessons=512)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(tmp_path / "broken", 5, lessons=512, report=interrupt)
    resumed = trainer.train(tmp_path / "broken", 5, lessons=512)
    assert np.array_equal(weights.load(whole), weights.load(resumed))
    with pytest.raises(InputError, match="seed 0, not 1"):
        trainer.train(tmp_path / "whole", 6, seed=1)


def test_adopted_weights_come_out_as_they_went_in(model):
    model.load(model.adopt(weights.restore(weights.SHIPPED)))
    assert np.array_equal(weights.lay_out(weights.quantise(model.export())), weights.load())


def test_an_edge_outside_its_array_is_refused():
    with pytest.raises(IndexError):
        Tape().route(node(1, 4, 32), node(1, 4, 32), [(4, 0)])


def test_training_learns_the_last_move(tmp_path):
    losses = []
    trainer.train(tmp_path, 16, lessons=4096, report=lambda _, loss, __: losses.append(loss[1]))
    assert losses[-1] < losses[1] / 2

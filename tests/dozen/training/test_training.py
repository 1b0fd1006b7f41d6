import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_network import plain_network
from support import near_goal

from dozen_solver import MOVES, InputError
from dozen_solver.network import weights
from dozen_solver.network.estimate import estimates
from dozen_solver.network.layout import BORDERS, PHASES
from dozen_solver.packed.boards import unpack
from dozen_solver.training import games, model, trainer
from dozen_solver.training.gradient import BLOCK
from dozen_solver.training.replay import OVERLAP, Replay
from dozen_solver.training.selfplay import Lessons

seeds = st.integers(0, 2**32)


def lessons(seed, count=400):
    return games.make_lessons(weights.load(), count, 6, 30, np.random.default_rng(seed))


def plain_losses(parameters, some):
    arrays = {name: array.astype(float) for name, array in model.export(parameters).items()}
    losses = []
    for row, moves, distances in zip(*some, strict=True):
        *values, scores = plain_network(unpack(row), arrays)
        errors = abs(np.array(values) - 1 - distances.min())
        wanted = np.exp(-distances[moves >= 0].astype(float) / model.TEMPERATURE)
        guess = np.exp(scores[moves[moves >= 0]])
        wanted, guess = wanted / wanted.sum(), guess / guess.sum()
        divergence = wanted @ np.log(wanted / guess)
        losses.append([*np.where(errors < 1, errors**2 / 2, errors - 0.5), divergence])
    return np.mean(losses, axis=0)


@given(seeds)
@settings(max_examples=2)
def test_gradients_match_finite_differences_of_the_plain_network(seed):
    random = np.random.default_rng(seed)
    parameters = model.initial(random)
    for name in ("policy", "look"):  # steep enough for int16 slopes to be precise
        parameters[name] *= 5
    some = Lessons._make(part[::7][: 2 * BLOCK].copy() for part in lessons(seed))
    some.distances[:] = some.distances % 2
    gradients, losses = model.Learner().gradients(parameters, some)
    assert losses == pytest.approx(plain_losses(parameters, some), rel=0.03)
    for name, gradient in gradients.items():
        step = gradient / np.linalg.norm(gradient) * 0.002
        up, down = (
            plain_losses(parameters | {name: parameters[name] + change}, some) @ model.SHARES
            for change in (step, -step)
        )
        assert (up - down) / 2 == pytest.approx(np.vdot(step, gradient), rel=0.05), name


def test_activations_near_an_overflow_are_pushed_back():
    parameters = model.initial(np.random.default_rng(0))
    parameters["pair_gate_bias"] += 16  # ten rungs so gated sum to about 80
    parameters["deep"] *= 0  # and the losses do not see them
    some = Lessons._make(part[:BLOCK] for part in lessons(0))
    assert (model.Learner().gradients(parameters, some)[0]["pair_gate_bias"] > 0).all()


def test_a_phase_draws_recent_lessons_and_mostly_its_own():
    replay, fresh = Replay(games.empty_lessons(6_000, 1)), games.empty_lessons(4_000, 1)
    fresh.distances[:, 0] = np.arange(4_000) % 48
    for age in (2, 1, 0):
        fresh.moves[:] = age
        replay.add(fresh)
    random = np.random.default_rng(0)
    assert set(replay.draw(500, 10**6, None, random).moves.ravel()) == {0, 1}
    drawn = replay.draw(500, 4_000, 1, random)
    assert not drawn.moves.any()
    labels = 1 + drawn.distances
    assert 0.85 < np.mean((labels >= BORDERS[0] - OVERLAP) & (labels < BORDERS[1] + OVERLAP)) < 1


@given(seeds)
@settings(max_examples=5)
def test_lessons_label_legal_moves_with_the_estimate_after_them(seed):
    alike = weights.load()[[seed % PHASES] * PHASES]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "TRUST", 0.0)
        patch.setattr(weights, "load", lambda: alike)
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
    boards, _, hints = games.starts(50, 2, np.random.default_rng(seed))
    assert {near_goal()[unpack(row)] for row in boards} >= {1, 2}
    for row, hint in zip(boards, hints, strict=True):
        assert near_goal()[unpack(row).after(MOVES[hint])] <= 1


@pytest.mark.parametrize("start", [None, weights.SHIPPED])
def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch, start):
    def interrupt(done, *_):
        if done == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "SAVE_EVERY", 2)
    monkeypatch.setattr(trainer, "BATCH", 64)
    monkeypatch.setattr(trainer, "FULL_REACH", 1)  # so that the phases part
    whole = trainer.train(tmp_path / "whole", 6, lessons=256, start=start)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(tmp_path / "broken", 6, lessons=256, start=start, report=interrupt)
    resumed = trainer.train(tmp_path / "broken", 6, lessons=256, start=start)
    assert np.array_equal(weights.load(whole), weights.load(resumed))
    assert not np.array_equal(*weights.load(whole)[:2])
    with pytest.raises(InputError, match="seed 0, not 1"):
        trainer.train(tmp_path / "whole", 7, seed=1)


def test_adopted_weights_come_out_as_they_went_in():
    adopted = [model.adopt(weights.restore(arrays)) for arrays in weights.read(weights.SHIPPED)]
    rounded = [weights.quantise(model.export(parameters)) for parameters in adopted]
    assert np.array_equal(weights.lay_out_all(rounded), weights.load())


def test_training_learns_the_last_move(tmp_path):
    losses = []
    trainer.train(tmp_path, 16, lessons=4096, report=lambda _, loss, __: losses.append(loss[1]))
    assert losses[-1] < losses[1] / 2

"""Whole runs of the trainer, and their checkpoints."""

import numpy as np
import pytest
from support import DATA

from dozen_solver import InputError
from dozen_solver.network import weights
from dozen_solver.training import checkpoint, model, trainer


@pytest.mark.slow
@pytest.mark.parametrize("start", [None, weights.SHIPPED])
def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch, start):
    def interrupt(done, *_):
        if done == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "SAVE_EVERY", 2)
    monkeypatch.setattr(trainer, "BATCH", 64)
    monkeypatch.setattr(trainer, "FULL_REACH", 1)  # so that the phases part
    whole = trainer.train(tmp_path / "whole", 6, samples=256, start=start)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(tmp_path / "broken", 6, samples=256, start=start, report=interrupt)
    resumed = trainer.train(tmp_path / "broken", 6, samples=256, start=start)
    assert np.array_equal(weights.load(whole), weights.load(resumed))
    assert not np.array_equal(*weights.load(whole)[:2])
    with pytest.raises(InputError, match="seed 0, not 1"):
        trainer.train(tmp_path / "whole", 7, seed=1)


@pytest.mark.slow
def test_training_learns_the_last_move(tmp_path):
    full_losses = []
    trainer.train(
        tmp_path, 16, samples=4096, report=lambda _, losses, __: full_losses.append(losses[1])
    )
    assert full_losses[-1] < full_losses[1] / 2


@pytest.mark.parametrize("version", [1, 3])
def test_a_checkpoint_of_each_version_opens_with_todays_names(version):
    """The files are of one real run, cut down to two numbers of each array."""
    run = checkpoint.load(DATA / f"checkpoint-v{version}.npz")
    (network,) = run.networks
    assert (run.seed, run.rounds, network.steps) == (3, 6, 10)
    assert list(network.parameters) == list(network.average) == list(model.shapes())
    assert {key.split("/")[0] for key in network.moments} == set(model.shapes())
    stored = np.load(DATA / "checkpoint-v1.npz")
    assert np.array_equal(network.parameters["hidden2"], stored["0:parameters:deeper"])
    assert np.array_equal(network.moments["value_bias/mean"], stored["0:moments:verdict_bias/mean"])


@pytest.mark.slow
def test_a_run_goes_on_from_a_checkpoint_whose_policy_had_48_outputs(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "BATCH", 64)
    trainer.train(tmp_path, 3, samples=256)
    path = tmp_path / "checkpoint.npz"
    new = dict(np.load(path))
    old = {name: array for name, array in new.items() if name not in ("credits", "version")}
    lanes = [*range(24), *range(22, 32), *[0] * 14]
    for name, array in new.items():
        if ":policy" in name and array.shape[-1] == 32:
            old[name] = array[lanes][:, lanes] if "/1" in name else array[..., lanes]
    np.savez(path, **old)
    (network,) = checkpoint.load(path).networks
    assert np.array_equal(network.parameters["policy"], new["0:parameters:policy"])
    trainer.train(tmp_path, 5, samples=256)
    assert checkpoint.load(path).rounds == 5


def test_a_file_that_is_no_checkpoint_or_of_an_unknown_version_is_refused(tmp_path):
    path = tmp_path / "checkpoint.npz"
    path.write_text("notes")
    with pytest.raises(InputError, match="not a checkpoint"):
        checkpoint.load(path)
    for version in (2, 4):  # no release wrote version 2
        np.savez(path, version=version)
        with pytest.raises(InputError, match=f"has version {version}"):
            checkpoint.load(path)

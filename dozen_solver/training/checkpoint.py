"""The state of a training run, and the file from which it resumes.

A checkpoint is an ``.npz`` file of these arrays:

    version                     3, or absent in version 1
    counts                      the seed, the rounds done, and the samples ever made
    steps                       the optimiser's steps, for each network
    boards, moves, distances    the replay buffer
    credits                     also of the replay buffer; absent in version 1
    NUMBER:PART:NAME            array NAME of a network's parameters, average or moments
"""

import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from dozen_solver.errors import InputError
from dozen_solver.packed.boards import Floats
from solver_common.files import write_atomically

from .model import Parameters
from .samples import ReplayBuffer, Samples

VERSION = 3
_PARTS = ("parameters", "average", "moments")
# In version 1 the policy had 48 outputs: one for each step, and padding. These are kept.
_VERSION_1_OUTPUTS = 48
_KEPT_OUTPUTS = np.r_[0:24, 26:34]
# It also had other names for these parameters.
_VERSION_1_NAMES = {
    "values": "cells",
    "deep": "hidden1",
    "deeper": "hidden2",
    "verdict": "value",
    "glance": "coarse_head",
    "look": "value_head",
}


@dataclass
class Network:
    """One set of parameters in training."""

    parameters: Parameters
    average: Parameters = field(default_factory=dict)
    """Of the last steps' parameters. It plays and is saved, since single steps overshoot."""
    moments: Parameters = field(default_factory=dict)
    """The optimiser's state."""
    steps: int = 0


@dataclass
class Run:
    """All that a checkpoint holds."""

    seed: int
    networks: list[Network]
    """One for all phases, or one for each."""
    replay: ReplayBuffer
    rounds: int = 0


def save(run: Run, path: Path) -> None:
    arrays = run.replay.samples._asdict()
    for number, network in enumerate(run.networks):
        for part in _PARTS:
            for name, array in getattr(network, part).items():
                arrays[f"{number}:{part}:{name}"] = array
    arrays["version"] = VERSION
    arrays["counts"] = [run.seed, run.rounds, run.replay.count]
    arrays["steps"] = [network.steps for network in run.networks]
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    write_atomically(path, packed.getbuffer())


def load(path: Path) -> Run:
    """Read a checkpoint of this version or of version 1."""
    try:
        with np.load(path, allow_pickle=False) as file:
            return _read_run(file)
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not a checkpoint of this trainer: {error}") from None


def _read_run(file: Mapping[str, Any]) -> Run:
    version = int(file.get("version", 1))
    if version not in (1, VERSION):
        raise ValueError(f"it has version {version}, and the known ones are 1 and {VERSION}")
    networks = []
    for number, steps in enumerate(file["steps"].tolist()):
        parts = {part: _read_arrays(file, f"{number}:{part}:", version) for part in _PARTS}
        networks.append(Network(**parts, steps=steps))
    seed, rounds, sample_count = file["counts"].tolist()
    credits = np.ones_like(file["distances"]) if version == 1 else file["credits"]
    samples = Samples(file["boards"], file["moves"], file["distances"], credits)
    return Run(seed, networks, ReplayBuffer(samples, sample_count), rounds)


def _read_arrays(file: Mapping[str, Any], prefix: str, version: int) -> Parameters:
    arrays = {key.removeprefix(prefix): file[key] for key in file if key.startswith(prefix)}
    if version == 1:
        arrays = {_renamed(name): _narrowed(name, array) for name, array in arrays.items()}
    return arrays


def _narrowed(name: str, array: Floats) -> Floats:
    """An array of version 1, without the policy's outputs that are no longer there."""
    if not name.startswith("policy") or array.shape[-1] != _VERSION_1_OUTPUTS:
        return array
    if name.endswith("/1"):  # an eigenbasis, which the optimiser soon renews
        return np.eye(len(_KEPT_OUTPUTS), dtype=np.float32)
    if name.endswith("/covariance"):
        array = array[_KEPT_OUTPUTS]
    return np.ascontiguousarray(array[..., _KEPT_OUTPUTS])


def _renamed(name: str) -> str:
    """Today's name for one of version 1, which may have a suffix, as in ``deep_bias/mean``."""
    return re.sub("^[a-z]+", lambda word: _VERSION_1_NAMES.get(word[0], word[0]), name)

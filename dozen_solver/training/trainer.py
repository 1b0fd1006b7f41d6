"""Value iteration in rounds: one thread plays with the last weights while another learns.

A round's randomness comes from the seed and the round's number, and a checkpoint holds all other
state. So a resumed run ends with the same weights as an unbroken one on the same machine.
"""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..heuristics import weights
from ..kernels.selfplay import Lessons
from ..storage import write_atomically
from . import optimiser
from .games import FULL_REACH, empty_lessons, make_lessons
from .model import Model, Parameters

TRIES = 12
BATCH = 1024
RATE = 0.003
KEPT_ROUNDS = 32
"""The replay buffer holds this many rounds of lessons."""
ROUNDS_A_MOVE = 4
"""Scrambles start one move deep, and get a move deeper after this many rounds."""
SAVE_EVERY = 25


@dataclass
class Run:
    """All that a checkpoint holds."""

    seed: int
    parameters: Parameters
    rounds: int = 0
    steps: int = 0
    moments: Parameters = field(default_factory=dict)
    replay: Lessons = field(default_factory=lambda: empty_lessons(0, TRIES))

    def save(self, path: Path) -> None:
        arrays = {f"parameters:{name}": array for name, array in self.parameters.items()}
        arrays |= {f"moments:{name}": array for name, array in self.moments.items()}
        arrays |= self.replay._asdict()
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, counts=[self.seed, self.rounds, self.steps], **arrays)
        write_atomically(path, packed.getbuffer())

    @classmethod
    def load(cls, path: Path) -> Run:
        try:
            with np.load(path, allow_pickle=False) as file:
                parameters, moments = (
                    {key.removeprefix(kind): file[key] for key in file if key.startswith(kind)}
                    for kind in ("parameters:", "moments:")
                )
                seed, rounds, steps = file["counts"].tolist()
                replay = Lessons(*(file[name] for name in Lessons._fields))
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path} is not a checkpoint of this trainer: {error}") from None
        return cls(seed, parameters, rounds, steps, moments, replay)


def train(
    folder: Path,
    rounds: int,
    seed: int = 0,
    lessons: int = 16 * BATCH,
    report: Callable[[int, list[float], float], None] = lambda *_: None,
    start: Path | None = None,
) -> Path:
    """Train up to round number ``rounds``, going on from the folder's checkpoint if it has one.

    ``report`` gets each round's number, its three losses and the median distance of its lessons.
    The weights file ``start`` stands in for the first half of the rounds. Returns the new file.
    """
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, result, model = folder / "checkpoint.npz", folder / "weights.npz", Model()
    if checkpoint.exists():
        run = Run.load(checkpoint)
        if run.seed != seed:
            raise InputError(f"{folder} holds a run with seed {run.seed}, not {seed}")
    elif start:
        run = Run(seed, model.adopt(weights.restore(start)), rounds // 2)
    else:
        run = Run(seed, model.initial(np.random.default_rng(seed)))
    with ThreadPoolExecutor(1) as player:
        while run.rounds < rounds:
            reach = min(1 + run.rounds // ROUNDS_A_MOVE, FULL_REACH)
            # The rate falls in a straight line over the second half.
            rate = RATE * min(1.0, 0.01 + 2 * (1 - run.rounds / rounds))
            playing, learning = np.random.default_rng([seed, run.rounds]).spawn(2)
            model.load(run.parameters)
            frozen = weights.lay_out(weights.quantise(model.export()))
            count = lessons if reach == FULL_REACH else lessons // 2
            fresh = player.submit(make_lessons, frozen, count, TRIES, reach, playing)
            losses = _learn(run, model, max(count * 5 // 4 // BATCH, 1), rate, learning)
            kept = count * (KEPT_ROUNDS if reach == FULL_REACH else 3)
            both: Iterable[Any] = zip(run.replay, fresh.result(), strict=True)
            run.replay = Lessons._make(np.concatenate(parts)[-kept:] for parts in both)
            run.rounds += 1
            if run.rounds % SAVE_EVERY == 0 or run.rounds == rounds:
                model.load(run.parameters)
                weights.save(weights.quantise(model.export()), result)
                run.save(checkpoint)
            report(run.rounds, losses, 1 + float(np.median(fresh.result().distances.min(1))))
    return result


def _learn(
    run: Run, model: Model, steps: int, rate: float, random: np.random.Generator
) -> list[float]:
    losses = np.zeros(3)
    for _ in range(steps if len(run.replay.boards) else 0):
        chosen = random.integers(len(run.replay.boards), size=BATCH)
        model.load(run.parameters)
        losses += model.learn(Lessons._make(part[chosen] for part in run.replay)) / steps
        run.steps += 1
        warmed = rate * min(1.0, run.steps / 50)
        optimiser.step(run.parameters, model.gradients(), run.moments, run.steps, warmed)
    return [float(loss) for loss in losses]

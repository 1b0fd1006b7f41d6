"""Value iteration in rounds: one thread plays with the last weights while another learns.

A round's randomness comes from the seed and the round's number, and a checkpoint holds all other
state. So a resumed run ends with the same weights as an unbroken one on the same machine.
"""

from __future__ import annotations

import copy
import io
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from dozen_solver.errors import InputError
from dozen_solver.network import weights
from dozen_solver.network.layout import PHASES
from dozen_solver.packed.boards import Shorts
from solver_common.files import write_atomically

from . import model, optimiser
from .games import FULL_REACH, empty_lessons, make_lessons
from .model import Learner, Parameters
from .replay import Replay
from .selfplay import Lessons

TRIES = 12
BATCH = 2048
RATE = 0.002
REUSE = 2.5
"""How often a lesson is learned from, on average."""
KEPT_ROUNDS = 200
"""The most rounds that lessons are drawn from."""
CLIMB = 240
"""For this many rounds only fresh lessons count: distances grow by under a move per generation."""
ROUNDS_A_MOVE = 3
"""Scrambles start one move deep, and get a move deeper after this many rounds."""
SHARED = 0.5
"""For this share of the rounds, one network serves all phases."""
AVERAGED = 100
"""The most steps that a network's average spans."""
SAVE_EVERY = 100
_KINDS = ("parameters", "average", "moments")


@dataclass
class Network:
    parameters: Parameters
    average: Parameters = field(default_factory=dict)
    """Of the last steps' parameters. It plays and is saved, since single steps overshoot."""
    moments: Parameters = field(default_factory=dict)
    steps: int = 0

    def step(self, gradients: Parameters, rate: float, span: int) -> None:
        self.steps += 1
        warmed = rate * min(1.0, self.steps / 50)
        optimiser.step(self.parameters, gradients, self.moments, self.steps, warmed)
        for name, value in self.parameters.items():
            mean = self.average.get(name, value)
            self.average[name] = mean + (value - mean) / span


@dataclass
class Run:
    """All that a checkpoint holds."""

    seed: int
    networks: list[Network]
    """One for all phases, or one for each."""
    replay: Replay
    rounds: int = 0

    def rounded(self) -> list[dict[str, Shorts]]:
        phases = [weights.quantise(model.export(n.average or n.parameters)) for n in self.networks]
        return phases * (PHASES // len(phases))

    def save(self, path: Path) -> None:
        arrays = self.replay.lessons._asdict()
        for number, each in enumerate(self.networks):
            for kind in _KINDS:
                named = getattr(each, kind).items()
                arrays |= {f"{number}:{kind}:{name}": array for name, array in named}
        arrays["counts"] = [self.seed, self.rounds, self.replay.count]
        arrays["steps"] = [each.steps for each in self.networks]
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **arrays)
        write_atomically(path, packed.getbuffer())

    @classmethod
    def load(cls, path: Path) -> Run:
        def named(start: str) -> Parameters:
            return {key.removeprefix(start): file[key] for key in file if key.startswith(start)}

        try:
            with np.load(path, allow_pickle=False) as file:
                networks = [
                    Network(**{kind: named(f"{number}:{kind}:") for kind in _KINDS}, steps=steps)
                    for number, steps in enumerate(file["steps"].tolist())
                ]
                seed, rounds, count = file["counts"].tolist()
                replay = Replay(Lessons(*(file[name] for name in Lessons._fields)), count)
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path} is not a checkpoint of this trainer: {error}") from None
        return cls(seed, networks, replay, rounds)


def train(
    folder: Path,
    rounds: int,
    seed: int = 0,
    lessons: int = 8 * BATCH,
    report: Callable[[int, list[float], float], None] = lambda *_: None,
    start: Path | None = None,
) -> Path:
    """Train up to round number ``rounds``, going on from the folder's checkpoint if it has one.

    ``report`` gets each round's number, its three losses and the median distance of its lessons.
    The weights file ``start`` stands in for the first half of the rounds. Returns the new file.
    """
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, result, learner = folder / "checkpoint.npz", folder / "weights.npz", Learner()
    if checkpoint.exists():
        run = Run.load(checkpoint)
        if run.seed != seed:
            raise InputError(f"{folder} holds a run with seed {run.seed}, not {seed}")
    else:
        run = Run(seed, [], Replay(empty_lessons(lessons * min(KEPT_ROUNDS, rounds), TRIES)))
        if start:
            run.networks = [Network(model.adopt(weights.restore(a))) for a in weights.read(start)]
            run.rounds = rounds // 2
        else:
            run.networks = [Network(model.initial(np.random.default_rng(seed)))]
    with ThreadPoolExecutor(1) as player:
        while run.rounds < rounds:
            reach = min(1 + run.rounds // ROUNDS_A_MOVE, FULL_REACH)
            if len(run.networks) == 1 and run.rounds >= SHARED * rounds and reach == FULL_REACH:
                run.networks = [copy.deepcopy(run.networks[0]) for _ in range(PHASES)]
            # The rate falls in a straight line over the second half.
            rate = RATE * min(1.0, 0.01 + 2 * (1 - run.rounds / rounds))
            playing, learning = np.random.default_rng([seed, run.rounds]).spawn(2)
            frozen = weights.lay_out_all(run.rounded())
            count = lessons if reach == FULL_REACH else lessons // 2
            fresh = player.submit(make_lessons, frozen, count, TRIES, reach, playing)
            losses = _learn(run, learner, count, rate, learning)
            run.replay.add(fresh.result())
            run.rounds += 1
            if run.rounds % SAVE_EVERY == 0 or run.rounds == rounds:
                weights.save(run.rounded(), result)
                run.save(checkpoint)
            report(run.rounds, losses, 1 + float(np.median(fresh.result().distances.min(1))))
    return result


def _learn(
    run: Run, learner: Learner, lessons: int, rate: float, random: np.random.Generator
) -> list[float]:
    losses, count = np.zeros(3), len(run.networks)
    steps = count * max(round(REUSE * lessons / BATCH / count), 1) if run.replay.count else 0
    recent = max(3, (run.rounds - CLIMB) // 5)  # rounds
    for step in range(steps):
        phase = step * count // steps
        batch = run.replay.draw(BATCH, recent * lessons, phase if count > 1 else None, random)
        network = run.networks[phase]
        gradients, loss = learner.gradients(network.parameters, batch)
        losses += loss / steps
        network.step(gradients, rate, min(2 * recent, AVERAGED))
    return [float(loss) for loss in losses]

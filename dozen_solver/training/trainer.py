"""Value iteration in rounds: one thread plays with the last weights while another learns.

A round's randomness comes from the seed and the round's number, and a checkpoint holds all other
state. So a resumed run ends with the same weights as an unbroken one on the same machine.
"""

import copy
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from dozen_solver.errors import InputError
from dozen_solver.network import weights
from dozen_solver.network.layout import HEADS, LAYERS, OFFSETS, ONE, PHASES, WEIGHTS_SIZE, WORK_SIZE
from dozen_solver.network.rectangles import ROWS
from dozen_solver.packed.boards import Floats, Shorts
from dozen_solver.simd.vectors import aligned

from . import checkpoint, model, optimiser
from .backward import DELTA_ONE, TAPE_SIZE, Workspace
from .checkpoint import Network, Run
from .games import FULL_REACH
from .loss import Losses, add_gradient, with_targets
from .model import Parameters
from .samples import ReplayBuffer, Samples, empty_samples, value_targets
from .selfplay import make_samples
from .to_int8 import with_int8_layers

TRIES = 12
"""The moves that are labelled on each sample."""
BATCH = 2048
LEARNING_RATE = 0.002
WARM_UP_STEPS = 50
REUSE = 3.5
"""How often a sample is learned from, on average."""
KEPT_ROUNDS = 200
"""The most rounds that samples are drawn from."""
CLIMBING_ROUNDS = 240
"""For this many rounds only fresh samples count: distances grow by under a move per generation."""
ROUNDS_PER_MOVE = 3
"""Scrambles start one move deep, and get a move deeper after this many rounds."""
ONE_NETWORK_SHARE = 0.5
"""For this share of the rounds, one network serves all phases."""
AVERAGED_STEPS = 100
"""The most steps that a network's average spans."""
SAVE_EVERY = 100  # rounds
FITTING_BOARDS = 4096
"""The boards on which each phase's layers are rounded to int8."""


class Learner:
    """Finds a batch's gradients with the int16 kernels, and keeps their large arrays."""

    def __init__(self) -> None:
        self._space = Workspace(
            weights=aligned(WEIGHTS_SIZE, np.int16),
            transposed=aligned(WEIGHTS_SIZE, np.int16),
            work=aligned(WORK_SIZE, np.int16),
            deltas=aligned(WORK_SIZE, np.int16),
            tape=aligned(TAPE_SIZE, np.int16),
            gradient=aligned(WEIGHTS_SIZE, np.float32),
        )

    def gradients(self, parameters: Parameters, samples: Samples) -> tuple[Parameters, Losses]:
        """The mean gradients and losses. ``samples`` come in multiples of ``MICROBATCH``."""
        self._set_weights(parameters)
        self._space.gradient.fill(0)
        totals = add_gradient(self._space, with_targets(samples))
        count = len(samples.boards)
        losses = Losses._make(total / count for total in totals)
        return model.parameter_gradients(self._mean_gradients(count)), losses

    def _set_weights(self, parameters: Parameters) -> None:
        quantised = weights.quantise(model.export(parameters))
        weights.lay_out(quantised, self._space.weights)
        for name in LAYERS:
            weights.put_matrix(self._space.transposed, name, quantised[name].T)

    def _mean_gradients(self, count: int) -> Parameters:
        """Cut the flat gradient into named arrays, and undo its scaling."""

        def mean(name: str, offset: int, scale: int) -> Floats:
            shape = model.shapes()[name]
            sums = self._space.gradient[offset:]
            if name == "rectangles":
                sums = sums.reshape(-1, shape[1])[ROWS].ravel()
            return sums[: math.prod(shape)].reshape(shape) / np.float32(scale * count)

        found = {}
        for name, offset in OFFSETS.items():
            if name in LAYERS or name in HEADS:
                found[name] = mean(name, offset, ONE * DELTA_ONE)
                found[f"{name}_bias"] = mean(f"{name}_bias", offset + found[name].size, DELTA_ONE)
            else:
                found[name] = mean(name, offset, DELTA_ONE)
        return found


def train(
    folder: Path,
    rounds: int,
    seed: int = 0,
    samples: int = 8 * BATCH,
    report: Callable[[int, list[float], float], None] = lambda *_: None,
    start: Path | None = None,
) -> Path:
    """Train up to round number ``rounds``, going on from the folder's checkpoint if it has one.

    Each round makes about ``samples`` samples. ``report`` gets its number, its coarse, full and
    policy losses, and the median distance of its samples. The weights file ``start`` stands in for
    the first half of the rounds. Returns the new weights file.
    """
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint_file, weights_file = folder / "checkpoint.npz", folder / "weights.npz"
    if checkpoint_file.exists():
        run = checkpoint.load(checkpoint_file)
        if run.seed != seed:
            raise InputError(f"{folder} holds a run with seed {run.seed}, not {seed}")
    else:
        run = _new_run(rounds, seed, samples, start)

    learner = Learner()
    with ThreadPoolExecutor(1) as player:
        while run.rounds < rounds:
            fresh, losses = _run_round(run, rounds, samples, learner, player)
            if run.rounds % SAVE_EVERY == 0 or run.rounds == rounds:
                weights.save(_for_the_search(run), weights_file)
                checkpoint.save(run, checkpoint_file)
            report(run.rounds, losses, float(np.median(value_targets(fresh))))
    return weights_file


def _new_run(rounds: int, seed: int, samples: int, start: Path | None) -> Run:
    replay = ReplayBuffer(empty_samples(samples * min(KEPT_ROUNDS, rounds), TRIES))
    if start is None:
        return Run(seed, [Network(model.initial(np.random.default_rng(seed)))], replay)
    networks = [Network(model.adopt(weights.dequantise(phase))) for phase in weights.read(start)]
    return Run(seed, networks, replay, rounds=rounds // 2)


def _run_round(
    run: Run, rounds: int, samples: int, learner: Learner, player: ThreadPoolExecutor
) -> tuple[Samples, list[float]]:
    """Make new samples while learning from the earlier ones. Returns those, and the losses."""
    reach = min(1 + run.rounds // ROUNDS_PER_MOVE, FULL_REACH)
    if reach < FULL_REACH:
        samples //= 2
    elif len(run.networks) == 1 and run.rounds >= ONE_NETWORK_SHARE * rounds:
        run.networks = [copy.deepcopy(run.networks[0]) for _ in range(PHASES)]
    # The rate falls in a straight line over the second half.
    rate = LEARNING_RATE * min(1.0, 0.01 + 2 * (1 - run.rounds / rounds))

    for_playing, for_learning = np.random.default_rng([run.seed, run.rounds]).spawn(2)
    frozen = weights.lay_out_all(_quantised(run))
    playing = player.submit(make_samples, frozen, samples, TRIES, reach, for_playing)
    losses = _learn(run, learner, samples, rate, for_learning)
    fresh = playing.result()
    run.replay.add(fresh)
    run.rounds += 1
    return fresh, losses


def _learn(
    run: Run, learner: Learner, samples: int, rate: float, random: np.random.Generator
) -> list[float]:
    """Take one round's steps, shared equally among the networks. Returns the mean losses."""
    if run.replay.count == 0:
        return [0.0] * len(Losses._fields)
    steps_each = max(round(REUSE * samples / BATCH / len(run.networks)), 1)
    recent_rounds = max(3, (run.rounds - CLIMBING_ROUNDS) // 5)
    all_losses = []
    for number, network in enumerate(run.networks):
        phase = number if len(run.networks) > 1 else None
        for _ in range(steps_each):
            batch = run.replay.draw(BATCH, recent_rounds * samples, phase, random)
            gradients, losses = learner.gradients(network.parameters, batch)
            _step(network, gradients, rate, min(2 * recent_rounds, AVERAGED_STEPS))
            all_losses.append(losses)
    return [float(mean) for mean in np.mean(all_losses, axis=0)]


def _step(network: Network, gradients: Parameters, rate: float, averaged_steps: int) -> None:
    """Take one step of the optimiser, and bring the moving average up to date."""
    network.steps += 1
    rate *= min(1.0, network.steps / WARM_UP_STEPS)
    optimiser.step(network.parameters, gradients, network.moments, network.steps, rate)
    for name, value in network.parameters.items():
        mean = network.average.get(name, value)
        network.average[name] = mean + (value - mean) / averaged_steps


def _quantised(run: Run) -> list[dict[str, Shorts]]:
    """Each phase's arrays in int16."""
    phases = [
        weights.quantise(model.export(network.average or network.parameters))
        for network in run.networks
    ]
    return phases if len(phases) == PHASES else phases * PHASES


def _for_the_search(run: Run) -> list[weights.Arrays]:
    """Each phase's arrays as a weights file holds them, with its layers in int8 too."""
    random, made = np.random.default_rng(run.seed), run.replay.count
    return [
        with_int8_layers(
            arrays, run.replay.draw(min(FITTING_BOARDS, made), made, phase, random).boards
        )
        for phase, arrays in enumerate(_quantised(run))
    ]

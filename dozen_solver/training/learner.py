"""The gradients of float parameters on a batch, found by the int16 kernels."""

import math

import numpy as np

from dozen_solver.network import weights
from dozen_solver.network.layout import HEADS, LAYERS, OFFSETS, ONE, WEIGHTS_SIZE, WORK_SIZE
from dozen_solver.network.rectangles import ROWS
from dozen_solver.packed.boards import Floats
from dozen_solver.simd.vectors import aligned

from . import model
from .backward import DELTA_ONE, TAPE_SIZE, Workspace
from .loss import Losses, add_gradient, with_targets
from .model import Parameters
from .samples import Samples


class Learner:
    """Keeps the kernels' large arrays from one batch to the next."""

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

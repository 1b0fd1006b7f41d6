"""SOAP (Vyas et al., 2024): Adam, run in the eigenbasis of each matrix's gradient covariances."""

from __future__ import annotations

import numpy as np

from dozen_solver.packed.boards import Floats

from .model import Parameters

MOMENTUM, MEMORY, DECAY = 0.95, 0.99, 0.01
LONGEST_AXIS = 256
"""Longer axes, the rows of the tables, are left to plain Adam."""
REFRESH = 40
"""Steps between new eigenbases."""


def step(
    parameters: Parameters, gradients: Parameters, state: Parameters, count: int, rate: float
) -> None:
    """Take step number ``count``, from 1. ``state`` starts empty and belongs in a checkpoint."""
    norm = np.sqrt(sum(float(np.vdot(g, g)) for g in gradients.values()))
    for name, parameter in parameters.items():
        gradient = gradients[name].reshape(-1, parameter.shape[-1]) * min(1.0, float(5 / norm))
        mean, square = (
            state[key] if key in state else state.setdefault(key, np.zeros_like(gradient))
            for key in (f"{name}/mean", f"{name}/square")
        )
        bases = [_basis(state, f"{name}/{axis}", gradient, square, axis, count) for axis in (0, 1)]
        mean += (1 - MOMENTUM) * (gradient - mean)
        square += (1 - MEMORY) * (_turned(gradient, *bases) ** 2 - square)
        turned = _turned(mean, *bases).copy()
        turned /= np.sqrt(square) + 1e-8
        change = _turned(turned, *(basis if basis is None else basis.T for basis in bases))
        parameter *= 1 - rate * DECAY
        unbiased = rate * (1 - MEMORY**count) ** 0.5 / (1 - MOMENTUM**count)
        parameter -= unbiased * change.reshape(parameter.shape)


def _turned(matrix: Floats, left: Floats | None, right: Floats | None) -> Floats:
    matrix = matrix if left is None else left.T @ matrix
    return matrix if right is None else matrix @ right


def _basis(
    state: Parameters, key: str, gradient: Floats, square: Floats, axis: int, count: int
) -> Floats | None:
    if not 1 < gradient.shape[axis] <= LONGEST_AXIS:
        return None
    if count % 4 == 1:
        covariance = gradient.T @ gradient if axis else gradient @ gradient.T
        state[f"{key}/covariance"] = 0.96 * state.get(f"{key}/covariance", 0) + covariance
    if count % REFRESH == 1:
        basis = np.linalg.eigh(state[f"{key}/covariance"].astype(np.float64))[1].astype(np.float32)
        if key in state:  # carry Adam's second moments over to the new directions
            overlap = (state[key].T @ basis) ** 2
            square[:] = square @ overlap if axis else overlap.T @ square
        state[key] = basis
    return state[key]

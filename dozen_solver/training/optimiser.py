"""SOAP (Vyas et al., 2024): Adam, run in the eigenbasis of each matrix's gradient covariances.

The optimiser's state is a flat dict of arrays, so that a checkpoint can hold it:

    NAME/mean               Adam's first moment
    NAME/square             Adam's second moment, in the eigenbases
    NAME/AXIS/covariance    of the gradient's rows (axis 0) or columns (axis 1)
    NAME/AXIS               the eigenbasis of that covariance
"""

import numpy as np

from dozen_solver.packed.boards import Floats

from .model import Parameters

BETA1, BETA2 = 0.95, 0.99
"""How much of Adam's first and second moments each step keeps."""
WEIGHT_DECAY = 0.01
MAX_NORM = 5
"""Longer gradients are clipped to this length."""
LONGEST_AXIS = 256
"""Longer axes, the rows of the embeddings, are left to plain Adam."""
COVARIANCE_EVERY, BASIS_EVERY = 4, 40  # steps
COVARIANCE_DECAY = 0.96


def step(
    parameters: Parameters, gradients: Parameters, state: Parameters, count: int, rate: float
) -> None:
    """Take step number ``count``, from 1, at learning rate ``rate``. ``state`` starts empty."""
    norm = np.sqrt(sum(float(np.vdot(gradient, gradient)) for gradient in gradients.values()))
    clipping = min(1.0, float(MAX_NORM / norm))
    unbiased_rate = rate * (1 - BETA2**count) ** 0.5 / (1 - BETA1**count)
    for name, parameter in parameters.items():
        gradient = gradients[name].reshape(-1, parameter.shape[-1]) * clipping
        direction = _direction(state, name, gradient, count)
        parameter *= 1 - rate * WEIGHT_DECAY
        parameter -= unbiased_rate * direction.reshape(parameter.shape)


def _direction(state: Parameters, name: str, gradient: Floats, count: int) -> Floats:
    """Update one matrix's moments, and return Adam's direction, worked out in its eigenbases."""
    if f"{name}/mean" not in state:
        state[f"{name}/mean"] = np.zeros_like(gradient)
        state[f"{name}/square"] = np.zeros_like(gradient)
    mean, square = state[f"{name}/mean"], state[f"{name}/square"]
    left = _basis(state, name, 0, gradient, count)
    right = _basis(state, name, 1, gradient, count)
    mean += (1 - BETA1) * (gradient - mean)
    square += (1 - BETA2) * (_rotate(gradient, left, right) ** 2 - square)
    rotated = np.divide(_rotate(mean, left, right), np.sqrt(square) + 1e-8)
    return _rotate_back(rotated, left, right)


def _rotate(matrix: Floats, left: Floats | None, right: Floats | None) -> Floats:
    if left is not None:
        matrix = left.T @ matrix
    return matrix if right is None else matrix @ right


def _rotate_back(matrix: Floats, left: Floats | None, right: Floats | None) -> Floats:
    if left is not None:
        matrix = left @ matrix
    return matrix if right is None else matrix @ right.T


def _basis(state: Parameters, name: str, axis: int, gradient: Floats, count: int) -> Floats | None:
    """The eigenbasis of one axis, renewed when it is due. None if the axis is not rotated."""
    if not 1 < gradient.shape[axis] <= LONGEST_AXIS:
        return None
    basis_key, covariance_key = f"{name}/{axis}", f"{name}/{axis}/covariance"
    if count % COVARIANCE_EVERY == 1:
        latest = gradient @ gradient.T if axis == 0 else gradient.T @ gradient
        state[covariance_key] = COVARIANCE_DECAY * state.get(covariance_key, 0) + latest
    if count % BASIS_EVERY == 1:
        covariance = state[covariance_key].astype(np.float64)
        basis = np.linalg.eigh(covariance).eigenvectors.astype(np.float32)
        if basis_key in state:  # carry Adam's second moments over to the new directions
            overlap = (state[basis_key].T @ basis) ** 2
            square = state[f"{name}/square"]
            square[:] = overlap.T @ square if axis == 0 else square @ overlap
        state[basis_key] = basis
    return state[basis_key]

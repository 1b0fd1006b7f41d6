"""The weights file, and its layout as the one int16 array that the kernels read."""

from __future__ import annotations

import functools
import hashlib
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.packed.boards import Floats, Shorts
from dozen_solver.simd.dense import WEIGHT_BITS
from dozen_solver.simd.vectors import aligned
from solver_common.files import write_atomically

from .layout import LAYERS, ONE, PHASES, PLACES, RUNG, SPAN, WEIGHTS_SIZE

SHIPPED = Path(__file__).with_name("weights.npz")
HEADS = ("glance", "look")
Arrays = Mapping[str, NDArray[Any]]


@functools.cache
def rectangle_kinds() -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Sort rectangles, given by their two side differences p and q, into kinds.

    Small rectangles are told apart, up to swapping p and q, since their ratio shows which
    multiplication would make two lines parallel. Large ones are known by ``|p - q|`` alone.
    Returns the kind at ``[p + 98, q + 98]``, and a ``(p, q)`` for each small kind. Those are
    numbered from ``SPAN``.
    """
    p, q = np.mgrid[-98:99, -98:99]
    small = (np.minimum(abs(p), abs(q)) <= 18) & (np.maximum(abs(p), abs(q)) <= 48)
    listed = small & (p <= q)
    numbers = np.zeros((SPAN, SPAN), np.int32)
    numbers[listed] = SPAN + np.arange(listed.sum())
    kinds = np.where(small, np.maximum(numbers, numbers.T), abs(p - q)).astype(np.int32)
    return kinds, np.stack([p[listed], q[listed]], axis=1)


def _scale(name: str) -> int:
    return 1 << WEIGHT_BITS if name in LAYERS or name in HEADS else ONE


def quantise(floats: Arrays) -> dict[str, Shorts]:
    """Round the trainer's arrays to int16."""
    return {
        name: np.asarray(np.rint(array * _scale(name)).clip(-32767, 32767), np.int16)
        for name, array in floats.items()
    }


def read(path: Path) -> list[dict[str, Shorts]]:
    """Each phase's arrays. In the file, the first axis of every array is the phase."""
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    return [{name: array[phase] for name, array in arrays.items()} for phase in range(PHASES)]


def restore(arrays: Arrays) -> dict[str, Floats]:
    """Undo ``quantise``."""
    return {
        name: np.float32(1 / _scale(name)) * array.astype(np.float32)
        for name, array in arrays.items()
    }


def put_matrix(flat: Shorts, name: str, matrix: Shorts) -> None:
    inputs, outputs = matrix.shape
    pairs = flat[PLACES[name] :][: matrix.size].reshape(inputs // 2, outputs, 2)
    pairs[..., 0], pairs[..., 1] = matrix[::2], matrix[1::2]


def lay_out(arrays: Arrays, flat: Shorts) -> None:
    """Write one network's quantised arrays in the order and shape of ``kernels.layout``."""

    def put(at: int, array: NDArray[Any]) -> None:
        flat[at : at + array.size] = array.ravel()

    for name in ("values", "differences", *HEADS):
        put(PLACES[name], arrays[name])
    for name in LAYERS:
        put_matrix(flat, name, arrays[name])
    for name in (*LAYERS, *HEADS):
        put(PLACES[name] + arrays[name].size, arrays[f"{name}_bias"])
    table = flat[PLACES["rectangles"] :].reshape(SPAN, SPAN, RUNG)
    np.take(arrays["rectangles"], rectangle_kinds()[0], axis=0, out=table, mode="clip")


def lay_out_all(phases: Sequence[Arrays]) -> Shorts:
    """A row for each phase."""
    rows = aligned((PHASES, WEIGHTS_SIZE), np.int16)
    for arrays, flat in zip(phases, rows, strict=True):
        lay_out(arrays, flat)
    return rows


def save(phases: Sequence[Arrays], path: Path) -> None:
    packed = io.BytesIO()
    stacked = {name: np.stack([arrays[name] for arrays in phases]) for name in phases[0]}
    np.savez_compressed(packed, allow_pickle=False, **stacked)
    write_atomically(path, packed.getvalue())


@functools.cache
def load(path: Path = SHIPPED) -> Shorts:
    return lay_out_all(read(path))


def fingerprint() -> str:
    """Names the shipped weights, so that results made with different ones are not mixed."""
    return hashlib.sha256(load().tobytes()).hexdigest()[:16]

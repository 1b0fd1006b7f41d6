"""Reads and writes weights files, and lays their arrays out as the kernels read them.

A file holds named int16 arrays: the embeddings ``cells``, ``differences`` and ``rectangles``, and
for each layer and head ``NAME`` and ``NAME_bias``. The first axis of every array is the phase.
"""

from __future__ import annotations

import functools
import hashlib
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dozen_solver.packed.boards import Floats, Shorts
from dozen_solver.simd.dense import WEIGHT_BITS
from dozen_solver.simd.vectors import aligned
from solver_common.files import write_atomically

from .layout import (
    DIFFERENCES,
    HEADS,
    LAYERS,
    MAX_DIFFERENCE,
    OFFSETS,
    ONE,
    PHASES,
    RUNG_WIDTH,
    WEIGHTS_SIZE,
)

SHIPPED = Path(__file__).with_name("weights.npz")
Arrays = Mapping[str, NDArray[Any]]


class RectangleKinds(NamedTuple):
    """Rectangles, given by the differences p and q along their two lines, sorted into kinds.

    The rectangles of a kind share an embedding. Small ones are told apart, up to swapping p and q,
    since their ratio shows which multiplication would make two lines parallel. Large ones are known
    by ``|p - q|`` alone, which is also their kind. Small kinds are numbered from ``DIFFERENCES``.
    """

    kind: NDArray[np.int32]
    """Indexed by ``[p + MAX_DIFFERENCE, q + MAX_DIFFERENCE]``."""
    small: NDArray[np.int64]
    """A ``(p, q)`` of each small kind."""


@functools.cache
def rectangle_kinds() -> RectangleKinds:
    differences = np.arange(-MAX_DIFFERENCE, MAX_DIFFERENCE + 1)
    p, q = np.meshgrid(differences, differences, indexing="ij")
    small = (np.minimum(abs(p), abs(q)) <= 18) & (np.maximum(abs(p), abs(q)) <= 48)
    listed = small & (p <= q)
    numbers = np.zeros((DIFFERENCES, DIFFERENCES), np.int32)
    numbers[listed] = DIFFERENCES + np.arange(listed.sum())
    kind = np.where(small, np.maximum(numbers, numbers.T), abs(p - q)).astype(np.int32)
    return RectangleKinds(kind, np.stack([p[listed], q[listed]], axis=1))


def _scale(name: str) -> int:
    """What 1.0 is stored as. Embeddings and biases are on the scale of activations."""
    return 1 << WEIGHT_BITS if name in LAYERS or name in HEADS else ONE


def quantise(floats: Arrays) -> dict[str, Shorts]:
    """Round the trainer's arrays to int16."""
    return {
        name: np.asarray(np.rint(array * _scale(name)).clip(-32767, 32767), np.int16)
        for name, array in floats.items()
    }


def read(path: Path) -> list[dict[str, Shorts]]:
    """Each phase's arrays."""
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    return [{name: array[phase] for name, array in arrays.items()} for phase in range(PHASES)]


def dequantise(arrays: Arrays) -> dict[str, Floats]:
    """Undo ``quantise``."""
    return {
        name: np.float32(1 / _scale(name)) * array.astype(np.float32)
        for name, array in arrays.items()
    }


def put_matrix(flat: Shorts, name: str, matrix: Shorts) -> None:
    """Write a layer's matrix with pairs of rows interleaved, as ``simd/matmul.py`` reads it."""
    inputs, outputs = matrix.shape
    pairs = flat[OFFSETS[name] :][: matrix.size].reshape(inputs // 2, outputs, 2)
    pairs[..., 0] = matrix[0::2]
    pairs[..., 1] = matrix[1::2]


def lay_out(arrays: Arrays, flat: Shorts) -> None:
    """Write one phase's quantised arrays into ``flat``, where ``layout.py`` places them."""

    def put(offset: int, array: NDArray[Any]) -> None:
        flat[offset : offset + array.size] = array.ravel()

    for name in ("cells", "differences", *HEADS):
        put(OFFSETS[name], arrays[name])
    for name in LAYERS:
        put_matrix(flat, name, arrays[name])
    for name in (*LAYERS, *HEADS):
        put(OFFSETS[name] + arrays[name].size, arrays[f"{name}_bias"])
    # Each rectangle gets a copy of its kind's embedding, which spares the search a look-up.
    table = flat[OFFSETS["rectangles"] :].reshape(DIFFERENCES, DIFFERENCES, RUNG_WIDTH)
    np.take(arrays["rectangles"], rectangle_kinds().kind, axis=0, out=table, mode="clip")


def lay_out_all(phases: Sequence[Arrays]) -> Shorts:
    """The weights as the kernels take them: a flat row for each phase."""
    rows = aligned((PHASES, WEIGHTS_SIZE), np.int16)
    for arrays, flat in zip(phases, rows, strict=True):
        lay_out(arrays, flat)
    return rows


def save(phases: Sequence[Arrays], path: Path) -> None:
    """Write each phase's quantised arrays to a weights file."""
    packed = io.BytesIO()
    stacked = {name: np.stack([arrays[name] for arrays in phases]) for name in phases[0]}
    np.savez_compressed(packed, allow_pickle=False, **stacked)
    write_atomically(path, packed.getvalue())


@functools.cache
def load(path: Path = SHIPPED) -> Shorts:
    """A file's weights, ready for the kernels. All callers share the array."""
    return lay_out_all(read(path))


def fingerprint() -> str:
    """Names the shipped weights, so that results made with different ones are not mixed."""
    return hashlib.sha256(load().tobytes()).hexdigest()[:16]

"""Reads and writes weights files, and lays their arrays out as the kernels read them.

A file holds named int16 arrays: the embeddings ``cells``, ``differences`` and ``rectangles``, and
for each layer and head ``NAME`` and ``NAME_bias``. Each layer is there in int8 as well, for the
search: ``NAME_int8``, with ``NAME_int8_bias``, ``NAME_int8_scales`` and ``NAME_int8_gain``. The
first axis of every array is the phase.
"""

import functools
import hashlib
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dozen_solver.packed.boards import Floats, Shorts
from dozen_solver.runtime.forks import loading
from dozen_solver.simd.dense import WEIGHT_BITS
from dozen_solver.simd.dense_int8 import stored_bias
from dozen_solver.simd.instructions import current_target
from dozen_solver.simd.vectors import aligned
from solver_common.files import write_atomically

from .layout import HEADS, LAYERS, OFFSETS, ONE, PHASES, RUNG_WIDTH, WEIGHTS_SIZE
from .rectangles import ROWS

SHIPPED = Path(__file__).with_name("weights.npz")
Arrays = Mapping[str, NDArray[Any]]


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
    """Undo ``quantise``. The layers in int8 are left out."""
    return {
        name: np.float32(1 / _scale(name)) * array.astype(np.float32)
        for name, array in arrays.items()
        if "_int8" not in name
    }


def put_matrix(flat: Shorts, name: str, matrix: NDArray[Any]) -> None:
    """Write a layer's matrix with groups of rows interleaved, as ``simd/matmul.py`` reads it."""
    group_size = current_target().group_size(8 * matrix.itemsize)
    stored = flat[OFFSETS[name] :].view(matrix.dtype)[: matrix.size]
    groups = stored.reshape(-1, matrix.shape[1], group_size)
    for place in range(group_size):
        groups[..., place] = matrix[place::group_size]


def lay_out(arrays: Arrays, flat: Shorts, *, int8: bool = False) -> None:
    """Write one phase's quantised arrays into ``flat``, where ``layout.py`` places them."""

    def put(offset: int, array: NDArray[Any]) -> None:
        flat[offset : offset + array.size] = array.ravel()

    for name in ("cells", "differences", *HEADS):
        put(OFFSETS[name], arrays[name])
    flat[OFFSETS["rectangles"] :].reshape(-1, RUNG_WIDTH)[ROWS] = arrays["rectangles"]
    for name in HEADS:
        put(OFFSETS[name] + arrays[name].size, arrays[f"{name}_bias"])
    for name in LAYERS:
        stored = f"{name}_int8" if int8 else name
        put_matrix(flat, name, arrays[stored])
        terms = arrays[f"{stored}_bias"]
        if int8:
            bias = stored_bias(current_target(), arrays[stored], terms)
            terms = np.concatenate([bias, arrays[f"{stored}_scales"], arrays[f"{stored}_gain"]])
        put(OFFSETS[name] + arrays[stored].nbytes // flat.itemsize, terms)


def lay_out_all(phases: Sequence[Arrays], *, int8: bool = False) -> Shorts:
    """The weights as the kernels take them: a flat row for each phase."""
    rows = aligned((PHASES, WEIGHTS_SIZE), np.int16)
    for arrays, flat in zip(phases, rows, strict=True):
        lay_out(arrays, flat, int8=int8)
    return rows


def save(phases: Sequence[Arrays], path: Path) -> None:
    """Write each phase's quantised arrays to a weights file."""
    packed = io.BytesIO()
    stacked: dict[str, Any] = {
        name: np.stack([arrays[name] for arrays in phases]) for name in phases[0]
    }
    np.savez(packed, **stacked)  # not compressed, as every start would pay to inflate it
    write_atomically(path, packed.getvalue())


@functools.cache
def load(path: Path = SHIPPED) -> Shorts:
    """A file's weights, ready for the search. All callers share the array."""
    with loading:  # opening the file imports a codec
        return lay_out_all(read(path), int8=True)


def fingerprint() -> str:
    """Names the shipped weights, so that results made with different ones are not mixed."""
    return hashlib.sha256(SHIPPED.read_bytes()).hexdigest()[:16]

"""The weights file, and its layout as the one int16 array that the kernels read."""

from __future__ import annotations

import functools
import hashlib
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.dense import WEIGHT_BITS
from ..kernels.network import LAYERS, LINE, ONE, PLACES, RUNG, SPAN, WEIGHTS_SIZE
from ..kernels.packed import Floats, Shorts
from ..kernels.vectors import aligned
from ..storage import write_atomically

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


def restore(path: Path) -> dict[str, Floats]:
    """A weights file as the trainer's arrays."""
    with np.load(path, allow_pickle=False) as arrays:
        return {name: arrays[name].astype(np.float32) / _scale(name) for name in arrays}


def lay_out(arrays: Arrays) -> Shorts:
    """Quantised arrays in the order and shape of ``kernels.network``."""
    flat = aligned(WEIGHTS_SIZE, np.int16)

    def put(at: int, array: NDArray[Any]) -> None:
        flat[at : at + array.size] = array.ravel()

    for name in ("values", "differences"):
        put(PLACES[name], arrays[name])
    for name, (inputs, outputs) in LAYERS.items():
        matrix = arrays[name][:, :outputs].reshape(inputs // 2, 2, outputs)
        put(PLACES[name], matrix.transpose(0, 2, 1))
        put(PLACES[name] + inputs * outputs, arrays[f"{name}_bias"][:outputs])
    for name in HEADS:
        put(PLACES[name], arrays[name])
        put(PLACES[name] + LINE, arrays[f"{name}_bias"])
    table = flat[PLACES["rectangles"] :].reshape(SPAN, SPAN, RUNG)
    np.take(arrays["rectangles"], rectangle_kinds()[0], axis=0, out=table, mode="clip")
    return flat


def save(arrays: Arrays, path: Path) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, allow_pickle=False, **arrays)
    write_atomically(path, packed.getvalue())


@functools.cache
def load(path: Path = SHIPPED) -> Shorts:
    with np.load(path, allow_pickle=False) as arrays:
        return lay_out(arrays)


def fingerprint() -> str:
    """Names the shipped weights, so that results made with different ones are not mixed."""
    return hashlib.sha256(load().tobytes()).hexdigest()[:16]

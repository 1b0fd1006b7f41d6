"""Finds where a board's 650 embeddings lie in the weights, a vector of them at a time.

Each line gets a row of ``SEAT_LOOKUPS``, and each pair a row of ``RUNG_LOOKUPS``. In both, the five
lanes from ``5 * place`` on belong to one seat or rung:

    lane    5 * place    the next four, one for each other place
    seat    its cell     its cell less the other's
    rung    not used     the rectangle that it forms with the other rung

A lane counts steps from the embedding of the rectangle ``(0, 0)``. A rectangle's slot is worked
out and not looked up, since a table of them would not fit the first-level cache.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from dozen_solver.packed.boards import CELLS, SIZE, Shorts
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.dense import Buffer, row
from dozen_solver.simd.matmul import element
from dozen_solver.simd.vectors import I8, I16, I64, LANES, lanewise, picked, primitive, read, write

from . import layout as at
from .rectangles import FAR, FIRST_LARGE_SLOT, NEAR, SPAN

_STEP = 4  # int16s: the most by which x86 multiplies an index at no cost
_ZERO_CELL = 25  # a byte of a packed board that is always 0
_PADDING = [_ZERO_CELL] * (LANES - 25)
_SHORTS = ir.VectorType(I16, LANES)


@helper
def embedding(work: Shorts, lookups: Buffer, index: int, lane: int) -> int:
    """Where the embedding that a lane names lies in the weights."""
    steps: int = work[np.uint64(row(lookups, index) + lane)]  # unsigned, to spare a test
    return at.ZERO_RECTANGLE + _STEP * steps


@primitive(lambda boards, board, work: types.void(boards, types.intp, work))
def find_embeddings(builder: Any, boards: Any, board: Any, work: Any) -> None:
    """Fill in the lookups of ``boards[board]``."""

    def put(lookups: Buffer, index: int, steps: Any) -> None:
        write(builder, builder.gep(work, [I64(lookups.start + index * LANES)]), steps)

    cells = read(builder, element(builder, boards, board, SIZE), ir.VectorType(I8, SIZE))
    lines = [_differences(builder, cells, places) for places in CELLS.tolist()]
    tables = [at.ZERO_DIFFERENCE if lane % 5 else at.CELL_EMBEDDINGS for lane in range(LANES)]
    starts = _SHORTS([(table - at.ZERO_RECTANGLE) // _STEP for table in tables])
    for line, differences in enumerate(lines):
        steps = builder.mul(differences, _SHORTS(at.SEAT_WIDTH // _STEP))
        put(at.SEAT_LOOKUPS, line, builder.add(starts, steps))
    for pair, (one, other) in enumerate(at.PAIRS):
        slots = _slots(builder, lines[one], lines[other])
        put(at.RUNG_LOOKUPS, pair, builder.mul(slots, _SHORTS(at.RUNG_WIDTH // _STEP)))


def _differences(builder: Any, cells: Any, places: list[int]) -> Any:
    """The lanes of a line's seats, before they are turned into offsets."""
    own = [cell for cell in places for _ in range(5)]
    others = [other for cell in places for other in (_ZERO_CELL, *places) if other != cell]
    left, right = (picked(builder, lanes + _PADDING, cells) for lanes in (own, others))
    return builder.sext(builder.sub(left, right), _SHORTS)


def _slots(builder: Any, p: Any, q: Any) -> Any:
    """The slot of each lane's rectangle, as ``rectangles.py`` numbers them."""
    low, high = lanewise(builder, "smin", p, q), lanewise(builder, "smax", p, q)
    sizes = [lanewise(builder, "smax", signed, builder.neg(signed)) for signed in (p, q)]
    is_small = builder.and_(
        builder.icmp_signed("<=", lanewise(builder, "smin", *sizes), _SHORTS(NEAR)),
        builder.icmp_signed("<=", lanewise(builder, "smax", *sizes), _SHORTS(FAR)),
    )
    if_small = builder.add(builder.mul(low, _SHORTS(SPAN)), high)
    if_large = builder.add(builder.sub(high, low), _SHORTS(FIRST_LARGE_SLOT))
    return builder.select(is_small, if_small, if_large)

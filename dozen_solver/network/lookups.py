"""Finds where a board's 650 embeddings lie in the weights, a vector of them at a time.

Each line gets a row of ``SEAT_LOOKUPS``, and each pair a row of ``RUNG_LOOKUPS``. In both, the five
lanes from ``5 * place`` on belong to one seat or rung:

    lane    5 * place    the next four, one for each other place
    seat    its cell     its cell less the other's
    rung    not used     the rectangle that it forms with the other rung

A rectangle's slot is worked out and not looked up, since a table of them would not fit the
first-level cache.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from dozen_solver.packed.boards import CELLS, SIZE, Shorts
from dozen_solver.runtime.compile import helper
from dozen_solver.simd.dense import Buffer, row
from dozen_solver.simd.vectors import I16, I32, I64, LANES, call, pointer, primitive, read, write

from . import layout as at
from .rectangles import FAR, FIRST_LARGE_SLOT, NEAR, SPAN

_STEP = 4  # int16s: the most by which x86 multiplies an index at no cost
_ZERO_CELL = 25  # a byte of a packed board that is always 0
_SHORTS = ir.VectorType(I16, LANES)


@helper
def seat_embedding(work: Shorts, line: int, place: int, term: int) -> int:
    """Where term 0 to 4 of a seat's sum lies in the weights."""
    offset: int = work[np.uint64(row(at.SEAT_LOOKUPS, line) + 5 * place + term)]
    return offset


@helper
def rung_embedding(work: Shorts, pair: int, place: int, term: int) -> int:
    """Where term 1 to 4 of a rung's sum lies in the weights."""
    steps: int = work[np.uint64(row(at.RUNG_LOOKUPS, pair) + 5 * place + term)]
    return at.ZERO_RECTANGLE + _STEP * steps


@primitive
def find_embeddings(_: Any, boards: Any, board: Any, work: Any) -> Any:
    """Fill in the lookups of ``boards[board]``."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def put(buffer: Buffer, index: int, vector: Any) -> None:
            start = I64(buffer.start + index * buffer.stride)
            write(builder, pointer(context, builder, work, args[2], start), vector)

        first = pointer(context, builder, boards, args[0], builder.mul(args[1], I64(SIZE)))
        cells = read(builder, first, ir.VectorType(ir.IntType(8), SIZE))
        lines = [_differences(builder, cells, places) for places in CELLS.tolist()]
        tables = [at.ZERO_DIFFERENCE if lane % 5 else at.CELL_EMBEDDINGS for lane in range(LANES)]
        for line, differences in enumerate(lines):
            offsets = builder.mul(differences, _SHORTS(at.SEAT_WIDTH))
            put(at.SEAT_LOOKUPS, line, builder.add(offsets, _SHORTS(tables)))
        for pair, (one, other) in enumerate(at.PAIRS):
            slots = _slots(builder, lines[one], lines[other])
            put(at.RUNG_LOOKUPS, pair, builder.mul(slots, _SHORTS(at.RUNG_WIDTH // _STEP)))

    return types.void(boards, types.intp, work), generate


def _differences(builder: Any, cells: Any, places: list[int]) -> Any:
    """The lanes of a line's seats, before they are turned into offsets."""

    def pick(lanes: list[int]) -> Any:
        order = ir.VectorType(I32, LANES)(lanes + [_ZERO_CELL] * (LANES - len(lanes)))
        return builder.shuffle_vector(cells, cells, order)

    own = [cell for cell in places for _ in range(5)]
    others = [other for cell in places for other in (_ZERO_CELL, *places) if other != cell]
    return builder.sext(builder.sub(pick(own), pick(others)), _SHORTS)


def _slots(builder: Any, p: Any, q: Any) -> Any:
    """The slot of each lane's rectangle, as ``rectangles.py`` numbers them."""

    def smaller(left: Any, right: Any) -> Any:
        return call(builder, f"llvm.smin.v{LANES}i16", _SHORTS, left, right)

    def larger(left: Any, right: Any) -> Any:
        return call(builder, f"llvm.smax.v{LANES}i16", _SHORTS, left, right)

    low, high = smaller(p, q), larger(p, q)
    sizes = larger(p, builder.neg(p)), larger(q, builder.neg(q))
    is_small = builder.and_(
        builder.icmp_signed("<=", smaller(*sizes), _SHORTS(NEAR)),
        builder.icmp_signed("<=", larger(*sizes), _SHORTS(FAR)),
    )
    if_small = builder.add(builder.mul(low, _SHORTS(SPAN)), high)
    if_large = builder.add(builder.sub(high, low), _SHORTS(FIRST_LARGE_SLOT))
    return builder.select(is_small, if_small, if_large)

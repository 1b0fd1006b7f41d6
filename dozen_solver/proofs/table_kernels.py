"""The exact distance of every 2x2 block ``a b / c d``, by breadth-first search.

Blocks that differ by an addition to the top row lie side by side, so one vector load gives the
distances after all 18 of them. By symmetry any of a block's four lines can be its top row.
"""

from __future__ import annotations

from dozen_solver.board import HIGHEST, TARGET
from dozen_solver.packed.boards import ALLOWED, Bytes, stepped
from dozen_solver.runtime.compile import helper, kernel
from dozen_solver.simd.vectors import LANES, lowest_bit

DEAD = 30
"""The entry of a block that cannot reach the goal. Sums of entries must stay below 128."""
MARGIN = LANES
TABLE_SIZE = HIGHEST**4 + 2 * MARGIN
_FORWARD_TO = 5  # deeper than this, fewer steps are taken by looking back from the unreached


@helper
def entry(a: int, b: int, c: int, d: int) -> int:
    gap = b - a if b >= a else b - a + HIGHEST
    return MARGIN + (((c - 1) * HIGHEST + d - 1) * HIGHEST + gap) * HIGHEST + a - 1


@helper
def _mark(table: Bytes, a: int, b: int, c: int, d: int, depth: int) -> None:
    for p, q, r, s in ((a, b, c, d), (a, c, b, d)):
        table[entry(p, q, r, s)] = table[entry(q, p, s, r)] = depth
        table[entry(r, s, p, q)] = table[entry(s, r, q, p)] = depth


@helper
def _visit(table: Bytes, a: int, b: int, c: int, d: int, depth: int) -> None:
    for p, q, r, s in ((a, b, c, d), (c, d, a, b), (a, c, b, d), (b, d, a, c)):
        steps = ALLOWED[p] & ALLOWED[q]
        while steps:
            step = lowest_bit(steps)
            steps &= steps - 1
            x, y = stepped(p, step), stepped(q, step)
            known = table[entry(x, y, r, s)]
            if depth <= _FORWARD_TO:
                if known == DEAD:
                    _mark(table, x, y, r, s, depth)
            elif known == depth - 1:
                _mark(table, a, b, c, d, depth)
                return


@kernel
def deepen(table: Bytes, depth: int, least: int) -> int:
    """Do one depth's work on the blocks whose least cell is ``least``; count those visited.

    Of a block's eight images, one with its least cell at ``c`` and ``a <= d`` is enough.
    """
    table[entry(TARGET, TARGET, TARGET, TARGET)] = 0
    wanted, visited = depth - 1 if depth <= _FORWARD_TO else DEAD, 0
    for d in range(least, HIGHEST + 1):
        for b in range(least, HIGHEST + 1):
            for a in range(least, d + 1):
                if table[entry(a, b, least, d)] == wanted:
                    _visit(table, a, b, least, d, depth)
                    visited += 1
    return visited

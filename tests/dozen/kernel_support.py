"""Ways to look at what kernels make."""

import numba
import numpy as np

from dozen_solver.board import CELLS_OF, LINES
from dozen_solver.packed.boards import expand, pack


def expanded(board):
    """A board's packed children and their links."""
    out, links = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    count = expand(pack([board]), out, links)
    return out[:count], links[:count]


def shape(board):
    """What ``shape_hash`` sees of a board: the values of each line, in no order."""
    lines = [sorted(board.cells[at] for at in CELLS_OF[line]) for line in LINES]
    return str(sorted([sorted(lines[:5]), sorted(lines[5:])]))


def assembly(kernel, *args):
    fresh = numba.njit(kernel.py_func, _nrt=False)  # cached code cannot be inspected
    fresh(*args)
    return fresh.inspect_asm(fresh.signatures[0])

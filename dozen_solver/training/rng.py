"""Random numbers for kernels. The state is an array of one word, so a run can be repeated."""

from __future__ import annotations

import numpy as np

from dozen_solver.packed.boards import Words
from dozen_solver.packed.hashes import low_half, mix, slot_of
from dozen_solver.runtime.compile import helper

_INCREMENT = np.uint64(0x1E3779B97F4A7C15)  # odd, so the state visits every word


def new_state(random: np.random.Generator) -> Words:
    return random.integers(2**62, size=1)


@helper
def random_below(state: Words, limit: int) -> int:
    """A number from 0 to ``limit - 1``: a hashed counter's low 32 bits, as a share of ``limit``."""
    counter = np.uint64(state[0]) + _INCREMENT  # unsigned, so that it may wrap
    state[0] = counter
    return slot_of(low_half(mix(counter)), limit)

"""Rectangles, given by the differences p and q along their two lines, sorted into *kinds*.

The rectangles of a kind share an embedding, which keeps the table small enough for the processor's
cache. Small rectangles are told apart, up to swapping p and q, since their ratio shows which
multiplication would make two lines parallel. A large one's kind is just ``|p - q|``.
"""

import numpy as np

MAX_DIFFERENCE = 98
DIFFERENCES = 2 * MAX_DIFFERENCE + 1
"""How many values the difference of two cells can take."""

NEAR, FAR = 18, 48
"""In a small rectangle, one difference is within ``NEAR`` of 0, and the other within ``FAR``."""

_ALL = np.arange(-MAX_DIFFERENCE, MAX_DIFFERENCE + 1)
_P, _Q = np.meshgrid(_ALL, _ALL, indexing="ij")
_IS_SMALL = (np.minimum(abs(_P), abs(_Q)) <= NEAR) & (np.maximum(abs(_P), abs(_Q)) <= FAR)
_IS_LISTED = _IS_SMALL & (_P <= _Q)

SMALL = np.stack([_P[_IS_LISTED], _Q[_IS_LISTED]], axis=1)
"""A ``(p, q)`` of each small kind. These are numbered from ``DIFFERENCES`` on."""
KIND_COUNT = DIFFERENCES + len(SMALL)

_NUMBERS = np.zeros((DIFFERENCES, DIFFERENCES), np.int64)
_NUMBERS[_IS_LISTED] = np.arange(DIFFERENCES, KIND_COUNT)
KINDS = np.where(_IS_SMALL, np.maximum(_NUMBERS, _NUMBERS.T), abs(_P - _Q))
"""Indexed by ``[p + MAX_DIFFERENCE, q + MAX_DIFFERENCE]``."""

SPAN = NEAR + FAR + 1
FIRST_LARGE_SLOT = NEAR * SPAN + FAR + 1
SLOTS = np.concatenate([FIRST_LARGE_SLOT + np.arange(DIFFERENCES), SMALL @ [SPAN, 1]])
"""Where the kernels keep each kind's embedding, counted from that of ``(0, 0)``. Some slots stay
empty, so that a few operations find the others: a small kind's is ``p * SPAN + q``."""
ROWS = SLOTS - SLOTS.min()
"""The same, counted from the start of the table."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dozen_solver.board import STEPS, step_result
from dozen_solver.proofs.pattern_database import DEAD, MARGIN, build, plain_entry
from dozen_solver.proofs.pattern_store import pattern_database

cells = st.integers(1, 99) | st.sampled_from([1, 2, 12, 98, 99])


def distance(a, b, c, d):
    return pattern_database().item(plain_entry(a, b, c, d))


@pytest.mark.slow
def test_the_tables_depth_counts():
    entries = pattern_database()[MARGIN:-MARGIN]
    counts = sum(np.bincount(part, minlength=DEAD + 1) for part in np.split(entries, 99))
    assert counts[:13].tolist() == [
        *(1, 104, 4_826, 142_564, 2_882_628, 23_148_616, 43_039_718, 21_372_486, 4_842_196),
        *(570_052, 54_302, 2_072, 26),
    ]
    assert counts[13:].sum() == counts[DEAD] == 10


@given(cells, cells, cells, cells)
def test_an_entry_is_one_more_than_its_nearest_neighbours(a, b, c, d):
    near = [math.inf]
    for line, step in itertools.product([(0, 1), (2, 3), (0, 2), (1, 3)], STEPS):
        after = [step_result(v, *step) if k in line else v for k, v in enumerate((a, b, c, d))]
        if None not in after:
            near.append(distance(*after))
    expected = 0 if a == b == c == d == 12 else min(min(near) + 1, DEAD)
    assert distance(a, b, c, d) == expected


@pytest.mark.slow
def test_a_fresh_build_is_the_stored_database():
    """The file outlives edits to the search that builds it, so the other tests do not run that."""
    depths = []
    assert np.array_equal(build(depths.append), pattern_database())
    assert sorted(set(depths))[:12] == list(range(1, 13))

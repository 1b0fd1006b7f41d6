import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dozen_solver import CensusReport
from dozen_solver.censuses.statistics import upper_rate


@given(st.integers(1, 300), st.data())
def test_the_confidence_bound_is_exact(trials, data):
    failures = data.draw(st.integers(0, trials - 1))
    rate = upper_rate(failures, trials, 0.95)
    terms = (
        math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(failures + 1)
    )
    assert sum(terms) == pytest.approx(0.05)


def test_with_nothing_but_failures_no_rate_is_ruled_out():
    assert upper_rate(7, 7, 0.95) == upper_rate(0, 0, 0.95) == 1


@given(st.lists(st.integers(0, 9), min_size=1))
def test_a_quantile_is_a_value_of_the_sorted_list(values):
    quantiles = CensusReport({}, "", {}, Counter(sorted(values)), [], 0, 0).quantiles
    assert len(quantiles) == 8
    for share, value in quantiles.items():
        assert value == sorted(values)[max(math.ceil(Fraction(share) * len(values)), 1) - 1]

"""Exact statistics of counts."""

import math
from collections.abc import Mapping
from fractions import Fraction

_BISECTIONS = 80


def upper_rate(failures: int, trials: int, confidence: float) -> float:
    """Clopper and Pearson's one-sided bound: any higher rate would rarely give so few failures."""
    if failures >= trials:
        return 1.0
    low, high = failures / trials, 1.0
    for _ in range(_BISECTIONS):
        rate = (low + high) / 2
        if _at_most(failures, trials, rate) > 1 - confidence:
            low = rate
        else:
            high = rate
    return high


def _at_most(k: int, n: int, rate: float) -> float:
    """The binomial tail, for a rate of at least ``k / n``, where its terms fall from the first."""
    if rate >= 1:
        return 0.0
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    total = term = math.exp(ways + k * math.log(rate) + (n - k) * math.log1p(-rate))
    while k and term > total * 1e-15:
        term *= k / (n - k + 1) * (1 - rate) / rate
        total, k = total + term, k - 1
    return total


def quantile(histogram: Mapping[int, int], share: Fraction) -> int:
    """The least value that at least ``share`` of the counts do not exceed."""
    wanted, passed = share * sum(histogram.values()), 0
    return next(
        value for value in sorted(histogram) if (passed := passed + histogram[value]) >= wanted
    )

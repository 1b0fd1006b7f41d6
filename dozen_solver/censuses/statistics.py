"""An exact bound on a rate, from counts."""

import math
from bisect import bisect_left

_STEPS = 2**53  # as many rates from 0 to 1 as a float tells apart


def upper_rate(failures: int, trials: int, confidence: float) -> float:
    """Clopper and Pearson's one-sided bound: any higher rate would rarely give so few failures."""
    if failures >= trials:
        return 1.0
    rates = range(failures * _STEPS // trials + 1, _STEPS)
    at = bisect_left(rates, confidence, key=lambda r: 1 - _at_most(failures, trials, r / _STEPS))
    return (rates.start + at) / _STEPS


def _at_most(k: int, n: int, rate: float) -> float:
    """The binomial tail, for a rate of at least ``k / n``, where its terms fall from the first."""
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    total = term = math.exp(ways + k * math.log(rate) + (n - k) * math.log1p(-rate))
    while k and term > total * 1e-15:
        term *= k / (n - k + 1) * (1 - rate) / rate
        total, k = total + term, k - 1
    return total

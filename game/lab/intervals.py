"""This module makes estimates with their 95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

Z = NormalDist().inv_cdf(0.975)
FEWEST_FOR_A_MEAN = 5


class Estimate(Struct, frozen=True):
    value: float
    low: float | None
    high: float | None
    """Both are None when there is too little to go on."""


def share(count: int, total: int) -> Estimate:
    """Return a share, with Wilson's score interval."""
    middle = (count + Z**2 / 2) / (total + Z**2)
    margin = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return Estimate(
        count / total, middle - margin if count else 0.0, middle + margin if count < total else 1.0
    )


def paired_shares(first: Sequence[bool], second: Sequence[bool]) -> Estimate:
    """Return the second share less the first, by Agresti and Min's interval, which never has no width."""
    changes = [b - a for a, b in zip(first, second, strict=True)]
    gain, moved, padded = sum(changes), sum(map(abs, changes)) + 1, len(changes) + 2
    margin = Z * math.sqrt(moved - gain**2 / padded)
    value, low, high = gain / len(changes), (gain - margin) / padded, (gain + margin) / padded
    return Estimate(value, max(-1.0, min(value, low)), min(1.0, max(value, high)))


def mean(values: Sequence[float]) -> Estimate:
    """Return a mean, with Student's interval."""
    middle, count = fmean(values), len(values)
    if count < FEWEST_FOR_A_MEAN:
        return Estimate(middle, None, None)
    margin = _t_quantile(count - 1) * stdev(values) / math.sqrt(count)
    return Estimate(middle, middle - margin, middle + margin)


def paired_means(first: Sequence[float], second: Sequence[float]) -> Estimate:
    return mean([b - a for a, b in zip(first, second, strict=True)])


def _t_quantile(freedom: int) -> float:
    """Return the t quantile by the Cornish-Fisher series, which is within 0.4% from 4 degrees of freedom."""
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))

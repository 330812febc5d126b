"""An estimate for a whole panel, from real answers by a part of it.

This is prediction-powered inference with a tuned weight (Angelopoulos, Duchi and Zrnic, "PPI++",
2023): the real mean, moved by how far the predictions for that part differ from those for all.
Predictions that know nothing get no weight, and leave the interval of the real answers alone.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Numbers = NDArray[np.float64]
_FEWEST_TO_FIT = 10


@dataclass(frozen=True)
class Interval:
    """An estimate, with 95% bounds for people like the panel's."""

    estimate: float
    low: float
    high: float


def alone(real: Numbers, share: bool) -> Interval:
    return _interval(real, float(real.mean()), len(real), share)


def corrected(real: Numbers, predicted: Numbers, for_all: Numbers, share: bool) -> Interval:
    """`predicted` is for those who gave the `real` answers, and `for_all` includes them."""
    n, whole = len(real), len(for_all)
    if n < _FEWEST_TO_FIT or not np.ptp(real) or np.ptp(predicted) < 1e-9:
        return alone(real, share)
    slope, variance = stats.linregress(predicted, real).slope, real.var(ddof=1)
    # A close fit to a few people may be luck, so it is charged a typical miss and a gross one.
    doubt = variance + (slope * np.ptp(predicted)) ** 2
    unexplained = (n * np.var(real - slope * predicted) + doubt) / (n - 2)
    gap = for_all.mean() - predicted.mean()
    # The slope is uncertain too, which matters where the part is unlike the whole.
    reach = 1 / n - 1 / whole + gap**2 / (n * predicted.var())
    worth = variance / (unexplained * reach + variance / whole)
    if slope <= 0 or worth <= n:
        return alone(real, share)
    return _interval(real, float(real.mean() + slope * gap), float(worth), share)


def _interval(real: Numbers, estimate: float, worth: float, share: bool) -> Interval:
    """As if from `worth` real answers: Wilson's for a share, and Student's for a mean."""
    if not share:
        half = stats.t.ppf(0.975, len(real) - 1) * real.std(ddof=1) / worth**0.5
        return Interval(estimate, float(estimate - half), float(estimate + half))
    estimate, pad = min(max(estimate, 0), 1), stats.norm.ppf(0.975) ** 2 / worth
    middle = (estimate + pad / 2) / (1 + pad)
    half = (pad * estimate * (1 - estimate) + pad**2 / 4) ** 0.5 / (1 + pad)
    return Interval(estimate, max(0.0, float(middle - half)), min(1.0, float(middle + half)))

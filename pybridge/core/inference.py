"""Intervals and tests from the normal distribution."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Any

import numpy as np

normal_quantile = NormalDist().inv_cdf


def critical_z(alpha: float) -> float:
    return -normal_quantile(alpha / 2)


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def z_score(estimate: float, std_error: float) -> float:
    """No effect with no spread is no evidence, rather than 0/0."""
    if std_error == 0:
        return math.copysign(math.inf, estimate) if estimate else 0.0
    return estimate / std_error


def wald(
    estimate: float, std_error: float, alpha: float, low: float = -math.inf, high: float = math.inf
) -> tuple[float, float]:
    """The interval, clipped to the values that the statistic can take."""
    margin = critical_z(alpha) * std_error
    return max(estimate - margin, low), min(estimate + margin, high)


def holm(p_values: Any) -> Any:
    """statsmodels' version collects garbage, which takes longer than the tests of most studies."""
    order = np.argsort(p_values)
    steps = np.take(p_values, order) * np.arange(len(order), 0, -1)
    return np.maximum.accumulate(steps).clip(max=1).take(order.argsort())

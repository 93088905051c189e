"""The Box-Cox transform, with the power that car's `powerTransform` recommends."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy.special import boxcox, exprel, inv_boxcox

from pybridge.inputs.tally import ScoreCounts

_FAMILIAR_POWERS = (1.0, 0.0, -1.0, 0.5, 0.33, -0.5, -0.33, 2.0, -2.0)
_LARGEST_POWER = 10.0
_STEP = 1e-3


def forward(scores: Any, power: float) -> Any:
    return boxcox(scores, power)


def backward(value: float, power: float) -> float:
    """A model's bound can lie past the transform's range; it then takes in every score on that side."""
    if power * value <= -1:
        return 0.0 if power > 0 else math.inf
    return float(inv_boxcox(value, power))


def estimate_power(counts: ScoreCounts) -> float:
    """The most likely power for all scores together, or the first familiar one in its 95% Wald interval."""
    n = counts.n0 + counts.n1
    shares = (counts.controls + counts.cases) / n
    logs = np.log(counts.scores)
    logs -= logs.dot(shares)  # dividing by the geometric mean makes the Jacobian constant

    def deviance(power: float) -> float:
        values = np.expm1(power * logs) / power if abs(power) > 1e-8 else logs * exprel(power * logs)
        values -= values.dot(shares)
        return float(np.log((values * values).dot(shares)))

    # The deviance is convex, so Newton's method with bounded steps finds its minimum.
    power, curvature, longest = 0.0, math.nan, 2 / max(-logs[0], logs[-1])
    for _ in range(100):
        left, middle, right = deviance(power - _STEP), deviance(power), deviance(power + _STEP)
        curvature = max((left - 2 * middle + right) / _STEP**2, 1e-12)
        step = min(max((left - right) / (2 * _STEP) / curvature, -longest), longest)
        power = min(max(power + step, -_LARGEST_POWER), _LARGEST_POWER)
        if abs(step) < 1e-6 or abs(power) == _LARGEST_POWER:
            break
    margin = 1.96 * math.sqrt(2 / (n * curvature))
    return next((familiar for familiar in _FAMILIAR_POWERS if abs(familiar - power) < margin), power)

"""The smooth calibration curve, and how far it lies from the diagonal."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

_POINTS = 100
_GROUPS = 1000  # of equal size, which stand in for the people whatever their number
_NEAREST = 2  # times n ** (2 / 3): the people behind the band at a point


def smooth(counts: ScoreCounts, alpha: float) -> tuple[dict[str, Any], tuple[float, float, float]]:
    """The curve at the percentiles of the risks, and the integrated calibration index with its limits.

    The curve is R's, which averages two thirds of the people and so flattens any bend, however many they are. The
    limits are therefore those of a second fit, whose window narrows as the sample grows.
    """
    people = counts.controls + counts.cases
    # People of one risk get their mean outcome. The curve is the same, and stays right if most people share a risk.
    risks, outcomes = counts.scores.repeat(people), (counts.cases / people).repeat(people)
    n, observed, z = len(risks), _lowess(risks, outcomes, counts.scores), critical_z(alpha)
    points, size = _ranks(n, _POINTS), min(n, _GROUPS)
    starts = np.arange(size) * n // size
    sizes, middles = np.diff(starts, append=n), _ranks(n, size)
    neighbours = max(min(2 * size // 3, int(_NEAREST * size / n ** (1 / 3) + 1e-9)), 2)
    weights = _weights(risks[points], risks[middles], neighbours)
    near = weights @ (np.add.reduceat(outcomes, starts) / sizes)
    fitted = np.interp(middles, points, near)
    variances = fitted.clip(0, 1) * (1 - fitted.clip(0, 1))

    def margin(of: Array) -> Array:
        """Of a weighted sum of outcomes. It counts two more cases, or else none nearby would mean no doubt."""
        squares = of**2 / sizes
        return z * np.sqrt(squares @ variances + 2 * squares.sum(axis=-1) ** 2)

    flattened = np.abs(weights @ fitted - near)  # by smoothing once more, which shows the bias that is left
    margins, gaps = margin(weights) + flattened, near - risks[points]
    # Noise can add the fit's whole mean error to a distance, but can take off no more than the error of a mean.
    distance, of_a_mean = np.abs(gaps).mean(), margin(np.abs(weights).mean(axis=0)) + flattened.mean()
    least = max(distance - margins.mean(), abs(gaps.mean()) - of_a_mean)
    ici, centres = float(np.abs(observed - risks).mean()), observed[points].clip(0, 1)
    curve = {
        "risk": risks[points],
        "observed": centres,
        "ci_low": (near - margins).clip(0, centres),
        "ci_high": (near + margins).clip(centres, 1),
    }
    once = np.append(True, np.diff(curve["risk"]) > 0)
    low, high = np.clip([least, distance + of_a_mean], [0, ici], [ici, 1]).tolist()
    return {name: values[once] for name, values in curve.items()}, (ici, low, high)


def _lowess(risks: Array, outcomes: Array, scores: Array) -> Array:
    """Everyone's smoothed outcome, as R's `lowess(iter = 0)` gives it. `scores` are the distinct risks."""
    from statsmodels.nonparametric.smoothers_lowess import lowess

    reach, fitted = 0.01 * np.ptp(risks), [0]
    with warnings.catch_warnings(action="ignore"):
        smoothed = lowess(outcomes, risks, it=0, delta=reach, is_sorted=True, missing="none")[:, 1]
    # Both fit at risks about `reach` apart and join the fits, but statsmodels adds one at the last person but one.
    while (last := fitted[-1]) < len(scores) - 1:
        fitted.append(max(int(scores.searchsorted(scores[last] + reach, "right")) - 1, last + 1))
    return np.interp(risks, scores[fitted], smoothed[risks.searchsorted(scores[fitted])])


def _ranks(n: int, size: int) -> Array:
    """The middle of each of so many equal parts. An end would let one extreme risk stand for many people."""
    return (2 * np.arange(size) + 1) * n // (2 * size)


def _weights(points: Array, risks: Array, neighbours: int) -> Array:
    """For each point, the weight that lowess gives to each outcome."""
    offsets = risks - points[:, None]
    distances = np.abs(offsets)
    radius = np.partition(distances, neighbours - 1, axis=1)[:, neighbours - 1, None]
    near = np.minimum(distances / np.maximum(1.001 * radius, 1e-300), 1)  # the nearest may all be equally far
    kernel = 1 - near * near * near
    kernel *= kernel * kernel
    kernel /= kernel.sum(axis=1, keepdims=True)
    mean = (kernel * offsets).sum(axis=1, keepdims=True)
    offsets -= mean
    spread = (kernel * offsets * offsets).sum(axis=1, keepdims=True)
    return kernel * (1 - offsets * mean / np.maximum(spread, 1e-12))

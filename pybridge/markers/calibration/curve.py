"""The smooth calibration curve, and how far it lies from the diagonal."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from pybridge.core.inference import critical_z
from pybridge.inputs.columns import Array
from pybridge.inputs.tally import ScoreCounts

_POINTS = 100
_STAND_INS = 1000  # evenly spaced in rank, they give the smoother's weights whatever the sample's size


def smooth(counts: ScoreCounts, alpha: float) -> tuple[dict[str, Any], tuple[float, float, float]]:
    """The curve at the percentiles of the risks, and the integrated calibration index with its limits."""
    risks, observed = _lowess(counts)
    points, stand_ins = _ranks(len(risks), _POINTS), _ranks(len(risks), min(len(risks), _STAND_INS))
    weights, z = _weights(risks[points], risks[stand_ins]), critical_z(alpha)
    shares, thinned = observed[stand_ins].clip(0, 1), len(stand_ins) / len(risks)

    def margin(of: Array) -> Array:
        """Of a weighted sum of outcomes. It counts two more cases, or else none nearby would mean no doubt."""
        squares = of**2 * thinned
        return z * np.sqrt(squares @ (shares * (1 - shares)) + 2 * squares.sum(axis=-1) ** 2)

    # Smoothing flattens bends, which in large samples matters more than noise. Smoothing again shows by how much.
    flattened = np.abs(weights @ observed[stand_ins] - observed[points])
    margins, ici = margin(weights) + flattened, float(np.abs(observed - risks).mean())
    # Noise can add the curve's whole mean error to a distance, but can take off no more than the error of a mean.
    above = float(margin(np.abs(weights).mean(axis=0)) + flattened.mean())
    limits = max(ici - margins.mean(), 0), min(ici + above, 1)
    centres, once = observed[points].clip(0, 1), np.append(True, np.diff(risks[points]) > 0)
    curve = risks[points], centres, np.maximum(centres - margins, 0), np.minimum(centres + margins, 1)
    return {name: x[once] for name, x in zip(("risk", "observed", "ci_low", "ci_high"), curve, strict=True)}, (
        ici,
        *limits,
    )


def _lowess(counts: ScoreCounts) -> tuple[Array, Array]:
    """Everyone's risk, in order, and their smoothed outcome as R's `lowess(iter = 0)` gives it."""
    from statsmodels.nonparametric.smoothers_lowess import lowess

    people = counts.controls + counts.cases
    # People of one risk get their mean outcome. The curve is the same, and stays right if most people share a risk.
    risks, outcomes = counts.scores.repeat(people), (counts.cases / people).repeat(people)
    reach, scores, fitted = 0.01 * np.ptp(risks), counts.scores, [0]
    with warnings.catch_warnings(action="ignore"):
        smoothed = lowess(outcomes, risks, it=0, delta=reach, is_sorted=True, missing="none")[:, 1]
    # Both fit at risks about `reach` apart and join the fits, but statsmodels adds one at the last person but one.
    while (last := fitted[-1]) < len(scores) - 1:
        fitted.append(max(int(scores.searchsorted(scores[last] + reach, "right")) - 1, last + 1))
    return risks, np.interp(risks, scores[fitted], smoothed[risks.searchsorted(scores[fitted])])


def _ranks(n: int, size: int) -> Array:
    """The middle of each of so many equal parts. An end would let one extreme risk stand for many people."""
    return (2 * np.arange(size) + 1) * n // (2 * size)


def _weights(points: Array, risks: Array) -> Array:
    """For each point, the weight that lowess gives to each outcome."""
    offsets, neighbours = risks - points[:, None], max(2 * len(risks) // 3, 2)
    distances = np.abs(offsets)
    radius = np.partition(distances, neighbours - 1, axis=1)[:, neighbours - 1, None]
    near = np.minimum(distances / np.maximum(radius, 1e-300), 1)
    kernel = 1 - near * near * near
    kernel *= kernel * kernel
    kernel /= kernel.sum(axis=1, keepdims=True)
    mean = (kernel * offsets).sum(axis=1, keepdims=True)
    offsets -= mean
    spread = (kernel * offsets * offsets).sum(axis=1, keepdims=True)
    return kernel * (1 - offsets * mean / np.maximum(spread, 1e-12))

"""Newton's method for the ratios of variances at which a restricted likelihood is best."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, reduce

import numpy as np

from pybridge.inputs.columns import Array

_STEP = 1e-3
_STENCIL = np.array([-_STEP, 0.0, _STEP])


def best_ratios(criterion: Callable[..., Array], start: Array) -> Array:
    """Where the criterion is least. It takes an array for each ratio, and gives a value for each combination."""
    # In terms of asinh(sqrt(ratio)) the criterion is smooth and even, so zero needs no special care.
    point = np.maximum(np.arcsinh(np.sqrt(start)), 0.05)
    best, least, step = point, np.inf, np.zeros(len(point))
    for _ in range(200):
        values = criterion(*np.sinh(point[:, None] + _STENCIL) ** 2).ravel()
        if (value := values[len(values) // 2]) <= least:
            best, least, step = point, value, _downhill(values - value, len(point))
            if np.abs(step).max() < 1e-5:
                best = best + step
                break
        else:
            step /= 4
            if np.abs(step).max() < 1e-7:
                break
        point = best + step
    return np.sinh(best) ** 2 * (np.abs(best) >= 1e-4)


@cache
def _differences(n_axes: int) -> tuple[Array, Array]:
    """The weights of the stencil's values in the gradient, and in the matrix of second derivatives."""
    along_one = np.array([[0, 1, 0], [-0.5, 0, 0.5], [1, -2, 1]]) / _STEP ** np.arange(3)[:, None]
    weights, places = reduce(np.kron, [along_one] * n_axes), 3 ** np.arange(n_axes)[::-1]
    return weights[places], weights[places[:, None] + places]


def _downhill(values: Array, n_axes: int) -> Array:
    """Newton's step, kept downhill and at most of unit length whatever the curvature."""
    first, second = _differences(n_axes)
    curvatures, axes = np.linalg.eigh(second @ values)
    slopes = first @ values @ axes
    lengths = np.where(curvatures > 0, slopes / np.maximum(curvatures, 1e-9), np.copysign(0.2, slopes))
    return -axes @ lengths.clip(-1, 1)
